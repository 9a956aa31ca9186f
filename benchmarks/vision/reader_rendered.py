"""How the reader does on seeded renders of hard dice, hard light and clutter, kind by kind."""

import argparse
import sys
from pathlib import Path

from benchmarks.vision.reader_tally import OutcomeTable, add_pass_marks
from companion.vision.reader import MODELS, Reader
from training.render.chance import Chance
from training.render.trials import TRIALS, trial


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=50, help="pictures of each kind")
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--models", type=Path, default=MODELS)
    add_pass_marks(parser)
    options = parser.parse_args()
    reader, tally = Reader(options.models), OutcomeTable()
    for kind in TRIALS:
        for number in range(options.each):
            made = trial(kind, Chance(f"{options.seed} {kind} {number}"))
            tally.count(kind, made.faces, reader.read(made.picture))
    print(tally.table())
    return tally.failure(options)


if __name__ == "__main__":
    sys.exit(main())
