"""The table that the counter's accuracy benchmarks print, and their pass marks."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from companion.vision.counter import MODELS, Count
from training.coins.trials import count_outcome

COLUMNS = ("pictures", "right", "asks", "wrong", "guess right", "Hough right")
ALL = "ALL"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--models", type=Path, default=MODELS)
    parser.add_argument("--least-right", type=float, default=0, metavar="PERCENT")
    parser.add_argument("--most-wrong", type=int, metavar="COUNT")


class CountTally:
    """Outcomes by kind of picture, beside how often Hough circles get the number."""

    def __init__(self) -> None:
        self._rows: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, kind: str, number: int, count: Count, circles: int) -> None:
        exact = {"guess right": int(count.number == number), "Hough right": int(circles == number)}
        for row in (kind, ALL):
            self._rows[row].update({"pictures": 1, count_outcome(number, count): 1, **exact})

    def table(self) -> str:
        lines = [f"{'':20}" + "".join(f"{column:>13}" for column in COLUMNS)]
        for name in sorted(self._rows, key=ALL.__eq__):
            lines.append(f"{name:20}" + "".join(f"{self._rows[name][column]:13}" for column in COLUMNS))
        return "\n".join(lines)

    def failure(self, marks: argparse.Namespace) -> str | None:
        """Why the pass marks were missed, if they were."""
        total = self._rows[ALL]
        right = 100 * total["right"] / max(1, total["pictures"])
        if right < marks.least_right:
            return f"{right:.1f}% were right, and the pass mark is {marks.least_right:g}%."
        if marks.most_wrong is not None and total["wrong"] > marks.most_wrong:
            return f"{total['wrong']} were wrong, and at most {marks.most_wrong} may be."
        return None
