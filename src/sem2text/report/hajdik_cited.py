"""The figures of Hajdik et al. (2019), as printed. They were measured on Redwoods 1214."""

# BLEU on all items, on WSJ and on the overlap; exact match on the overlap; coverage.
TABLE_1 = {
    "Neural MRS (gold)": ("66.11", "73.12", "69.27", "24.09", "100"),
    "Neural MRS (silver)": ("75.43", "81.76", "77.13", "25.82", "100"),
    "Neural MRS (gold + silver)": ("77.17", "83.37", "79.15", "32.07", "100"),
    "ACE (ERG)": ("", "", "62.05", "15.08", "78"),
    "DAG transducer (Ye et al., 2018)": ("", "68.07", "", "", "100"),
}

# BLEU by test domain, trained on WSJ, and on WSJ and Gigaword.
TABLE_2 = {
    "WSJ": ("65.78", "83.42"),
    "Brown": ("45.00", "76.99"),
    "Wikipedia": ("35.90", "62.26"),
}

TABLE_3 = {
    "All attributes": ("72.06",),
    "No node attributes": ("59.37",),
    "No node attr except num, tense": ("67.34",),
    "No edge features": ("71.27",),
}

# BLEU on the sentences of LDC2015E86, trained on gold, and on gold and silver. The AMR generator
# is that of Konstas et al. (2017).
TABLE_4 = {
    "AMR": ("22.0", "33.8"),
    "DMRS - no attributes": ("40.1", "63.6"),
    "DMRS - all attributes": ("56.9", "75.8"),
}

# In each of the three bands of 33 items, and in all.
TABLE_5 = {"Number of errors": ("39", "76", "123", "238")}
