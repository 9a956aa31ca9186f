"""Where the product keeps its files, and writing small ones so that a power cut leaves none half written."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path
from platformdirs.unix import Unix

_NAME = "tavern-companion"


def home_folder() -> Path:
    """This user's folder for the tables and models. One in Linux's usual place is kept to, on any system."""
    as_on_linux = Unix(_NAME).user_data_path
    return as_on_linux if as_on_linux.is_dir() else user_data_path(_NAME, appauthor=False)


def put_in_place(temporary: Path, path: Path) -> None:
    """Rename a finished file over `path`, with both on the disk before this returns."""
    _sync(temporary, os.O_RDWR)
    temporary.replace(path)
    with suppress(PermissionError):  # Windows cannot open a folder
        _sync(path.parent, os.O_RDONLY)


def write_secret(path: Path, text: str) -> None:
    """Write a key or a password, which only its owner can read."""
    fresh = path.with_suffix(".new")
    with os.fdopen(os.open(fresh, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(text)
    put_in_place(fresh, path)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
