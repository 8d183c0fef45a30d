"""The steps that cut a long DRS into pieces."""
