"""Discourse Representation Structures: one structure, its readers, and its trees."""
