"""A pretrained encoder-decoder from a model hub, fine-tuned on graphs written as words."""
