"""MRS, DMRS and EDS: reading them, and the graph they share."""
