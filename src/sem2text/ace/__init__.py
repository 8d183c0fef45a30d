"""Parsing and generating with ACE and the English Resource Grammar."""
