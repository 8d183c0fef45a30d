"""The names of the DRS formats. Nothing is imported here, so that `--help` answers at once."""

FORMATS = ("gmb-xml", "clauses", "sbn", "gmb-trees")
