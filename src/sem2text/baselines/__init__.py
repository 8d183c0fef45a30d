"""The systems that the realizer is compared with."""
