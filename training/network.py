"""The two stages: a gate that sees a bag of words, and a small convolutional reader."""

from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from torch import Tensor, nn

from corpus import KINDS

GATE_WIDTH = 16
EMBEDDING = 64
CHANNELS = 128
HIDDEN = 128
DILATIONS = (1, 2)
# A window is up to this many sentences in a row, of those that pass the gate.
WINDOW = 3
# Only the commonest words learn a meaning of their own. The rest keep the encoder's.
TUNED_WORDS = 4000

Sentence = NDArray[np.int64]


@dataclass
class Batch:
    """Sentences end to end, with empty places between them so that no filter spans two."""

    rows: Tensor
    is_word: Tensor
    starts: Tensor

    @staticmethod
    def of(sentences: list[Sentence]) -> "Batch":
        gap = np.full(max(DILATIONS), -1)
        rows = torch.from_numpy(np.concatenate([part for one in sentences for part in (one, gap)]))
        lengths = torch.tensor([len(one) + len(gap) for one in sentences])
        return Batch(rows.clamp(min=0), (rows >= 0)[:, None], lengths.cumsum(0) - lengths)

    def pool(self, values: Tensor) -> Tensor:
        return F.embedding_bag(torch.arange(len(values)), values, self.starts, mode="max")


class Embedding(nn.Module):
    """A learned function of the pretrained vectors, which is exported as a plain table."""

    vectors: Tensor

    def __init__(self, vectors: Tensor, width: int) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors, persistent=False)
        self.linear = nn.Linear(vectors.shape[1], width)
        self.curved = nn.Sequential(
            nn.Linear(vectors.shape[1], 256), nn.ReLU(), nn.Linear(256, width)
        )
        self.own = nn.Parameter(torch.zeros(TUNED_WORDS, width))

    def forward(self, rows: Tensor) -> Tensor:
        distinct, places = rows.unique(return_inverse=True)
        vectors = F.dropout(self.vectors[distinct], 0.2, self.training)
        own = F.embedding(distinct.clamp(max=TUNED_WORDS - 1), self.own)
        own = own * F.dropout((distinct < TUNED_WORDS)[:, None].float(), 0.2, self.training)
        return F.embedding(places, self.linear(vectors) + self.curved(vectors) + 3 * own)

    def table(self) -> Tensor:
        return self.forward(torch.arange(len(self.vectors)))


class Gate(nn.Module):
    """Sums each feature's highest value, so that adding words can never lower a score."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.embedding = Embedding(vectors, GATE_WIDTH)
        self.bias = nn.Parameter(torch.tensor(-8.0))

    def forward(self, batch: Batch) -> Tensor:
        features = F.relu(self.embedding(batch.rows)) * batch.is_word
        return batch.pool(features).sum(1) + self.bias


def with_neighbours(values: Tensor, dilation: int) -> Tensor:
    padded = F.pad(values, (0, 0, dilation, dilation))
    return torch.cat([padded[: -2 * dilation], values, padded[2 * dilation :]], 1)


class Reader(nn.Module):
    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.embedding = Embedding(vectors, EMBEDDING)
        self.first = nn.Linear(3 * EMBEDDING, CHANNELS)
        self.second = nn.Linear(3 * CHANNELS, CHANNELS)
        self.hidden = nn.Linear(2 * CHANNELS, HIDDEN)
        # The score of harm, and then one for each kind.
        self.output = nn.Linear(HIDDEN, 1 + len(KINDS))

    def sentences(self, batch: Batch, words: Tensor) -> Tensor:
        first = F.relu(self.first(with_neighbours(words * batch.is_word, DILATIONS[0])))
        first = first * batch.is_word
        second = F.relu(self.second(with_neighbours(first, DILATIONS[1]))) * batch.is_word
        return batch.pool(torch.cat([first, second], 1).float())

    def windows(self, sentences: Tensor, members: Tensor) -> Tensor:
        pooled = F.dropout(sentences[members].amax(1), 0.2, self.training)
        return torch.as_tensor(self.output(F.relu(self.hidden(pooled)))).float()


def windows_of(count: int) -> list[list[int]]:
    """Each window's sentences, the last repeated to fill it."""
    return [
        [min(first + step, last) for step in range(WINDOW)]
        for last in range(count)
        for first in range(last, max(last - WINDOW, -1), -1)
    ]
