"""The 21 scores of two dice."""

from dataclasses import dataclass

_NUMBERS = ("one", "two", "three", "four", "five", "six")


@dataclass(frozen=True)
class Score:
    """Two dice, the higher first."""

    high: int
    low: int

    @classmethod
    def of(cls, dice: str | tuple[int, ...]) -> "Score":
        """The score of two dice or digits, in either order."""
        return cls(*sorted(map(int, dice), reverse=True))

    @property
    def rank(self) -> int:
        """From 0 for 21 up to 20 for 66."""
        return LADDER.index(self)

    @property
    def rolls_that_beat(self) -> int:
        """Out of the 36."""
        return sum(1 if score.high == score.low else 2 for score in LADDER[self.rank + 1 :])

    def beats(self, other: "Score") -> bool:
        return self.rank > other.rank

    def __str__(self) -> str:
        return f"{self.high}{self.low}"


# Worst first: mixed dice by the higher and then the lower, and every double above them.
LADDER = (
    *(Score(high, low) for high in range(2, 7) for low in range(1, high)),
    *(Score(face, face) for face in range(1, 7)),
)


def spoken(digits: object) -> str:
    """Digits as people say them: "53" is "five-three"."""
    return "-".join(_NUMBERS[int(digit) - 1] for digit in str(digits))
