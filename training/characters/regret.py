"""Regret matching, for every situation of one size of table at once."""

import numpy as np

from companion.characters.policy import CALLS, HANDS, LEGAL, Floats, shares

ANY_MOVE = np.broadcast_to(shares(LEGAL)[None, :, None, :], (CALLS, CALLS, HANDS, CALLS))


class Learner:
    """Predictive regret matching+, whose average favours later steps by the square of their number.

    Arrays are by the call before, the standing call, hand and move.
    """

    def __init__(self) -> None:
        self.strategy: Floats = ANY_MOVE.copy()
        self._regret = np.zeros_like(self.strategy)
        self._total = np.zeros_like(self.strategy)
        self._steps = 0

    def learn(self, values: Floats) -> None:
        """Takes a step, given what each move is worth."""
        self._steps += 1
        self._total += self._steps**2 * self.strategy
        gain = (values - (values * self.strategy).sum(axis=-1, keepdims=True)) * (ANY_MOVE > 0)
        self._regret = np.maximum(self._regret + gain, 0)
        self.strategy = shares(np.maximum(self._regret + gain, 0) + 1e-30 * self.strategy + 1e-60 * ANY_MOVE)

    def average(self) -> Floats:
        return shares(self._total)
