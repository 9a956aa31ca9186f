"""The table that the reader's accuracy benchmarks print, and their pass marks."""

import argparse
from collections import Counter, defaultdict

from companion.vision.reading import Reading
from training.scoring import outcome

COLUMNS = ("pictures", "right", "asks", "wrong", "guess right")
WITH_DICE, CROWDED, NO_DICE = "ALL OF 1-6 DICE", "OVER 6 DICE", "NO DICE"


def add_pass_marks(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--least-right", type=float, metavar="PERCENT", help="of the pictures with 1-6 dice")
    parser.add_argument("--most-wrong", type=int, metavar="COUNT", help="of the pictures with 0-6 dice")
    parser.add_argument(
        "--most-imagined", type=int, metavar="COUNT", help="dice, sure or not, in pictures of none"
    )


class OutcomeTable:
    """Counts right, asked and wrong readings for each kind of picture."""

    def __init__(self) -> None:
        self._rows: dict[str, Counter[str]] = defaultdict(Counter)
        self._imagined = 0

    def count(self, kind: str, faces: list[int], reading: Reading) -> None:
        guessed = sorted(die.face for die in reading.dice) == sorted(faces)
        self._imagined += 0 if faces else len(reading.dice)
        for row in [NO_DICE] if not faces else [CROWDED] if len(faces) > 6 else [kind, WITH_DICE]:
            self._rows[row].update({"pictures": 1, outcome(faces, reading): 1, "guess right": int(guessed)})

    def table(self) -> str:
        lines = [f"{'':18}" + "".join(f"{column:>12}" for column in COLUMNS)]
        for name in sorted(self._rows, key=str.isupper):
            lines.append(f"{name:18}" + "".join(f"{self._rows[name][column]:12}" for column in COLUMNS))
        return "\n".join(lines)

    def failure(self, marks: argparse.Namespace) -> str | None:
        """Why the pass marks were missed, if they were."""
        dice, empty = (self._rows.get(name, Counter()) for name in (WITH_DICE, NO_DICE))
        right, wrong = 100 * dice["right"] / max(1, dice["pictures"]), dice["wrong"] + empty["wrong"]
        if marks.least_right is not None and right < marks.least_right:
            return f"{right:.1f}% were right, and the pass mark is {marks.least_right:g}%."
        if marks.most_wrong is not None and wrong > marks.most_wrong:
            return f"{wrong} were wrong, and at most {marks.most_wrong} may be."
        if marks.most_imagined is not None and self._imagined > marks.most_imagined:
            return f"{self._imagined} dice were imagined, and at most {marks.most_imagined} may be."
        return None
