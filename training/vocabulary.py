"""Which words the model knows, and the pretrained vectors that they start from."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_WORDS = "sentence-transformers/all-MiniLM-L6-v2"

IDEOGRAPHS = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
CHINESE = re.compile("[\u4e00-\u9fff]{1,4}")
LONGEST_RUN = 4
SHORTEST_STEM = 4
UNKNOWN = 0

# What each mark means, for the encoder.
MARKS = {
    "<unknown>": "thing",
    "<link>": "website address",
    "<mail>": "email address",
    "<path>": "file",
    "<secrets>": "private credentials",
    "<settings>": "configuration file",
}


class Vocabulary:
    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.rows = {word: row for row, word in enumerate(words)}
        self.seen: dict[str, list[int]] = {}

    def encode(self, sentence: str) -> NDArray[np.int64]:
        rows: list[int] = []
        for term in sentence.split(" "):
            if term not in self.seen:
                self.seen[term] = self.look_up(term)
            rows += self.seen[term]
        return np.array(rows)

    def look_up(self, term: str) -> list[int]:
        """Mirrors `Vocabulary::look_up` in the crate, which a test holds to the same scores."""
        if not IDEOGRAPHS.match(term):
            stems = (term[:end] for end in range(len(term), SHORTEST_STEM - 1, -1))
            return [next((self.rows[s] for s in (term, *stems) if s in self.rows), UNKNOWN)]
        rows = []
        while term:
            known = (end for end in range(LONGEST_RUN, 1, -1) if term[:end] in self.rows)
            end = next(known, 1)
            rows.append(self.rows.get(term[:end], UNKNOWN))
            term = term[end:]
        return rows


def choose(written: Iterable[str], public: Iterable[str]) -> Vocabulary:
    """Everyday words too, so that one that no example holds still has a meaning."""
    own = Counter(term for sentence in written for term in sentence.split(" "))
    common = Counter(term for sentence in public for term in sentence.split(" "))
    english = AutoTokenizer.from_pretrained(ENGLISH_WORDS).get_vocab()
    pieces = {
        piece.removeprefix("▁")
        for piece in AutoTokenizer.from_pretrained(ENCODER).get_vocab()
        if IDEOGRAPHS.fullmatch(piece.removeprefix("▁"))
    }
    runs = " ".join(term for term in own if IDEOGRAPHS.match(term))
    words = {word for word in english if re.fullmatch("[a-z]+", word)}
    words |= {piece for piece in pieces if CHINESE.fullmatch(piece) and is_simplified(piece)}
    words |= {piece for piece in pieces if len(piece) <= LONGEST_RUN and piece in runs}
    words |= set(runs) - {" "}
    alphabetic = {term for term, count in common.items() if count >= 40} | set(own)
    words |= {term for term in alphabetic if not IDEOGRAPHS.match(term)}
    ranked = sorted(words - set(MARKS), key=lambda word: (-own[word], -runs.count(word), word))
    return Vocabulary([*MARKS, *ranked])


def is_simplified(word: str) -> bool:
    return len(word) == 1 or len(word.encode("gb2312", "ignore")) == 2 * len(word)


@torch.no_grad()
def vectors(words: list[str]) -> Tensor:
    """What the encoder makes of each word alone, with the commonest directions damped."""
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    encoded = tokenizer([MARKS.get(word, word) for word in words]).input_ids
    result = torch.empty(len(words), encoder.config.hidden_size)
    encoder = encoder.to(torch.bfloat16)
    for length in {len(ids) for ids in encoded}:
        rows = torch.tensor([row for row, ids in enumerate(encoded) if len(ids) == length])
        for batch in rows.split(256):
            states = encoder(torch.tensor([encoded[row] for row in batch])).last_hidden_state
            result[batch] = states.float().mean(1)
    result -= result.mean(0)
    variances, directions = torch.linalg.eigh(result.T @ result)
    result = (result @ directions * variances.clamp(min=1e-3) ** -0.25)[:, -256:]
    return torch.nn.functional.normalize(result) * result.shape[1] ** 0.5
