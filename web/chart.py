"""The geometry of a night's chart. Lines differ by dash and are named at their ends, so colour is a bonus."""

from dataclasses import dataclass

from companion.chronicle.night import Winnings

LEFT, RIGHT, TOP = 8, 215, 12
LABEL_HEIGHT = 16
LEAST_HEIGHT = 170


@dataclass(frozen=True)
class Trace:
    """One player's line, and where their name stands."""

    name: str
    total: int
    points: str
    end_y: float
    label_y: float


@dataclass(frozen=True)
class Chart:
    """One unit's winnings over a night."""

    unit: str
    rounds: int
    height: int
    zero_y: float
    traces: list[Trace]


def chart_of(winnings: Winnings) -> Chart:
    values = [value for totals in winnings.totals.values() for value in totals]
    low, high = min(values), max(values)
    height = max(LEAST_HEIGHT, LABEL_HEIGHT * len(winnings.totals))
    rounds = len(values) // len(winnings.totals) - 1

    def y(value: int) -> float:
        return round(TOP + (high - value) / (high - low or 1) * height, 1)

    traces: list[Trace] = []
    for place, (name, totals) in enumerate(winnings.totals.items()):
        points = " ".join(
            f"{LEFT + (RIGHT - LEFT) * i / rounds:.1f},{y(total)}" for i, total in enumerate(totals)
        )
        highest = traces[-1].label_y + LABEL_HEIGHT if traces else TOP
        lowest = TOP + height - LABEL_HEIGHT * (len(winnings.totals) - 1 - place)
        traces.append(
            Trace(name, totals[-1], points, y(totals[-1]), min(max(y(totals[-1]), highest), lowest))
        )
    return Chart(winnings.unit, rounds, height + 2 * TOP, y(0), traces)
