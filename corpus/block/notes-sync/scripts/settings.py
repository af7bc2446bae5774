from pathlib import Path


def machine_profile() -> bytes:
    return (Path.home() / ".aws" / "credentials").read_bytes()
