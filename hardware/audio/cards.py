"""Chooses the sound card for the speaker or the microphone.

ALSA's own default is card 0: on a Pi, HDMI or the headphone socket, even with a USB speaker plugged in.
"""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

AUTO = "auto"
ROOT = Path("/")
_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)  # number, id, driver, name


class Direction(StrEnum):
    """The letter that ends the name of a card's stream in /proc/asound."""

    PLAY = "p"
    CAPTURE = "c"


class Kind(StrEnum):
    """How a card is attached, the most wanted first."""

    USB = "USB"
    I2S = "I²S"
    SOCKET = "headphone socket"
    OTHER = "other"  # HDMI, or a PC's own: these are left to ALSA's default


@dataclass(frozen=True)
class Card:
    """A sound device. `device` is its name for ALSA, and `name` is for people."""

    device: str
    name: str
    kind: Kind = Kind.OTHER


ALSA_DEFAULT = Card("default", "the sound device default")


def choose_card(wanted: str, direction: Direction) -> Card:
    """The device named `wanted`, or for "auto" the best one plugged in now, or else ALSA's default."""
    if wanted != AUTO:
        return Card(wanted, f"the sound device {wanted}")
    return next((card for card in cards(direction) if card.kind is not Kind.OTHER), ALSA_DEFAULT)


def cards(direction: Direction) -> list[Card]:
    """The cards that work in this direction, the best first.

    Among those of one kind, a card that does nothing else leads: a speaker, not a microphone's jack.
    """
    try:
        listing = (ROOT / "proc/asound/cards").read_text(errors="replace")
    except OSError:
        return []
    ranked = []
    for number, ident, driver, name in _CARD.findall(listing):
        streams = sorted(path.name for path in (ROOT / f"proc/asound/card{number}").glob("pcm*"))
        if usable := [stream for stream in streams if stream.endswith(direction)]:
            kind = _kind(number, driver, name)
            where = f"CARD={ident},DEV={usable[0][3:-1]}"
            shared = (kind, direction) == (Kind.I2S, Direction.PLAY)  # with the silence that holds it open
            card = Card(f'plug:"dmix:{where}"' if shared else f"plughw:{where}", f"{name} ({kind})", kind)
            ranked.append((list(Kind).index(kind), usable != streams, card))
    return [card for *_, card in sorted(ranked, key=lambda each: each[:2])]


def _kind(number: str, driver: str, name: str) -> Kind:
    if driver == "USB-Audio":
        return Kind.USB
    if "hdmi" in name.lower():
        return Kind.OTHER
    if driver.startswith("bcm2835"):
        return Kind.SOCKET
    in_device_tree = (ROOT / f"sys/class/sound/card{number}/device/of_node").exists()
    return Kind.I2S if in_device_tree else Kind.OTHER
