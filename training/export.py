"""Turns the fitted stages into whole numbers, so that every processor gets the same score."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save
from torch import Tensor, nn

from network import DILATIONS, Batch, Gate, Reader, Sentence, with_neighbours

SLOTS = 1 << 16
# Scores are counted in hundredths of a logit.
UNITS_PER_LOGIT = 100
LARGEST_ACTIVATION = 255
GATE_WEIGHT = 0.2


@dataclass
class IntegerGate:
    features: np.typing.NDArray[np.uint8]
    logits_per_unit: float
    threshold: int = 0
    threshold_elsewhere: int = 0

    @staticmethod
    @torch.no_grad()
    def of(gate: Gate) -> "IntegerGate":
        features = gate.embedding.table().relu()
        return IntegerGate(
            (features * 255 / features.max()).round().byte().numpy(), float(features.max()) / 255
        )

    def scores(self, sentences: list[Sentence]) -> list[int]:
        starts = np.cumsum([0] + [len(one) for one in sentences[:-1]])
        highest = np.maximum.reduceat(self.features[np.concatenate(sentences)], starts)
        return [int(score) for score in highest.sum(1)]

    def bonus(self, sentences: list[Sentence]) -> float:
        """What the gate adds to the reader's score: the two err on different sentences."""
        return GATE_WEIGHT * self.logits_per_unit * (max(self.scores(sentences)) - self.threshold)

    def passes(self, sentence: Sentence) -> bool:
        return self.scores([sentence])[0] >= self.threshold


@dataclass
class Layer:
    """Its sums stay below 2**24, so 32-bit floats hold them exactly, in any order."""

    weights: Tensor
    biases: Tensor
    scale: Tensor

    def __call__(self, values: Tensor) -> Tensor:
        return ((values @ self.weights + self.biases) * self.scale).round()


def quantise(layer: nn.Linear, input_steps: Tensor | float, output_step: float) -> Layer:
    weights = (layer.weight * input_steps).T
    steps = weights.abs().amax(0).clamp(min=1e-9) / 127
    return Layer((weights / steps).round(), (layer.bias / steps).round(), steps / output_step)


class IntegerReader:
    @torch.no_grad()
    def __init__(self, reader: Reader, samples: list[Sentence]) -> None:
        table, batch = reader.embedding.table(), Batch.of(samples)
        word_step = float(table.abs().flatten()[::7].quantile(0.99995)) / 127
        pooled = reader.sentences(batch, table[batch.rows])
        first_step, second_step, hidden_step = (
            float(values.max()) / LARGEST_ACTIVATION
            for values in (*pooled.chunk(2, 1), reader.hidden(pooled))
        )
        pooled_steps = torch.tensor([first_step, second_step]).repeat_interleave(
            pooled.shape[1] // 2
        )
        self.embedding = (table / word_step).round().clamp(-127, 127)
        self.layers = {
            "first": quantise(reader.first, word_step, first_step),
            "second": quantise(reader.second, first_step, second_step),
            "hidden": quantise(reader.hidden, pooled_steps, hidden_step),
            "output": quantise(reader.output, hidden_step, 1 / UNITS_PER_LOGIT),
        }

    def score(self, sentence: Sentence) -> int:
        """What the crate must give for one sentence."""
        values, pooled = self.embedding[sentence], []
        for name, dilation in zip(("first", "second"), DILATIONS, strict=True):
            values = self.activate(name, with_neighbours(values, dilation))
            pooled.append(values.amax(0))
        return int(self.layers["output"](self.activate("hidden", torch.cat(pooled)))[0])

    def activate(self, name: str, values: Tensor) -> Tensor:
        return self.layers[name](values).clamp(0, LARGEST_ACTIVATION)


def fnv1a(word: str) -> int:
    key = 0x811C9DC5
    for byte in word.encode():
        key = (key ^ byte) * 0x01000193 & 0xFFFFFFFF
    return key or 1


def hash_table(words: list[str]) -> Tensor:
    """Open addressing: each slot holds a word's hash and its row, and zero where it is empty."""
    slots = np.zeros((SLOTS, 2), np.uint32)
    for row, word in enumerate(words):
        slot = key = fnv1a(word)
        while slots[slot % SLOTS, 0]:
            slot += 1
        slots[slot % SLOTS] = key, row
    return torch.from_numpy(slots)


def write(
    path: Path, words: list[str], gate: IntegerGate, reader: IntegerReader, thresholds: list[float]
) -> None:
    levels = [
        gate.threshold,
        gate.threshold_elsewhere,
        *(round(level * UNITS_PER_LOGIT) for level in thresholds),
    ]
    tensors = {
        "slots": hash_table(words),
        "gate": torch.from_numpy(gate.features),
        "embedding": reader.embedding.char(),
        "thresholds": torch.tensor(levels).float(),
        "gate.weight": torch.tensor([GATE_WEIGHT * gate.logits_per_unit * UNITS_PER_LOGIT]),
    }
    for name, layer in reader.layers.items():
        tensors[f"{name}.weights"] = layer.weights.char().contiguous()
        tensors[f"{name}.biases"] = layer.biases
        tensors[f"{name}.scales"] = layer.scale
    path.write_bytes(save(tensors))
