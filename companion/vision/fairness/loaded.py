"""Are these dice loaded? A test that stays valid however often one looks.

It is a bet against fairness, spread over many ways of being loaded. Fair dice make it a fair bet, so by
Ville's inequality the chance that the stake ever grows `ACCUSE` times is at most 1 in `ACCUSE`.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

ACCUSE = 200  # so at most 0.5% of fair dice are ever accused
CLEAR = 50  # so at most 2% of dice that show one face a third of the time are ever cleared
_CHEAT = 1 / 3
_SHARES = {0.04: 0.1, 0.25: 0.2, _CHEAT: 0.35, 0.5: 0.15, 0.8: 0.05}  # of one face, with the stake on each
_ANY_OTHER_WAY = 1 - sum(_SHARES.values())


class Suspicion(StrEnum):
    """What the test says so far."""

    LOADED = "loaded"
    NO_SIGN = "no sign of it"
    KEEP_ROLLING = "keep rolling"


@dataclass(frozen=True)
class FaceTally:
    """How often each face from 1 to 6 has come up. An accusation, once made, stands."""

    counts: tuple[int, ...] = (0,) * 6
    accused: bool = False

    def add(self, faces: Iterable[int]) -> "FaceTally":
        thrown = list(faces)
        counts = tuple(count + thrown.count(face) for face, count in enumerate(self.counts, 1))
        tally = FaceTally(counts, self.accused)
        return FaceTally(counts, True) if tally.guilt >= 1 else tally

    @property
    def rolls(self) -> int:
        return sum(self.counts)

    @property
    def verdict(self) -> Suspicion:
        if self.accused:
            return Suspicion.LOADED
        return Suspicion.NO_SIGN if self.innocence >= 1 else Suspicion.KEEP_ROLLING

    @cached_property
    def guilt(self) -> float:
        """How far the evidence has come towards "loaded", which is 1."""
        bets = [math.log(_ANY_OTHER_WAY) + self._any_way()]
        for share, stake in _SHARES.items():
            bets += [math.log(stake / 6) + self._one_face(count, share) for count in self.counts]
        best = max(bets)
        return (best + math.log(sum(math.exp(bet - best) for bet in bets))) / math.log(ACCUSE)

    @property
    def innocence(self) -> float:
        """The same for "no sign of it": that not even the commonest face comes a third of the time."""
        return -self._one_face(max(self.counts), _CHEAT) / math.log(CLEAR)

    def _one_face(self, count: int, share: float) -> float:
        """Log odds, against a fair die, of one that gives this face that share and the others the rest."""
        return count * math.log(6 * share) + (self.rolls - count) * math.log(6 * (1 - share) / 5)

    def _any_way(self) -> float:
        """The same, averaged over every way of sharing out the six faces."""
        ways = (
            sum(math.lgamma(count + 1) for count in self.counts)
            + math.lgamma(6)
            - math.lgamma(self.rolls + 6)
        )
        return ways + self.rolls * math.log(6)
