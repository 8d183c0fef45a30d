import pytest
import torch

from sem2text.devices import choose_device
from sem2text.errors import ModelError

pytestmark = pytest.mark.skipif(torch.cuda.is_available(), reason="for a machine without a GPU")


def test_auto_is_the_cpu():
    assert choose_device("auto") == torch.device("cpu")


@pytest.mark.parametrize(("rank", "tried"), [(None, "cuda"), ("3", "cuda:3")])
def test_auto_tries_the_gpu_of_its_process_if_torch_reports_any(monkeypatch, rank, tried):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    if rank:
        monkeypatch.setenv("LOCAL_RANK", rank)
    with pytest.raises(ModelError, match=f"cannot use the device '{tried}'"):
        choose_device("auto")
