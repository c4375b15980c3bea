"""The steps of `isl-notebooks site`."""
