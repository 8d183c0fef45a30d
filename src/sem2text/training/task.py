"""What a model gives the training loop."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from torch import Tensor, nn

from sem2text.training.batching import Shard

Evaluate = Callable[[], dict[str, float]]

_Prepared = TypeVar("_Prepared")


def _as_it_is(shard: Shard, _seed: int) -> Shard:
    return shard


class Task(NamedTuple):
    network: nn.Module
    shards: Iterator[Shard]
    loss: Callable[[Any, int], tuple[Tensor, int]]  # of what `prepare` gave: its sum, and tokens
    evaluate: Evaluate  # `patience` watches the first score
    run: str  # tells this run's checkpoint from one of other data or settings
    prepare: Callable[[Shard, int], Any] = _as_it_is  # this and `loss` get the shard's seed too


class ShardObjective(ABC, Generic[_Prepared]):
    """A loss in two halves, so that the CPU can prepare the next shards while a GPU computes."""

    @abstractmethod
    def prepare(self, shard: Shard, seed: int) -> _Prepared:
        """Find all whose size depends on the data, and send it to the network's device."""

    @abstractmethod
    def loss(self, prepared: _Prepared, seed: int) -> tuple[Tensor, int]:
        """The summed loss, and the tokens. Reading a tensor's value here would stall a GPU."""

    def __call__(self, shard: Shard, seed: int) -> tuple[Tensor, int]:
        return self.loss(self.prepare(shard, seed), seed)
