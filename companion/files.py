"""Writes small files so that a power cut leaves the old one or the whole new one."""

import os
from pathlib import Path


def put_in_place(temporary: Path, path: Path) -> None:
    """Rename a finished file over `path`, with both on the disk before this returns."""
    _sync(temporary)
    temporary.replace(path)
    _sync(path.parent)


def write_secret(path: Path, text: str) -> None:
    """Write a key or a password, which only its owner can read."""
    fresh = path.with_suffix(".new")
    with os.fdopen(os.open(fresh, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(text)
    put_in_place(fresh, path)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
