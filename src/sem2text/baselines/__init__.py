"""The models that turn graphs into text."""
