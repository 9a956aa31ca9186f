"""The counter's time for a 1920 × 1080 picture on one core, beside Hough circles' and the dice reader's."""

import argparse
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import cv2

from benchmarks.vision.counter_hough import hough_circles
from benchmarks.vision.reader_speed import HEIGHT, WIDTH, filled, milliseconds
from companion.vision.counter import MODELS, Counter
from companion.vision.reader import Reader
from companion.vision.reading import Picture
from hardware.cameras.demo_coins import tip_out
from hardware.cameras.demo_layout import prop
from training.render.chance import Chance
from training.render.trials import trial


def demo_spills() -> Iterator[Picture]:
    """From none to a hundred coins on the demo's table."""
    table = prop("table")
    for number in range(0, 101, 10):
        yield cv2.resize(tip_out(table, number, Random(number)), (WIDTH, HEIGHT))


def main(arguments: list[str] | None = None) -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="*", help="the demo's coins are used if none is given")
    parser.add_argument("--models", type=Path, default=MODELS)
    parser.add_argument("--most-ratio", type=float, help="fail if it takes more times the reader's time")
    options = parser.parse_args(arguments)
    cv2.setNumThreads(1)
    count, read, times = Counter(options.models).count, Reader().read, []
    for number, coins in enumerate(map(filled, options.photos) if options.photos else demo_spills()):
        dice = trial(
            "white", Chance(f"speed {number}"), (HEIGHT, WIDTH)
        ).picture  # coins would slow the reader
        times.append(
            (milliseconds(count, coins), milliseconds(hough_circles, coins), milliseconds(read, dice))
        )
    counter, hough, reader = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"OpenCV {cv2.__version__}, median of {len(times)} pictures")
    print(f"counter {counter:.1f} ms (slowest {max(times)[0]:.1f}), Hough circles {hough:.1f} ms")
    print(f"dice reader {reader:.1f} ms, on rendered dice")
    print(f"{counter / reader:.2f} times the reader's time, {counter / hough:.2f} times Hough circles'")
    if options.most_ratio is not None and counter / reader > options.most_ratio:
        return f"The counter took more than {options.most_ratio:g} times the dice reader's time."
    return None


if __name__ == "__main__":
    sys.exit(main())
