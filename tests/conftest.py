import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def mirror() -> Path:
    """The folder that holds copies of the real corpora."""
    folder = os.environ.get("SEM2TEXT_MIRROR")
    if not folder:
        pytest.skip("needs the real corpora: set SEM2TEXT_MIRROR to a folder that mirrors them")
    return Path(folder).resolve()
