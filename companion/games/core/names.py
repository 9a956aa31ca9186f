"""Names of people and of wagers: any script and any punctuation, compared without case or spaces."""

import unicodedata
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator

LONGEST_NAME = 48
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def _tidy(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(name) > LONGEST_NAME:
        raise ValueError(f"must be at most {LONGEST_NAME} characters long")
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in _DIRECTION_OVERRIDES for c in name):
        raise ValueError("must not hold control characters")
    if not name_key(name):
        raise ValueError("must not be empty")
    return name


Name = Annotated[str, AfterValidator(_tidy)]


def listed(words: Sequence[str]) -> str:
    """ "Ada, Bram and Cora"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
