"""Discourse Representation Structures: one structure, its readers, and its trees."""

FORMATS = ("gmb-xml", "clauses", "sbn", "gmb-trees")
