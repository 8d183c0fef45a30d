"""More pairs of a DRS and its text, made from those that exist."""
