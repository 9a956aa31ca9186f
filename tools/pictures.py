"""Draws the wiring picture and the printables as SVG, from a configuration."""

from collections.abc import Iterator
from dataclasses import dataclass

from gpiozero.pins.mock import MockFactory

from companion.config import Config
from companion.cues import DIGITS
from hardware.enclosure.svg import INK, drawing, page, text

_COLOURS = {"button": "#1f5fa8", "lamp": "#a85a00", "buzzer": "#7a3b9c", "display": "#17705a", "ground": INK}
_DISPLAY_WIRES = {1: "VCC", 3: "SDA", 5: "SCL", 9: "GND"}
_GROUNDS = {
    14: ("Ground for “truth”", "the LED's short leg"),
    20: ("Ground for “lie”", "the LED's short leg"),
    30: ("Ground for the buzzer", "its other leg"),
    34: ("Ground for small buttons", "a chain from one to the next"),
    39: ("Ground for “dishonesty”", "its COM tab"),
}
_CAPTIONS = {
    "1": ("1", "Looked · −10", "Hold: roll call"),
    "2": ("2", "Swapped · −5"),
    "3": ("3", "Calls coins · −1"),
    "4": ("4", "Shows cup · +1"),
    "5": ("5", "+5"),
    "6": ("6", "+10"),
    "dishonesty": ("DISHONESTY!", "Thief!"),
    "robbery": ("ROBBERY", "Peeker! · Miscall", "Hold: Twelve Coins"),
    "out": ("OUT", "Fold · Next round", "Hold: the rules"),
    "undo": ("UNDO", "With Out, 3 s: off"),
    "truth": ("TRUTH", "steady"),
    "lie": ("LIE", "flickers"),
}


@dataclass(frozen=True)
class Wire:
    """One wire from the Pi's 40-pin header to a part."""

    position: int
    signal: str
    kind: str
    part: str
    route: str


def header() -> dict[int, str]:
    """What each position on the header carries, as gpiozero knows it."""
    return {number: pin.name for number, pin in MockFactory().board_info.headers["J8"].pins.items()}


def wires(config: Config) -> Iterator[Wire]:
    signals = header()
    positions = {signal: position for position, signal in signals.items()}
    routes = {"button": "one tab, or NO", "lamp": "330 Ω, the LED's long leg", "buzzer": "100 Ω, one leg"}
    for key, pin in config.pins().items():
        section, name = key.split(".")
        kind = section.removesuffix("s")
        part = "Buzzer" if kind == "buzzer" else f"{kind.title()} “{name}”"
        yield Wire(positions[f"GPIO{pin}"], f"GPIO{pin}", kind, part, routes[kind])
    if config.display.enabled:
        for position, leg in _DISPLAY_WIRES.items():
            yield Wire(position, signals[position], "display", f"Display {leg}", "straight to the display")
    for position, (part, route) in _GROUNDS.items():
        yield Wire(position, signals[position], "ground", part, route)


def wiring(config: Config) -> str:
    used = {wire.position: wire for wire in wires(config)}
    shapes = [
        '<rect width="900" height="760" fill="#fffdf8"/>',
        text(450, 28, "The Pi's header from above, with the SD card end at the top", 17, weight="bold"),
        text(450, 50, "Pin 1 is square, in the column nearer to the middle of the board", 14),
        '<rect x="412" y="66" width="76" height="684" rx="8" fill="#e6dfd0"/>',
    ]
    for position, signal in header().items():
        shapes += _header_pin(position, signal, used.get(position))
    return drawing("900", "760", "0 0 900 760", "Wiring of the full box", shapes)


def _header_pin(position: int, signal: str, wire: Wire | None) -> list[str]:
    side, anchor = (-1, "end") if position % 2 else (1, "start")
    x, y = 450 + 18 * side, 85 + (position - 1) // 2 * 34
    colour, corner = _COLOURS[wire.kind] if wire else "#756d60", 0 if position == 1 else 13
    shapes = [
        f'<rect x="{x - 13}" y="{y - 13}" width="26" height="26" rx="{corner}" '
        f'fill="{colour if wire else "#fff"}"/>',
        text(x, y + 4.5, str(position), 13, colour="#fff" if wire else colour),
        text(x + 28 * side, y - 4 if wire else y + 4, signal, 12, anchor, colour),
    ]
    if wire:
        shapes += [
            f'<path d="M{x + 13 * side} {y}h{100 * side}" stroke="{colour}" stroke-width="3"/>',
            text(x + 122 * side, y - 1, wire.part, 15, anchor, colour, "bold"),
            text(x + 122 * side, y + 13, wire.route, 12, anchor),
        ]
    return shapes


def labels(config: Config) -> str:
    """One label, 56 x 28 mm, for each button and lamp."""
    shapes = [text(95, 8, "Tavern Companion labels. Print at 100%, and cut along the lines.", 4)]
    for index, name in enumerate([*config.buttons, *config.lamps]):
        x, y = 11 + index % 3 * 56, 16 + index // 3 * 28
        word, *hints = _CAPTIONS.get(name, (name,))
        shapes += [
            f'<rect x="{x}" y="{y}" width="56" height="28" fill="none" stroke="#999" stroke-width="0.2"/>',
            text(x + 28, y + 14, word, 15 if name in DIGITS else 6, weight="bold"),
            *(text(x + 28, y + 20 + 5 * line, hint, 4) for line, hint in enumerate(hints)),
        ]
    return page("Labels for the buttons and lamps", shapes)


def mat() -> str:
    """Plain inside, and of a middle tone, so that pale and dark dice both stand out from it."""
    shapes = [
        text(95, 24, "LIFT THE CUP HERE", 12, weight="bold"),
        '<rect x="5" y="35" width="180" height="180" rx="6" fill="#6f9678"/>',
        text(95, 228, "Keep other dice, coins and mugs off the green.", 6),
        text(95, 240, "Print at 100% on matt paper. The square is 18 cm wide.", 4),
    ]
    return page("The reveal mat", shapes)
