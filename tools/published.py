"""Rewrites the table of the files that Python's tools put in a new virtual environment.

Wheels are read, never installed or run.
The table is sorted digests, end to end. `digest` must agree with src/unfold/file/environment.rs.
"""

import argparse
import hashlib
import io
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "src/unfold/file/published.bin"
# The files that distributions have patched, which no index offers.
PATCHED = ROOT / "tools/patched.txt"
DIGEST_BYTES = 16
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]

# Every release from this one on. wheel needs packaging.
OLDEST = {"pip": (21,), "wheel": (0, 36), "packaging": (24,), "virtualenv": (20, 4)}
# setuptools has too many releases to take them all; those that virtualenv bundles come with it.
ENSUREPIP = "41.2.0 47.1.0 49.2.1 56.0.0 57.4.0 58.1.0 63.2.0 65.5.0 79.0.1"
DEBIAN_AND_UBUNTU = "59.6.0 66.1.1 68.1.2"
# uv holds its own `_virtualenv.py` as a string in its program.
UV = "0.4.30 0.7.22 0.9.0"

Release = tuple[str, str]
Member = tuple[str, bytes]


def number(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in re.findall(r"\d+", version))


def versions(project: str, oldest: tuple[int, ...] = ()) -> list[str]:
    """Oldest first."""
    command = [*PIP, "index", "versions", "--ignore-requires-python", project]
    listing = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    listed = listing.partition("Available versions: ")[2].splitlines()[0].split(", ")
    return sorted((version for version in listed if number(version) >= oldest), key=number)


def releases() -> list[Release]:
    chosen = {project: versions(project, oldest) for project, oldest in OLDEST.items()}
    chosen["setuptools"] = f"{ENSUREPIP} {DEBIAN_AND_UBUNTU}".split() + versions("setuptools")[-1:]
    chosen["uv"] = UV.split() + versions("uv")[-1:]
    return [(project, version) for project in chosen for version in chosen[project]]


def download(store: Path, release: Release) -> Path:
    folder = store / "-".join(release)
    if not any(folder.glob("*.whl")):
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--ignore-requires-python"]
        command = [*PIP, "download", *options, "--dest", str(folder), "===".join(release)]
        subprocess.run(command, check=True)
    return next(folder.glob("*.whl"))


def members(wheel: bytes) -> Iterator[Member]:
    with ZipFile(io.BytesIO(wheel)) as archive:
        for name in archive.namelist():
            # Installers write RECORD anew.
            if not name.endswith(("/", ".dist-info/RECORD")):
                yield name, archive.read(name)


def installed(project: str, wheel: bytes) -> Iterator[Member]:
    """What a release puts in a new environment's site-packages."""
    for name, content in members(wheel):
        if project == "virtualenv":
            if name.endswith(".whl"):
                yield from members(content)
            elif name.endswith("/_virtualenv.py"):
                yield "_virtualenv.py", content
                yield "_virtualenv.pth", b"import _virtualenv"
        elif project == "uv":
            patch = rb'"""Patches that are applied at runtime.{1,8000}?insert\(0, _Finder\(\)\)\n'
            for found in re.findall(patch, content, re.DOTALL):
                yield "_virtualenv.py", found
        else:
            yield name, content


def digest(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + b"\0" + content).digest()[:DIGEST_BYTES]


def patched(wheels: list[Path], published: set[bytes]) -> set[bytes]:
    """Adds what these wheels change to the list, and gives the whole list."""
    lines = set(PATCHED.read_text().splitlines())
    for wheel in wheels:
        for name, content in members(wheel.read_bytes()):
            if (known := digest(name, content)) not in published:
                lines.add(f"{wheel.name} {name} {known.hex()}")
    PATCHED.write_text("".join(f"{line}\n" for line in sorted(lines)))
    return {bytes.fromhex(line.split()[-1]) for line in lines}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", type=Path, default=ROOT / "target/wheels", help="for downloads")
    parser.add_argument("patched", type=Path, nargs="*", help="a wheel of a distribution's package")
    arguments = parser.parse_args()
    wanted = releases()
    with ThreadPoolExecutor(4) as pool:
        wheels = list(pool.map(partial(download, arguments.store), wanted))
    digests = {
        digest(*member)
        for (project, _), wheel in zip(wanted, wheels, strict=True)
        for member in installed(project, wheel.read_bytes())
    }
    digests |= patched(arguments.patched, digests)
    TABLE.write_bytes(b"".join(sorted(digests)))
    print(f"{len(digests)} files of {len(wheels)} releases, {TABLE.stat().st_size} bytes")


if __name__ == "__main__":
    main()
