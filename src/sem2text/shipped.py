"""Finding a model by its name or folder."""

import os
from pathlib import Path

from sem2text.errors import ModelError
from sem2text.io import StrPath

DEFAULT_MODEL = "mrs-en"
DEFAULT_MODELS = {"mrs": DEFAULT_MODEL, "drs": "drs-en"}
DEFAULT_ORDERER = "drs-order"
_SHIPPED = Path(__file__).parent / "models"


def find_model(model: StrPath) -> Path:
    """A shipped model's name wins over a folder of that name; write `./NAME` for the folder."""
    names = sorted(path.parent.name for path in _SHIPPED.glob("*/model.json"))
    if isinstance(model, str) and model in names:
        return _SHIPPED / model
    if not Path(model).is_dir():
        raise ModelError(
            f"{os.fspath(model)}: no such model folder; the shipped models are: {', '.join(names)}"
        )
    return Path(model)
