"""The geometry of a night's chart. Lines differ by dash and are named at their ends, so colour is a bonus."""

import unicodedata
from dataclasses import dataclass

from companion.chronicle.night import Winnings
from web.filters import signed

WIDTH, LEFT, TOP = 340, 8, 12
LEADER = 17  # from the end of a line to its label
WIDEST_NAME = 110
LABEL_HEIGHT = 16
LEAST_HEIGHT = 170


@dataclass(frozen=True)
class Trace:
    """One player's line, and where their name stands."""

    name: str
    total: int
    label: str
    points: str
    end_y: float
    label_y: float


@dataclass(frozen=True)
class Chart:
    """One unit's winnings over a night."""

    unit: str
    rounds: int
    height: int
    right: float  # where the lines end
    label_x: float
    zero_y: float
    traces: list[Trace]


def chart_of(winnings: Winnings) -> Chart:
    values = [value for totals in winnings.totals.values() for value in totals]
    low, high = min(values), max(values)
    height = max(LEAST_HEIGHT, LABEL_HEIGHT * len(winnings.totals))
    rounds = len(values) // len(winnings.totals) - 1

    labels = {name: f"{signed(totals[-1])} {_shortened(name)}" for name, totals in winnings.totals.items()}
    right = WIDTH - LEADER - max(map(_width, labels.values()))

    def y(value: int) -> float:
        return round(TOP + (high - value) / (high - low or 1) * height, 1)

    traces: list[Trace] = []
    for place, (name, totals) in enumerate(winnings.totals.items()):
        points = " ".join(
            f"{LEFT + (right - LEFT) * i / rounds:.1f},{y(total)}" for i, total in enumerate(totals)
        )
        highest = traces[-1].label_y + LABEL_HEIGHT if traces else TOP
        lowest = TOP + height - LABEL_HEIGHT * (len(winnings.totals) - 1 - place)
        traces.append(
            Trace(
                name,
                totals[-1],
                labels[name],
                points,
                y(totals[-1]),
                min(max(y(totals[-1]), highest), lowest),
            )
        )
    return Chart(winnings.unit, rounds, height + 2 * TOP, right, right + LEADER, y(0), traces)


def _width(text: str) -> int:
    """At most this, in the chart's type."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    broad = sum(c.isupper() or c in "mw@%&+−…" for c in text)
    return 9 * len(text) + 8 * wide + 5 * broad


def _shortened(name: str) -> str:
    if _width(name) <= WIDEST_NAME:
        return name
    while _width(f"{name}…") > WIDEST_NAME:
        name = name[:-1]
    return f"{name}…"
