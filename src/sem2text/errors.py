"""The exceptions that carry a message for the user, and so need no traceback."""


class Sem2TextError(Exception):
    """Base class of every error that sem2text raises on purpose."""


class InputError(Sem2TextError):
    """A file, or one item of it, cannot be used."""


class ModelError(Sem2TextError):
    """A model folder or checkpoint cannot be used."""


class DiskFullError(Sem2TextError, OSError):
    """There is no room for a file."""
