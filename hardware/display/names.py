"""How players' names are written on the display, whose small type cannot draw every script."""

import re
import unicodedata
from collections.abc import Sequence

# DejaVu covers these, and they need no joining or reordering of letters. At nine dots high the others would
# be unreadable even with a font that has them.
_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC", "ARMENIAN", "GEORGIAN", "MODIFIER")
_SIGNS = "‘’‐–·"


def labels(names: Sequence[str], letters: int) -> dict[str, str]:
    """Each name cut to about `letters` letters, or its seat if it cannot be drawn or told from another."""
    written = [_shortened(_drawable(name), letters) for name in names]
    return {
        name: label if label and written.count(label) == 1 else f"Seat {seat}"
        for seat, (name, label) in enumerate(zip(names, written, strict=True), 1)
    }


def relabelled(text: str, labels: dict[str, str]) -> str:
    """The text with each whole name replaced by its label."""
    if not labels:
        return text
    names = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: labels[found[0]], text)


def _drawable(name: str) -> str:
    """The name without its emoji and other ornaments; empty if it has a letter that cannot be drawn."""
    name = unicodedata.normalize("NFC", name)
    if any(letter.isalpha() and not _can_draw(letter) for letter in name):
        return ""
    return " ".join("".join(filter(_can_draw, name)).split())


def _can_draw(character: str) -> bool:
    return character.isascii() or character in _SIGNS or unicodedata.name(character, "").startswith(_SCRIPTS)


def _shortened(name: str, letters: int) -> str:
    if len(name) <= letters + 1:
        return name
    kept = name[:letters].rstrip()
    return kept if name[len(kept)] == " " else f"{kept}."
