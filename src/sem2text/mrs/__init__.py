"""MRS, DMRS and EDS: reading them, and the graph they share."""

# Each format with its notation: formats that share one are told apart item by item.
NOTATIONS = {
    "simplemrs": "simplemrs",
    "ace": "simplemrs",
    "mrx": "xml",
    "mrs-json": "json",
    "simpledmrs": "simpledmrs",
    "dmrx": "xml",
    "dmrs-json": "json",
    "dmrs-penman": "penman",
    "eds": "eds",
    "eds-json": "json",
    "eds-penman": "penman",
    "mrp": "json",
    "mrs-prolog": "prolog",
    "export": "export",
}

FORMATS = (*NOTATIONS, "profile")

UNLINKED = ":UNLINKED"  # the PENMAN role that hangs a part on the top, where no edge joins them
