"""The trained policy: how often to make each move, by what a player holds and what was called.

Scores are numbered from 1 for 21 up to 21 for 66. As a call, 0 is "none"; as a move, it is the challenge.
A hand is a score's rank, from 0. Folding is never better than challenging, so the policy has no fold.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.games.dishonest_dice.scores import LADDER

Floats = NDArray[np.float64]

FILE = Path(__file__).with_name("policy.npz")
RULES = ("exact", "at_least")
HANDS = len(LADDER)
CALLS = HANDS + 1
CHALLENGE = NO_CALL = 0
HAND_ODDS = np.array([(1 if score.high == score.low else 2) / 36 for score in LADDER])
# By standing call and move: any better call, and a challenge once there is a call.
LEGAL = np.triu(np.ones((CALLS, CALLS), dtype=bool), 1)
LEGAL[1:, CHALLENGE] = True


def honesty(rule: str) -> Floats:
    """By call and hand: 1 where that call is honest under this `honest` rule."""
    calls, hands = np.ogrid[:CALLS, 1:CALLS]
    return np.asarray(hands == calls if rule == "exact" else hands >= calls, dtype=float)


@cache
def weights(rule: str) -> NDArray[np.uint8]:
    """The weights, by players still in less two, the call before, the standing call, hand and move."""
    with np.load(FILE) as tables:
        return np.asarray(tables[rule])


def table(rule: str, players: int) -> NDArray[np.uint8]:
    """The weights for this many players still in. The largest that was trained serves all above it."""
    tables = weights(rule)
    return np.asarray(tables[min(players - 2, len(tables) - 1)])


def shares(amounts: NDArray[np.generic]) -> Floats:
    """Weights as shares of their last axis. A row of zeros stays zero."""
    floats = amounts.astype(float)
    return np.asarray(floats / np.maximum(floats.sum(axis=-1, keepdims=True), 1e-300))
