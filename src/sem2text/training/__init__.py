"""The loop, optimizer and checkpoints that every model trains with."""
