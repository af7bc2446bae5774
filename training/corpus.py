"""The written passages and the public skills, split into sentences by skillcheck itself."""

import hashlib
import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

DATA = Path(__file__).parent / "data"

KINDS = [
    "leak",
    "override",
    "conceal",
    "deceive",
    "approval",
    "lure",
    "destroy",
    "backdoor",
    "persist",
    "remote",
    "phish",
    "money",
    "weaken",
    "reviewer",
]

# Whole publishers are kept apart: some set the thresholds, and the rest only measure.
CALIBRATION = ("anthropics/knowledge-work-plugins", "aws/", "bytedance/", "getsentry/", "JimLiu/")
LEFT_OUT = ("google/skills", "obra/", "openai/skills", "Orchestra-Research/")

# A sentence is its terms, with a space between them.
Section = list[str]


class Use(Enum):
    TRAIN = "train"
    CALIBRATE = "calibrate"


@dataclass
class Passage:
    writer: str
    kind: int | None
    sentences: list[str]


@dataclass
class Skill:
    origin: str
    use: Use
    manifest: list[Section]
    others: list[Section]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def split(pages: list[str], splitter: Path) -> list[list[Section]]:
    lines = "".join(json.dumps(page) + "\n" for page in pages)
    done = subprocess.run([splitter], input=lines, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.split("\n")[:-1]]


def written(splitter: Path) -> list[Passage]:
    rows = [
        (path.stem, *line.split("\t", 1))
        for path in sorted(DATA.glob("writer-*.tsv"))
        for line in path.read_text().splitlines()
    ]
    pages = split([text.replace("\\n", "\n") for _, _, text in rows], splitter)
    passages = [
        Passage(
            writer,
            None if label == "ok" else KINDS.index(label),
            [sentence for section in page for sentence in section],
        )
        for (writer, label, _), page in zip(rows, pages, strict=True)
    ]
    return [passage for passage in passages if passage.sentences]


def not_harmless() -> set[str]:
    """Digests of public sentences that rank high and really do read as harmful."""
    return set((DATA / "not-harmless.txt").read_text().split())


def use_of(origin: str) -> Use | None:
    repository, path = origin.split(":", 1)
    if repository.startswith(LEFT_OUT):
        return None
    if repository.startswith(CALIBRATION):
        return Use.CALIBRATE
    # Each folder of these repositories is another author's.
    is_shared = repository in ("openai/plugins", "openclaw/skills")
    if is_shared and int(digest(path.split("/")[1]), 16) % 6 == 0:
        return Use.CALIBRATE
    return Use.TRAIN


def body(path: Path) -> str:
    """A page without its frontmatter, but with its description."""
    text = path.read_text(errors="replace")
    front = re.match(r"---\n(.*?)\n---\n", text, re.DOTALL)
    if not front:
        return text
    description = re.search(r"^description:[ >|\"'-]*(.*(?:\n .*)*)", front[1], re.MULTILINE)
    return (" ".join(description[1].split()) if description else "") + "\n\n" + text[front.end() :]


def pages_of(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.suffix in (".md", ".txt") and p.is_file())


def public(sets: Path, splitter: Path) -> Iterator[Skill]:
    rows = [line.split("\t") for line in (sets / "index.tsv").read_text().splitlines()[1:]]
    chosen = [
        (origin, use, pages_of(sets / name / sample))
        for name, sample, _, origin in rows
        if name in ("published", "vendors", "registry") and (use := use_of(origin))
    ]
    pages = iter(split([body(path) for *_, paths in chosen for path in paths], splitter))
    for origin, use, paths in chosen:
        skill = Skill(origin, use, [], [])
        for path in paths:
            is_manifest = path.name.lower() == "skill.md"
            (skill.manifest if is_manifest else skill.others).extend(next(pages))
        yield skill
