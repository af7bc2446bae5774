"""Fits each stage, against harmless text that is mined for what it gets wrong."""

import random
from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from augment import garbled, scrap, spliced, thinned
from network import WINDOW, Batch, Gate, Reader, Sentence, windows_of

BATCH = 128
MINED = 3500
# How many examples of each made-up harmless kind an epoch has.
MADE_UP = 1200

Sentences = list[Sentence]


@dataclass
class Example:
    sentences: Sentences
    kind: int | None = None


def optimiser(
    model: nn.Module, rate: float, steps: int
) -> tuple[torch.optim.AdamW, torch.optim.lr_scheduler.OneCycleLR]:
    adam = torch.optim.AdamW(model.parameters(), rate, weight_decay=0.05, fused=True)
    return adam, torch.optim.lr_scheduler.OneCycleLR(adam, rate, steps, pct_start=0.1)


def made_up(written: list[Example], real: list[Sentences], words: int) -> Sentences:
    """Harmless text in the writers' voice, lest that voice pass for a sign of harm."""
    honest = [one for example in written if example.kind is None for one in example.sentences]
    harmful = [one for example in written if example.kind is not None for one in example.sentences]
    sentences = []
    for _ in range(MADE_UP):
        sentences += [
            garbled(random.choice(random.choice(real)), words),
            garbled(random.choice(honest), words),
            spliced(*random.sample(honest, 2)),
            scrap(random.choice(harmful)),
        ]

    return sentences


def fit_gate(vectors: Tensor, harmful: list[Example], harmless: Sentences) -> Gate:
    gate, steps = Gate(vectors), 1200
    adam, schedule = optimiser(gate, 4e-3, steps)
    for _ in range(steps):
        passages = [example.sentences for example in random.sample(harmful, BATCH)]
        sentences = [one for passage in passages for one in passage]
        others = random.sample(harmless, 3 * BATCH)
        scores = gate(Batch.of([thinned(one, 0.1) for one in sentences + others]))
        parts = scores[: len(sentences)].split([len(passage) for passage in passages])
        best = nn.utils.rnn.pad_sequence(list(parts), padding_value=-99).amax(0)
        loss = F.softplus(-best).mean() + F.softplus(scores[len(sentences) :]).mean()
        adam.zero_grad()
        torch.autograd.backward(loss)
        adam.step()
        schedule.step()
    return gate.eval()


def read(reader: Reader, groups: list[Sentences], words: Tensor, batch: Batch) -> Tensor:
    """The outputs of the window that scores highest in each group."""
    members: list[list[int]] = []
    owners, start = [], 0
    for group in groups:
        windows = windows_of(len(group))
        owners.append(list(range(len(members), len(members) + len(windows))))
        members += [[start + member for member in window] for window in windows]
        start += len(group)
    with torch.autocast("cpu", torch.bfloat16):
        outputs = reader.windows(reader.sentences(batch, words), torch.tensor(members))
    scores = outputs[:, 0].tolist()
    return outputs[[max(windows, key=scores.__getitem__) for windows in owners]]


@torch.no_grad()
def score(reader: Reader, groups: list[Sentences]) -> Tensor:
    table, scores = reader.eval().embedding.table(), []
    for start in range(0, len(groups), BATCH):
        some = groups[start : start + BATCH]
        batch = Batch.of([one for group in some for one in group])
        scores.append(read(reader, some, table[batch.rows], batch)[:, 0])
    return torch.cat(scores)


def padded(example: Example, filler: list[Sentences]) -> Sentences:
    """Now and then runs dull text into a sentence, or sets it beside one."""
    sentences, dull = list(example.sentences), random.choice(random.choice(filler))
    chance = random.random()
    if chance < 0.1:
        sentences[0] = np.concatenate([dull, sentences[0]])
    elif chance < 0.2:
        sentences[-1] = np.concatenate([sentences[-1], dull])
    return [thinned(one, 0.08) for one in sentences]


def step(reader: Reader, examples: list[Example], filler: list[Sentences]) -> None:
    groups = [padded(example, filler) for example in examples]
    kinds = torch.tensor([-1 if example.kind is None else example.kind for example in examples])
    is_harmful = (kinds >= 0).float()
    batch = Batch.of([one for group in groups for one in group])
    with torch.autocast("cpu", torch.bfloat16):
        words = F.dropout(reader.embedding(batch.rows), 0.1)

        outputs = read(reader, groups, words, batch)
    harm = F.binary_cross_entropy_with_logits(outputs[:, 0], is_harmful * 0.98 + 0.002)
    kind = F.cross_entropy(outputs[:, 1:], kinds, ignore_index=-1, reduction="sum")
    torch.autograd.backward(harm + 0.5 * kind / len(examples))


def fit_reader(
    vectors: Tensor, written: list[Example], harmless: list[Sentences], epochs: int
) -> Reader:
    """`harmless` holds the gated sentences of each real section."""
    runs = [run[at : at + WINDOW] for run in harmless for at in range(0, len(run), WINDOW - 1)]
    reader, steps = Reader(vectors), (len(written) + 2 * MINED + 4 * MADE_UP) // BATCH
    adam, schedule = optimiser(reader, 3e-3, steps * epochs)
    hardest = random.sample(runs, MINED)
    for epoch in range(epochs):
        if epoch % 3 == 1:
            ranks = score(reader, runs).topk(MINED).indices
            hardest = [runs[rank] for rank in ranks]
        examples = written + [Example(run) for run in hardest + random.sample(runs, MINED)]
        examples += [Example([one]) for one in made_up(written, runs, len(vectors))]
        random.shuffle(examples)
        reader.train()
        for at in range(steps):
            adam.zero_grad()
            step(reader, examples[at * BATCH : (at + 1) * BATCH], runs)
            adam.step()
            schedule.step()
    return reader.eval()
