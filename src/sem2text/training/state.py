"""How far a training run has come."""

import math
from dataclasses import dataclass, field

from sem2text.errors import ModelError
from sem2text.model_folder import HISTORY_COLUMNS
from sem2text.training.settings import Training


@dataclass
class State:
    steps: int = 0
    tokens: int = 0
    seconds: float = 0.0  # all of the loop's time, with dev scoring and checkpoints
    loss: float = 0.0  # per token, a moving average
    history: list[dict[str, float]] = field(default_factory=list)

    def done(self, settings: Training) -> float:
        """The share of the budget that is spent."""
        if settings.steps:
            return self.steps / settings.steps
        return self.seconds / (60 * settings.minutes)

    @property
    def dev_scores(self) -> list[float]:
        return [
            list(row.values())[len(HISTORY_COLUMNS)]
            for row in self.history
            if len(row) > len(HISTORY_COLUMNS)
        ]

    @property
    def is_scored(self) -> bool:
        """Whether the latest evaluation gave scores, which a machine without sacrebleu cannot."""
        return bool(self.history) and len(self.history[-1]) > len(HISTORY_COLUMNS)

    def has_levelled_off(self, settings: Training) -> bool:
        to_beat, waited = -math.inf, 0
        for score in self.dev_scores if settings.patience else ():
            to_beat, waited = (
                (score + settings.min_gain, 0) if score > to_beat else (to_beat, waited + 1)
            )
        return 0 < settings.patience <= waited

    def average_in(self, losses: list[float]) -> None:
        """Add the losses per token of the latest steps to the average. Raises ModelError."""
        for step, loss in enumerate(losses, self.steps - len(losses)):
            if not loss < math.inf:
                raise ModelError(f"training diverged at step {step}; lower the learning rates")
            self.loss += (loss - self.loss) / min(step + 1, 30)

    def note(self, scores: dict[str, float]) -> None:
        place = dict(zip(HISTORY_COLUMNS, (self.seconds / 60, self.steps, self.loss), strict=True))
        self.history.append({name: round(value, 4) for name, value in (place | scores).items()})
