"""Finds a strategy for one size of table by counterfactual regret minimisation in self-play.

A player heeds their hand, the standing call and the call before it, which folds two million sequences of
calls into 232 situations. Each step sweeps them all, forwards for what each seat is likely to hold and
backwards for what each move is worth, so nothing is sampled. Within a situation the seats' hands are taken
as independent.

A challenge puts one player out. What the others then stand to win comes from the table that is one smaller,
by their seat and the hand that they keep. Seats count from whoever is to move, so the last made the call.

With two players the result is an equilibrium. With more, an equilibrium guarantees nothing, and ours won
less than its share among players who never lie. So there, some of the others' moves are those of a plain
player.
"""

import numpy as np

from companion.characters.policy import CALLS, CHALLENGE, HAND_ODDS, HANDS, NO_CALL, Floats, honesty, shares
from training.characters.regret import ANY_MOVE, Learner

SLIPS = 0.01  # of random moves, so that every situation is met and gets an answer
PLAIN_SHARE = 0.75  # of the others' moves
PLAIN_BLUFFS = 0.15  # of the times that the truth will not do
BLIND = 0.1  # of a plain player's moves: the least raise, whatever the dice
LAST_ONE_IN = np.ones((1, HANDS))


def solve(rule: str, smaller: Floats, steps: int) -> tuple[Floats, Floats]:
    """The strategy, and the odds of winning by seat and hand, given those odds at a table of one fewer."""
    learner, honest, players = Learner(), honesty(rule), len(smaller) + 1
    plain = PLAIN_SHARE if players > 2 else 0
    fixed = plain * _plain_play() + SLIPS * ANY_MOVE

    def sweep(strategy: Floats) -> tuple[Floats, Floats]:
        others = fixed + (1 - plain - SLIPS) * strategy
        return _sweep_back(strategy, others, shares(_held(others, players)), honest, smaller)

    for _ in range(steps):
        learner.learn(sweep(learner.strategy)[0])
    return learner.average(), sweep(learner.average())[1]


def _plain_play() -> Floats:
    """By standing call, hand and move: the truth if it will do, and else mostly a challenge."""
    standing, held, move = np.ogrid[:CALLS, 1:CALLS, :CALLS]
    bluffs = shares((move > standing) * 0.7 ** (move - standing))
    cornered = shares(PLAIN_BLUFFS * bluffs + (1 - PLAIN_BLUFFS) * (move == CHALLENGE))
    blind = move == (standing + 1) % CALLS
    return np.asarray(BLIND * blind + (1 - BLIND) * np.where(held > standing, move == held, cornered))


def _held(strategy: Floats, players: int) -> Floats:
    """By situation, seat and hand: the odds that play gets there with that hand in that seat."""
    held = np.zeros((CALLS, CALLS, players, HANDS))
    held[NO_CALL, NO_CALL] = HAND_ODDS
    for standing in range(CALLS - 1):
        here, calls = held[: max(standing, 1), standing], slice(standing + 1, None)
        moves = strategy[: len(here), standing, :, calls]
        seen = np.einsum("bh,bhm->bm", shares(here[:, 0]), moves)
        held[standing, calls, :-1] = np.tensordot(seen, here[:, 1:], (0, 0))
        held[standing, calls, -1] = np.einsum("bh,bhm->mh", here[:, 0], moves)
    return held


def _sweep_back(
    strategy: Floats, others: Floats, beliefs: Floats, honest: Floats, smaller: Floats
) -> tuple[Floats, Floats]:
    """What each move is worth to its maker, and the odds of winning from the opening, by seat and hand."""
    wins, values = np.zeros_like(beliefs), np.zeros_like(strategy)
    for standing in reversed(range(CALLS)):
        here = slice(max(standing, 1)), standing
        moves, belief = strategy[here], beliefs[here]
        seen = np.einsum("bh,bhm->bm", belief[:, 0], others[here])
        challenged = _after_challenge(belief[:, -1] @ honest[standing], honest[standing], smaller)
        called = np.roll(wins[standing], 1, axis=1)  # by call, today's seat and hand
        values[here] = called[:, 0].T
        values[here][..., CHALLENGE] = challenged[:, 0]
        wins[here] = np.tensordot(seen[:, 1:], called[1:], 1) + seen[:, CHALLENGE, None, None] * challenged
        wins[here][:, 0] = (moves * values[here]).sum(axis=-1)
    return values, wins[NO_CALL, NO_CALL]


def _after_challenge(believed: Floats, honest: Floats, smaller: Floats) -> Floats:
    """The odds of winning by situation, seat and hand. Only the caller knows whether the call is honest."""
    out = np.zeros((1, HANDS))
    if_honest, if_lie = np.vstack([out, smaller]), np.vstack([smaller, out])
    wins: Floats = if_lie + believed[:, None, None] * (if_honest - if_lie)
    wins[:, -1] = honest * (smaller[-1] @ HAND_ODDS)  # an honest caller shakes again
    return wins
