"""Reads text files as people's editors save them."""

import json
from pathlib import Path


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
