"""What a notebook is, where it is found and how it is executed."""
