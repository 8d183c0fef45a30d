"""The network that training builds, as the search asks it: for dev scores, and on a GPU."""

from pathlib import Path

import torch
from torch import Tensor, nn

from sem2text.devices import send, send_all
from sem2text.model_folder import load_weights, loading
from sem2text.realizer.batches import Array, Batch
from sem2text.realizer.decoder import History
from sem2text.realizer.encoder import look_up
from sem2text.realizer.network import FormChoices, Network, as_tensors
from sem2text.realizer.runtime import FORMS_TRIED, Beams, Spellings
from sem2text.realizer.settings import Architecture
from sem2text.realizer.vocabulary import Vocabulary
from sem2text.training.dropout import NO_DROPOUT


class TorchRuntime:
    def __init__(self, network: Network) -> None:
        self.network = network

    @torch.inference_mode()
    def start(self, batch: Batch[Array]) -> "_Decoding":
        return _Decoding(self.network, send_all(as_tensors(batch), self.network.device))


def load_runtime(folder: Path, device: str) -> TorchRuntime:
    with loading(folder) as (description, stored):
        network = Network(Architecture(**description["model"]), Vocabulary.from_json(stored))
        load_weights(folder, network)
    return TorchRuntime(network.to(device))


class _Decoding:
    """It is also the decoder's `Layout`."""

    def __init__(self, network: Network, batch: Batch[Tensor]) -> None:
        self.network, self.device, self.linked = network, network.device, batch.linked
        self.memory = network.encode(batch)
        self.choices, self.spellings = FormChoices.of(network.allowed_forms, batch.spellings)
        self.nodes = network.speller.from_node(self.memory.nodes)
        count, size = batch.present.shape
        self.history = History.start(count, size, self.device)
        self.cells = torch.arange(count, device=self.device)
        self.recurrent: dict[int, tuple[Tensor, Tensor]] = {}

    @torch.inference_mode()
    def point(self, beams: Beams, parents: Array, steps: Array) -> Array:
        if beams.kept is not None:
            kept = send(beams.kept, self.device)
            self.memory, self.linked = self.memory.keep(kept), self.linked[kept]
        origins = self.cells[send(parents[beams.row_at], self.device)]
        self.graph, self.cells, self.row_at, self.parents = (
            send(part, self.device) for part in (beams.graph, beams.cells, beams.row_at, parents)
        )
        before = History(*(part.flatten(0, 1)[origins] for part in self.history))
        self.history = before.after(send(steps[beams.row_at], self.device), self.linked)
        self.states, pointer = self.network.decoder(self.memory, self.history, self, NO_DROPOUT)
        return _as_array(self.to_rows(pointer))

    @torch.inference_mode()
    def spell(self, rows: Array, nodes: Array) -> Spellings:
        speller, row = self.network.speller, send(rows, self.device)
        place = self.graph[row], send(nodes, self.device)
        scores, context = speller.score_forms(
            self.states[row], self.nodes[place], self.spellings[place], self.choices
        )
        scores, best = scores.topk(min(FORMS_TRIED, scores.shape[1]))
        forms = self.choices.forms[best]
        shape_scores = speller.score_shapes(context[:, None], forms)
        return Spellings(*map(_as_array, (forms, scores, shape_scores)))

    def to_rows(self, grid: Tensor) -> Tensor:
        return grid.flatten(0, 1).index_select(0, self.cells)

    def to_grid(self, rows: Tensor) -> Tensor:
        return look_up(rows, self.row_at)

    def recur(self, layer: int, lstm: nn.LSTM, rows: Tensor) -> Tensor:
        before = self.recurrent.get(layer) or (torch.zeros_like(rows),) * 2
        state = [part.index_select(0, self.parents) for part in before]
        # Calling the module would repack its weights at every step.
        hidden, cell = torch.lstm_cell(rows, state, *lstm.parameters())
        self.recurrent[layer] = hidden, cell
        return hidden


def _as_array(tensor: Tensor) -> Array:
    return tensor.cpu().numpy()
