"""Words and texts: tokens, inflection, numbers and articles."""
