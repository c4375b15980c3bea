"""The checks that every notebook must pass, and their pytest plugin."""
