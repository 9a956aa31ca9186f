"""How often `cardsharp` wins at tables of four and six, where every other seat plays one plain strategy.

    python -m benchmarks.characters.tables

This is a simulation of whole rounds under the default house rules, and under `honest = at_least`: dice stay
under their cups until they are lifted, and the opener rotates. The policy is trained among players who are
partly plain, as "never lies", "lies when it must" and "least raise" are, in a mix that was chosen with
these strategies in view. So this shows that it beats such players, and not how it does against unforeseen
ones.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from companion.characters import policy
from companion.characters.policy import CALLS, CHALLENGE, HAND_ODDS, HANDS, LEGAL, NO_CALL, Floats

ROUNDS = 20_000
Numbers = NDArray[np.intp]


def plain_strategies() -> dict[str, Floats]:
    """Each as the odds of a move, by the standing call and the hand."""
    standing, held = np.ogrid[:CALLS, 1:CALLS]
    one = np.eye(CALLS)
    least = one[(standing + 1) % CALLS + 0 * held]  # after 66, that is the challenge
    truth, doubt, can_beat = one[held + 0 * standing], one[CHALLENGE], (held > standing)[..., None]
    likely_lie = (np.cumsum(HAND_ODDS[::-1])[::-1][np.maximum(standing - 1, 0)] < 1 / 3)[..., None]
    anything = np.repeat(policy.shares(LEGAL)[:, None], HANDS, axis=1)
    return {
        "never lies": np.where(can_beat, truth, doubt),
        "lies when it must": np.where(can_beat, truth, least),
        "lies or doubts, by a coin": np.where(can_beat, truth, (least + doubt) / 2),
        "doubts high calls": np.where(can_beat, truth, np.where(likely_lie, doubt, least)),
        "always doubts": np.where((standing > 0)[..., None], doubt, truth),
        "least raise": least,
        "random": anything,
    }


def winners(seats: Sequence[Floats], rule: str, rounds: int, random: np.random.Generator) -> Numbers:
    """Who wins each round. A seat's strategy is by players in less two, the two last calls, hand and move."""
    honest = policy.honesty(rule).astype(bool)
    hands = random.choice(HANDS, (rounds, len(seats)), p=HAND_ODDS)
    playing = np.ones(hands.shape, dtype=bool)
    turn = np.arange(rounds) % len(seats)
    caller, before, standing = np.zeros((3, rounds), dtype=np.intp)
    while len(live := np.flatnonzero(playing.sum(axis=1) > 1)):
        odds = np.zeros((len(live), CALLS))
        for seat, strategy in enumerate(seats):
            its = live[turn[live] == seat]
            size = np.minimum(playing[its].sum(axis=1) - 2, len(strategy) - 1)
            odds[turn[live] == seat] = strategy[size, before[its], standing[its], hands[its, seat]]
        moves = (odds.cumsum(axis=1) > random.random((len(live), 1)) * odds.sum(axis=1)[:, None]).argmax(
            axis=1
        )
        called, lifted = live[moves != CHALLENGE], live[moves == CHALLENGE]
        before[called], standing[called] = standing[called], moves[moves != CHALLENGE]
        caller[called] = turn[called]
        true = honest[standing[lifted], hands[lifted, caller[lifted]]]
        turn[lifted] = np.where(true, turn[lifted], caller[lifted])  # the loser, whose neighbour opens
        playing[lifted, turn[lifted]] = False
        hands[lifted, caller[lifted]] = random.choice(HANDS, len(lifted), p=HAND_ODDS)
        before[lifted] = standing[lifted] = NO_CALL
        turn[live] = _next_in(playing[live], turn[live])
    return np.asarray(playing.argmax(axis=1))


def _next_in(playing: NDArray[np.bool_], turn: Numbers) -> Numbers:
    clockwise = (turn[:, None] + 1 + np.arange(playing.shape[1])) % playing.shape[1]
    return np.asarray(
        clockwise[np.arange(len(turn)), np.take_along_axis(playing, clockwise, 1).argmax(axis=1)]
    )


def share(rule: str, players: int, plain: Floats, rounds: int) -> float:
    """The share of rounds that `cardsharp` wins among players of this plain strategy."""
    others = np.broadcast_to(plain, (1, CALLS, *plain.shape))
    seats = [policy.weights(rule).astype(float), *[others] * (players - 1)]
    return float(np.mean(winners(seats, rule, rounds, np.random.default_rng(0)) == 0))


def main() -> None:
    print(f"{ROUNDS:,} simulated rounds each: ±{2 * (0.25 / ROUNDS) ** 0.5:.1%} at most, 19 times in 20")
    for rule in policy.RULES:
        for players in (4, 6):
            print(f"honest = {rule}, {players} players, where a fair share is {1 / players:.1%}")
            for name, plain in plain_strategies().items():
                print(f"  {share(rule, players, plain, ROUNDS):.1%} against {name}")


if __name__ == "__main__":
    main()
