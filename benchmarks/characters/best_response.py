"""The most that anyone can win against `cardsharp` with two players: an exact best response.

    python -m benchmarks.characters.best_response

The opponent knows the shipped policy and remembers every call. Every rising sequence of calls that the policy
can be led into is valued, for each of the 21 hands on both sides. Nothing is sampled. Folding loses for
certain, so it is left out.
"""

import numpy as np
from numpy.typing import NDArray

from companion.characters import policy
from companion.characters.policy import CALLS, CHALLENGE, HAND_ODDS, NO_CALL, Floats


def best_response(strategy: Floats, rule: str) -> tuple[float, float]:
    """The best opponent's share of the rounds that they open, and of those that the strategy opens."""
    honest, start = policy.honesty(rule), HAND_ODDS[None]
    opening = _opponent_moves(strategy, honest, np.array([NO_CALL]), start)
    answering = _strategy_moves(strategy, honest, np.array([NO_CALL]), np.array([NO_CALL]), start)
    return float(opening[0] @ HAND_ODDS), float(answering[0] @ HAND_ODDS)


def _opponent_moves(strategy: Floats, honest: Floats, standing: NDArray[np.intp], reach: Floats) -> Floats:
    """For each sequence of calls, and each of the opponent's hands, the odds of getting there and winning.

    A row of `reach` has the odds that the strategy holds each hand and has played that sequence.
    """
    caught = (reach * (1 - honest[standing])).sum(axis=1) * (standing != NO_CALL)
    best = np.repeat(caught[:, None], reach.shape[1], axis=1)
    rows, calls = np.nonzero(np.arange(CALLS) > standing[:, None])
    if len(rows):
        np.maximum.at(best, rows, _strategy_moves(strategy, honest, standing[rows], calls, reach[rows]))
    return best


def _strategy_moves(
    strategy: Floats, honest: Floats, before: NDArray[np.intp], standing: NDArray[np.intp], reach: Floats
) -> Floats:
    """The same, for sequences after which the strategy moves."""
    challenged = (reach * strategy[before, standing, :, CHALLENGE]).sum(axis=1)
    value: Floats = challenged[:, None] * honest[standing]
    for call in range(standing.min() + 1, CALLS):
        rows = np.flatnonzero(standing < call)
        onward = reach[rows] * strategy[before[rows], standing[rows], :, call]
        played = onward.any(axis=1)
        if played.any():
            calls = np.full(played.sum(), call)
            value[rows[played]] += _opponent_moves(strategy, honest, calls, onward[played])
    return value


def main() -> None:
    for rule in policy.RULES:
        opening, answering = best_response(policy.shares(policy.table(rule, 2)), rule)
        print(
            f"honest = {rule}: the best opponent wins {(opening + answering) / 2:.2%} of rounds "
            f"({opening:.2%} when opening, {answering:.2%} when not)"
        )


if __name__ == "__main__":
    main()
