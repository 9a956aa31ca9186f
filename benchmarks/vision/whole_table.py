"""Simulated whole tables, through the real camera service and models on a simulated clock.

    ./run bench whole_table [--nights 50] [--seed 0] [--reveals 20] [--contests 2]

A night has its own table top, light, dice and coins, and 2 to 8 seats under a Camera Module 3 or a 1080p
webcam. It begins with a roll call. Arms reach across, neighbours peek, shake and drink, cups drift, and the
camera sways and rings. A third of the nights are dim. For each ten reveals there is one more in which
another's cup goes up. The film is made of sprites from the renderer that the models learnt from, and has no
perspective, turn or smear.

Processor time leaves out the filming, and is set beside that of reading whole each frame that was taken.
"""

import argparse
import contextlib
import statistics
import time

import cv2

from benchmarks.vision.table.night import Night, Tally
from companion.vision.reader.shared import Read, load_reader

SEATS = (6, 4, 8, 6, 2, 5, 6, 7, 3, 6)
_IDLE_SECONDS = 10


def play(
    seeds: range, reveals: int, contests: int, read: Read, idle: float = 0
) -> tuple[Tally, float, float]:
    """The tally, and the processor time: against whole readings in reveals, and as a share when idle."""
    tally, spent, frames, idled, idle_spent = Tally(), 0.0, 0, 0.0, 0.0
    for seed in seeds:
        night = Night(seed, seats := SEATS[seed % len(SEATS)], read, tally)
        with contextlib.closing(night.service):
            night.roll_call()
            spent, frames = spent - tally.product_time(), frames - tally.frames
            for number in range(reveals):
                night.reveal()
                if number % 10 == 0:
                    night.reveal(wrong_cup=True)
            spent, frames = spent + tally.product_time(), frames + tally.frames
            if idle and seats == 6:
                idle_spent -= tally.product_time()
                night.idle(idle)
                idle_spent, idled = idle_spent + tally.product_time(), idled + idle
            for _ in range(contests):
                night.contest()
    whole = frames * statistics.mean(tally.whole_readings or [0])
    return tally, spent / whole if whole else 0, idle_spent / idled if idled else 0


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name, default in (("nights", 50), ("seed", 0), ("reveals", 20), ("contests", 2)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    seeds = range(options.seed, options.seed + options.nights)
    tally, share, idle = play(seeds, options.reveals, options.contests, load_reader(), _IDLE_SECONDS)
    results, reveals, contests = tally.results, len(seeds) * options.reveals, len(seeds) * options.contests
    print(
        *tally.notes, "", *(f"{result:32} {number:5}" for result, number in sorted(results.items())), sep="\n"
    )
    print(f"Median wait after the press and the clear hand: {statistics.median(tally.waits or [0]):.2f} s")
    print(f"A reveal takes {share:.2f} of the processor time of reading every whole frame")
    print(f"Six people who fidget take {idle:.1%} of a core")
    print(f"Took {time.process_time():.0f} s of one core, {tally.filming:.0f} of them filming")
    if any(results[fault] for fault in ("wrong verdict", "a peek was told", "not noticed", "sure and wrong")):
        return "Somebody was wronged, or might have been."
    enough = results["settled"] >= 0.97 * reveals and results["counted"] >= 0.9 * contests
    return None if enough else "Under 97% of the reveals were settled, or under 90% of the contests counted."


if __name__ == "__main__":
    raise SystemExit(main())
