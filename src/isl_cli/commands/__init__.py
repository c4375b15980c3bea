"""One module per `isl-notebooks` command."""
