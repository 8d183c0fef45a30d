"""Tables of scores, and the report, model cards and docs that show them."""
