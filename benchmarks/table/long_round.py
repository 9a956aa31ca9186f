"""What a move costs at the 5,000th of a round, beside the first few hundred, through the real writer."""

import statistics
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness.bare import BareTable

START = {
    "do": "start",
    "game": "twelve_coins",
    "players": ["Ada", "Bram"],
    "wager": {"amount": 12, "unit": "gp"},
}
LONG, TIMED = 5000, 300


def cost_of_a_move(table: BareTable) -> float:
    """In seconds of the processor, so that neither the disk nor other work counts."""
    began = time.process_time()
    table.play({"do": "look"})
    return time.process_time() - began


def main() -> None:
    with (
        TemporaryDirectory() as one,
        TemporaryDirectory() as other,
        closing(BareTable(Path(one))) as short,
        closing(BareTable(Path(other))) as long,
    ):
        short.play(START)
        long.play(START)
        for _ in range(LONG):
            long.play({"do": "look"})
        costs = [(cost_of_a_move(short), cost_of_a_move(long)) for _ in range(TIMED)]
    early, late = map(statistics.median, zip(*costs, strict=True))
    print(f"{early * 1000:.2f} ms at first, {late * 1000:.2f} ms after {LONG:,} moves: × {late / early:.2f}")


if __name__ == "__main__":
    main()
