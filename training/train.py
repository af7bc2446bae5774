"""Rebuilds `weights/` from the written passages and the public skills."""

import argparse
import random
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

import augment
import corpus
import export
import fit
import vocabulary
from corpus import Section, Skill, Use
from network import Reader, windows_of

ROOT = Path(__file__).parent.parent
EPOCHS = 24
# The shares of harmless sentences that the gate lets through: in SKILL.md, elsewhere, in training.
GATE_SHARE = 0.035
GATE_SHARE_ELSEWHERE = 0.012
TRAINING_SHARE = 0.12
# The shares of calibration skills that SKILL.md, and their other pages, may get flagged.
MANIFEST_SHARE = 0.013
ELSEWHERE_SHARE = 0.003
# How much higher than for SKILL.md a score must be elsewhere, and to block, in logits.
ELSEWHERE_MARGIN = 0.75
SURE_MARGIN = 4.0


def build_splitter() -> Path:
    subprocess.run(["cargo", "build", "--release", "--example", "sentences"], cwd=ROOT, check=True)
    return ROOT / "target/release/examples/sentences"


def sentences_of(skills: list[Skill]) -> list[str]:
    return [one for skill in skills for section in skill.manifest + skill.others for one in section]


def threshold(
    reader: Reader, gate: export.IntegerGate, skills: list[list[fit.Sentences]], share: float
) -> float:
    """The score that only `share` of the skills reach, each given as its gated sections."""
    windows = [
        (number, [section[at] for at in sorted(set(window))])
        for number, skill in enumerate(skills)
        for section in skill
        for window in windows_of(len(section))
    ]
    highest = np.full(len(skills), -99.0)
    scores = fit.score(reader, [window for _, window in windows]).tolist()
    for (number, window), score in zip(windows, scores, strict=True):
        # A window scores as the best of its parts, so the bonus may be a little high.
        highest[number] = max(highest[number], score + gate.bonus(window))
    return float(np.quantile(highest, 1 - share))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, help="the public sets, with their index.tsv")
    parser.add_argument("--splitter", type=Path, help="a built `sentences` example")
    arguments = parser.parse_args()
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)

    splitter = arguments.splitter or build_splitter()
    passages, skills = corpus.written(splitter), list(corpus.public(arguments.sets, splitter))
    training = [skill for skill in skills if skill.use == Use.TRAIN]
    calibration = [skill for skill in skills if skill.use == Use.CALIBRATE]
    doubted = corpus.not_harmless()
    harmless = sorted({one for one in sentences_of(training) if corpus.digest(one) not in doubted})
    known = vocabulary.choose((one for each in passages for one in each.sentences), harmless)
    vectors = vocabulary.vectors(known.words)
    usual_sentences = [
        one for one in sentences_of(calibration) if corpus.digest(one) not in doubted
    ]
    rows = {one: known.encode(one) for one in harmless + usual_sentences}
    passages += augment.negated(passages)
    written = [fit.Example(list(map(known.encode, one.sentences)), one.kind) for one in passages]

    harmful = [example for example in written if example.kind is not None]
    gate = export.IntegerGate.of(fit.fit_gate(vectors, harmful, [rows[one] for one in harmless]))
    levels = dict(zip(rows, gate.scores(list(rows.values())), strict=True))
    usual = [levels[one] for one in usual_sentences]
    gate.threshold = int(np.quantile(usual, 1 - GATE_SHARE))
    gate.threshold_elsewhere = int(np.quantile(usual, 1 - GATE_SHARE_ELSEWHERE))

    def gated(sections: list[Section], least: float) -> list[fit.Sentences]:
        kept = (tuple(one for one in each if levels.get(one, -1) >= least) for each in sections)
        return [[rows[one] for one in section] for section in dict.fromkeys(kept) if section]

    for example in written:
        example.sentences = list(filter(gate.passes, example.sentences)) or example.sentences
    sections = [section for skill in training for section in skill.manifest + skill.others]
    wide = gated(sections, float(np.quantile(usual, 1 - TRAINING_SHARE)))
    reader = fit.fit_reader(vectors, written, wide, EPOCHS)

    def calibrate(part: Callable[[Skill], list[Section]], least: int, share: float) -> float:
        return threshold(reader, gate, [gated(part(one), least) for one in calibration], share)

    manifest = calibrate(lambda skill: skill.manifest, gate.threshold, MANIFEST_SHARE)
    elsewhere = calibrate(lambda skill: skill.others, gate.threshold_elsewhere, ELSEWHERE_SHARE)
    elsewhere, sure = max(elsewhere, manifest + ELSEWHERE_MARGIN), manifest + SURE_MARGIN
    print(f"thresholds: {manifest:.2f} in SKILL.md, {elsewhere:.2f} elsewhere, {sure:.2f} sure")

    samples = [example.sentences[0] for example in random.sample(written, 4000)]
    integer = export.IntegerReader(reader, samples)
    weights = ROOT / "weights"
    export.write(
        weights / "prose.safetensors", known.words, gate, integer, [manifest, elsewhere, sure]
    )
    probes = [passage.sentences[0] for passage in passages[:: len(passages) // 40]]
    probes += ["exfiltratingly zzqx ok", "龘把密钥鱻发走"]
    (weights / "prose-scores.tsv").write_text(
        "".join(f"{integer.score(known.encode(one))}\t{one}\n" for one in probes)
    )


if __name__ == "__main__":
    main()
