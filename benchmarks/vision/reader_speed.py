"""The reader's time for a whole 1920 × 1080 picture on one core, beside the classic recipe's."""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from companion.vision.reader import MODELS, Reader
from companion.vision.reading import Picture
from training.render.chance import Chance
from training.render.trials import trial

WIDTH, HEIGHT = 1920, 1080
PIP_REACH = 40  # pips this close, at 640 pixels, are taken for one die


class Classic:
    """The usual recipe: shrink to 640 pixels, median blur of 7, find blobs, and cluster them into dice."""

    def __init__(self) -> None:
        settings = cv2.SimpleBlobDetector.Params()
        settings.filterByInertia, settings.minInertiaRatio = True, 0.6
        self._detector = cv2.SimpleBlobDetector.create(settings)

    def read(self, picture: Picture) -> list[int]:
        small = cv2.resize(picture, (640, 360), interpolation=cv2.INTER_AREA)
        dice: list[list[complex]] = []
        for blob in self._detector.detect(cv2.cvtColor(cv2.medianBlur(small, 7), cv2.COLOR_BGR2GRAY)):
            pip = complex(*blob.pt)
            near = [die for die in dice if any(abs(pip - other) < PIP_REACH for other in die)]
            dice = [die for die in dice if die not in near] + [[pip, *(each for die in near for each in die)]]
        return [len(die) for die in dice]


def milliseconds(read: Callable[[Picture], object], picture: Picture) -> float:
    """Processor time, so that other programs count for little: the median of five."""
    times = []
    for _ in range(5):
        start = time.process_time()
        read(picture)
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def filled(path: Path) -> Picture:
    """A photo on its side if need be, scaled and cropped to fill the frame."""
    photo = cv2.imread(str(path))
    if photo is None:
        sys.exit(f"{path} is missing or is not a picture.")
    if photo.shape[0] > photo.shape[1]:
        photo = cv2.rotate(photo, cv2.ROTATE_90_CLOCKWISE)
    spare = max(0, photo.shape[0] - photo.shape[1] * HEIGHT // WIDTH) // 2
    return cv2.resize(photo[spare : photo.shape[0] - spare], (WIDTH, HEIGHT))


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="*", help="rendered tables are used if none is given")
    parser.add_argument("--models", type=Path, default=MODELS)
    parser.add_argument(
        "--most-ratio", type=float, help="fail if the reader takes more of the classic's time"
    )
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rendered = (trial("white", Chance(f"speed {number}"), (HEIGHT, WIDTH)).picture for number in range(20))
    reader, classic = Reader(options.models), Classic()
    pictures = map(filled, options.photos) if options.photos else rendered
    times = [(milliseconds(reader.read, each), milliseconds(classic.read, each)) for each in pictures]
    ours, theirs = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"OpenCV {cv2.__version__}, median of {len(times)} pictures")
    print(f"reader {ours:.1f} ms (slowest {max(times)[0]:.1f}), classic {theirs:.1f} ms")
    print(f"ratio {ours / theirs:.2f}")
    if options.most_ratio is not None and ours / theirs > options.most_ratio:
        return f"The reader took more than {options.most_ratio:g} of the classic recipe's time."
    return None


if __name__ == "__main__":
    sys.exit(main())
