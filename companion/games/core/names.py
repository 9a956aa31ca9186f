"""Names of people and of wagers: any script and any punctuation, and when two of them are the same."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo

LONGEST_NAME = 48
STORED = "stored"  # the validation context for a name from the log, which stays as it was accepted

_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Fillers, variation selectors and the like, which are not Unicode's "format" characters and yet show nothing.
_INVISIBLE = re.compile(
    "[\u034f\u0640\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_KEYBOARD_VARIANTS = {
    "'": "’‘‛ʼʻ`´′",
    '"': "“”„″",
    "-": "‐‑‒–—−",
    "i": "ıİ",  # Turkish pairs I with ı and İ with i
    "ș": "şŞ",  # Romanian keyboards give a comma or a cedilla
    "ț": "ţŢ",
    "ي": "یى",  # Persian and Arabic keyboards
    "ك": "ک",
}
_PLAIN = str.maketrans({variant: plain for plain, each in _KEYBOARD_VARIANTS.items() for variant in each})


def name_key(name: str) -> str:
    """What two spellings of one name have in common: case, spaces and the kind of keyboard do not count."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFC", name).translate(_PLAIN)).casefold()
    shown = _INVISIBLE.sub("", folded.translate(_PLAIN).replace("i\u0307", "i"))
    return "".join(c for c in shown if not c.isspace() and unicodedata.category(c) != "Cf")


def is_placeholder(name: str) -> bool:
    """Whether it is "Seat 3" or the like, which stands for someone whose name was never given."""
    return re.fullmatch(r"seat\d+", name_key(name)) is not None


def _tidy(name: str, info: ValidationInfo) -> str:
    if info.context == STORED:
        return name
    name = unicodedata.normalize("NFC", " ".join(_DIRECTION_CONTROLS.sub("", name).split()))
    if len(name) > LONGEST_NAME:
        raise ValueError(f"must be at most {LONGEST_NAME} characters long")
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise ValueError("must not hold control characters")
    if not name_key(name):
        raise ValueError("must not be empty")
    return name


Name = Annotated[str, AfterValidator(_tidy)]


def listed(words: Sequence[str]) -> str:
    """Joins words as in "Ada, Bram and Cora"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
