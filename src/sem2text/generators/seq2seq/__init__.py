"""The recurrent encoder-decoders of Liu, Cohen and Lapata (2021)."""
