"""The realizer: it points at a node, then says it."""
