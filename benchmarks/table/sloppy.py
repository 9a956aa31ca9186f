"""Whom the box wrongs at a sloppy table, and how often it asks at a tidy one. This is a simulation.

The arbiter, the rules and the store are real. The players miss calls, or make them late, twice, unclearly or
on two devices; press astray and twice; lift early, late and wrongly; undo; and restart the box. They answer
its questions truthfully, and heed nothing else that it says. The camera reads without error, and knows the
places at half of the tables.
"""

import argparse
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.table.sloppy_coins import CoinPlayers
from benchmarks.table.sloppy_dice import WRONGED, DicePlayers
from benchmarks.table.stage import Stage

SLOPPY, TIDY = 0.15, 0.0


def simulate(seed: int, sloppiness: float, challenges: int, contests: int) -> Counter[str]:
    with TemporaryDirectory() as folder:
        stage, random = Stage(Path(folder)), Random(seed)
        with closing(stage.store.db):
            coins, dice = CoinPlayers(stage, random, sloppiness), DicePlayers(stage, random, sloppiness)
            for _ in range(contests):
                coins.contest()
            while dice.tally["challenges"] < challenges:
                dice.challenge()
    return dice.tally + coins.tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--seed", type=int, default=3000, help="the rules were worked out on seeds up to 2000"
    )
    parser.add_argument("--challenges", type=int, default=10_000)
    parser.add_argument("--contests", type=int, default=2_000)
    args = parser.parse_args()
    sloppy = simulate(args.seed, SLOPPY, args.challenges, args.contests)
    tidy = simulate(args.seed, TIDY, args.challenges // 10, args.contests // 10)
    for title, tally in (("A sloppy table", sloppy), ("A tidy table", tidy)):
        print(title, *(f"  {count:6,} {what}" for what, count in ({WRONGED: 0} | tally).items()), sep="\n")
    if sloppy[WRONGED] or tidy[WRONGED]:
        raise SystemExit("Someone was wronged.")


if __name__ == "__main__":
    main()
