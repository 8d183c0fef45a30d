"""Discourse Representation Structures: one structure, its readers, and its trees."""

import re

# Each format with its notation: formats that share one are told apart item by item.
NOTATIONS = {
    "gmb-xml": "gmb-xml",
    "pmb-xml": "gmb-xml",
    "clauses": "clauses",
    "sbn": "sbn",
    "sbn-penman": "sbn-penman",
    "gmb-trees": "gmb-trees",
}

FORMATS = tuple(NOTATIONS)

DOCUMENT_FILE = re.compile(r"(?P<language>[a-z]{2})\.drs\.(?P<suffix>sbn|clf|xml|penman)")
