"""The encoder-decoder with attention and copying that `hajdik` and `liu` share."""
