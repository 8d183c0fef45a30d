"""Corpus files to examples."""
