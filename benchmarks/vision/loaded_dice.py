"""Simulates the loaded-dice test, looking after each throw: `./run bench loaded_dice`."""

import argparse
import statistics
from random import Random

from companion.vision.fairness.loaded import FaceTally, Suspicion

FAIR, SIX_A_THIRD = (1, 1, 1, 1, 1, 1), (2, 2, 2, 2, 2, 5)


def first_verdicts(weights: tuple[int, ...], throws: int, chance: Random) -> dict[Suspicion, int]:
    """The throw at which each verdict first showed. A suspicious host rolls on past "no sign of it"."""
    tally, first = FaceTally(), dict[Suspicion, int]()
    for face in chance.choices(range(1, 7), weights, k=throws):
        tally = tally.add([face])
        first.setdefault(tally.verdict, tally.rolls)
        if tally.accused:
            break
    return first


def _summary(runs: list[dict[Suspicion, int]], verdict: Suspicion) -> str:
    throws = [run[verdict] for run in runs if verdict in run]
    share = f'"{verdict}" {len(throws)} ({len(throws) / len(runs):.2%})'
    if len(throws) < len(runs) / 2:
        return share
    tenths = statistics.quantiles(throws, n=10)
    return f"{share}: half by throw {tenths[4]:.0f}, nine in ten by {tenths[8]:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dice", type=int, default=2000)
    parser.add_argument("--throws", type=int, default=500)
    options, chance = parser.parse_args(), Random(1)
    for name, weights in {
        "fair dice": FAIR,
        "dice that land on six a third of the time": SIX_A_THIRD,
    }.items():
        runs = [first_verdicts(weights, options.throws, chance) for _ in range(options.dice)]
        print(f"{options.dice} {name}, up to {options.throws} throws each:")
        for verdict in (Suspicion.LOADED, Suspicion.NO_SIGN):
            print(" ", _summary(runs, verdict))


if __name__ == "__main__":
    main()
