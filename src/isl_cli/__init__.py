"""The `isl-notebooks` command. Notebooks never import it."""
