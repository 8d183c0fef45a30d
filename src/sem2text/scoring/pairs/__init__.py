"""Minimal pairs: edits of PMB DRSs, and automatic judges of the English said for them.

The judges read only the text and the DRS. They share no code with any generator.
"""
