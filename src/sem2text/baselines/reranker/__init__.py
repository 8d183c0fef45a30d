"""A choice among the realizer's best texts, with the help of pretrained models."""
