"""Putting the conditions of a box in order (Liu, Cohen and Lapata 2021, section 2.4)."""
