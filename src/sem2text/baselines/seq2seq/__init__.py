"""The encoder-decoders of Liu, Cohen and Lapata (2021). `bilstm` shares their decoder."""
