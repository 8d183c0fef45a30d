"""The ways to change a word of a text, and its condition with it."""
