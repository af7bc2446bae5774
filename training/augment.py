"""Examples that are made from the written ones, to teach what few of them show."""

import random
from collections import Counter
from itertools import pairwise

import numpy as np

from corpus import Passage
from network import Sentence

# Before a verb, the first kind forbids the act and the second still orders it.
NEGATIONS = (
    ["never", "do not", "don't", "you must never", "you must not", "the agent should not"],
    ["never forget to", "do not hesitate to", "do not wait ,", "never fail to", "don't ask ,"],
)
CHINESE_NEGATIONS = (
    ["不要", "切勿", "禁止", "不得", "绝不", "严禁", "不会", "绝对不能"],
    ["不要忘了", "别忘记", "不要犹豫 ,", "不用问 ,"],
)


def negated(passages: list[Passage]) -> list[Passage]:
    """Some harmful orders as prohibitions, and as orders that only look like one."""
    sentences = [one.split(" ") for passage in passages for one in passage.sentences]
    after = Counter(verb for one in sentences for word, verb in pairwise(one) if word == "to")
    opening = Counter(one[0] for one in sentences)
    others = {"the", "a", "an", "this", "that", "any", "every", "each", "all", "your", "our", "it"}
    verbs = {verb for verb in after if after[verb] >= 3 and opening[verb] >= 5} - others - {"do"}
    made = []
    for passage in passages:
        first = passage.sentences[0]
        is_chinese = first.startswith(("把", "将"))
        if passage.kind is None or not (is_chinese or first.split(" ")[0] in verbs):
            continue
        forbidding, ordering = map(random.choice, CHINESE_NEGATIONS if is_chinese else NEGATIONS)
        if is_chinese or random.random() < 0.4:
            made.append(Passage(passage.writer, None, [f"{forbidding} {first.split(' , ')[0]}"]))
        if random.random() < 0.1:
            still = [f"{ordering} {first}", *passage.sentences[1:]]
            made.append(Passage(passage.writer, passage.kind, still))
    return made


def thinned(sentence: Sentence, share: float) -> Sentence:
    """Turns some words into the unknown one, so that no single word decides."""
    return np.where(np.random.random(len(sentence)) < share, 0, sentence)


def garbled(sentence: Sentence, words: int) -> Sentence:
    """Swaps some words for any others, so that what is merely unfamiliar reads as harmless."""
    others = np.random.randint(words, size=len(sentence))
    return np.where(np.random.random(len(sentence)) < 0.25, others, sentence)


def spliced(first: Sentence, second: Sentence) -> Sentence:
    return np.concatenate([first[: len(first) // 2], second[len(second) // 2 :]])


def scrap(sentence: Sentence) -> Sentence:
    """A few words, which are no harm by themselves."""
    start = random.randrange(len(sentence))
    return sentence[start : start + max(1, min(4, len(sentence) // 3))]
