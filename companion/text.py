"""Reads text files as people's editors save them."""

import json
import unicodedata
from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path

LONGEST_ENTRY = 120  # characters


class TextError(ValueError):
    """A file cannot be read as text. The message is one sentence that names the file."""


def read_text(path: Path, limit: int) -> str:
    """The text of a UTF-8 or UTF-16 file of at most `limit` bytes, with every line ending as "\\n"."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise TextError(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > limit:
        raise TextError(f"{path} is larger than the limit of {limit:,} bytes.")
    return decode_text(data, str(path))


def decode_text(data: bytes, name: str) -> str:
    """As `read_text`, for bytes already in hand. Legacy code pages are refused: they cannot be told apart."""
    encoding = json.detect_encoding(data)  # like JSON, our files begin with an ASCII character
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise TextError(f"{name} is not UTF-8 or UTF-16 text at line {line}: save it as UTF-8.") from error
    text = text.lstrip("\ufeff").removesuffix("\x1a")  # DOS tools end a file with Ctrl-Z
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_entries(path: Path, limit: int, keys: Collection[str], take: Callable[[str, str], None]) -> None:
    """Gives `take` each `key: value` line that is no # comment. A ValueError comes back with its line."""
    for number, line in enumerate(read_text(path, limit).split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                take(*_key_and_value(line, keys))
            except ValueError as error:
                raise TextError(f"{path.name}, line {number}: {error}.") from None


def _key_and_value(line: str, keys: Collection[str]) -> tuple[str, str]:
    key, colon, value = " ".join(line.split()).partition(":")
    key, value = key.strip().lower(), value.strip()
    if not (colon and value):
        raise ValueError("write a key, a colon and a value")
    if key not in keys:
        meant = "".join(f'; "{near}" is' for near in get_close_matches(key, keys, 1))
        raise ValueError(f'"{key[:40]}" is not a key{meant}')
    if len(value) > LONGEST_ENTRY:
        raise ValueError(f"it is longer than {LONGEST_ENTRY} characters")
    if any(unicodedata.category(letter) == "Cc" for letter in value):
        raise ValueError("it holds a control character")
    return key, value
