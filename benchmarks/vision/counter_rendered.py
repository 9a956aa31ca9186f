"""How the counter does on seeded renders of every kind of piece, among other things, heaped and stacked."""

import argparse
import sys

from benchmarks.vision.counter_hough import hough_circles
from benchmarks.vision.counter_tally import CountTally, add_options
from companion.vision.counter import Counter
from training.coins.sources import drawn_sources
from training.coins.trials import SPILLS, coin_trial
from training.render.chance import Chance


def main(arguments: list[str] | None = None) -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=30, help="pictures of each kind")
    parser.add_argument("--seed", default="benchmark")
    add_options(parser)
    options = parser.parse_args(arguments)
    counter, tally = Counter(options.models), CountTally()
    sources = drawn_sources(Chance(options.seed), 2 * options.each)
    for kind in SPILLS:
        for each in range(options.each):
            picture, number = coin_trial(kind, sources, Chance(f"{options.seed} {kind} {each}"))
            tally.add(kind, number, counter.count(picture), hough_circles(picture))
    print(tally.table())
    return tally.failure(options)


if __name__ == "__main__":
    sys.exit(main())
