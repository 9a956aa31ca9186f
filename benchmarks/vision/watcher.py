"""What the running service costs while only the camera trembles, and how soon it judges dice at rest.

    ./run bench watcher

The camera hands over parts of ready-made frames, so that a driver's own work is left out of the figures.
It fails at 5% of a core, or at a median of 100 ms.
"""

import contextlib
import queue
import statistics
import sys
import time
from random import Random

import cv2
import numpy as np

from companion.sensors import Observation, Question
from companion.vision.camera.protocol import Camera, Frame
from companion.vision.camera.service import Aim, CameraService
from companion.vision.reading import Picture
from companion.vision.watching.watcher import DICE
from hardware.cameras.demo import DemoCamera
from hardware.cameras.demo_wobble import Wobble

SIZES = {"0.6 MP": (960, 600), "3 MP": (2304, 1296), "12 MP": (4608, 2592)}
STILL_SECONDS, ROUNDS = 10, 10
EXPOSURE = 0.05  # seconds that a capture waits for its frame, as on a Pi camera
_TURNS = (-0.3, 0, 0.3)  # degrees
_MOST_SHARE, _MOST_MS = 0.05, 100


class TremblingCamera(Camera):
    """Sways as far as a verdict must come through, with a little turn and the sensor's noise."""

    name = "a trembling camera"

    def __init__(self, size: tuple[int, int], scene: Picture) -> None:
        self._size, self._taken, self._wobble = size, 0, Wobble(Random(0))
        self._margin = size[0] // 100
        self._canvas = size[0] + 2 * self._margin, size[1] + 2 * self._margin
        self._grain = np.random.default_rng(0).integers(
            0, 9, (self._canvas[1] + 50, self._canvas[0], 3), np.uint8
        )
        self.show(scene)

    def show(self, scene: Picture) -> None:
        (height, width), shots = scene.shape[:2], []
        for row, degrees in zip((0, 17, 41), _TURNS, strict=True):
            turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
            turned = cv2.warpAffine(scene, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
            shots.append(cv2.add(cv2.resize(turned, self._canvas), self._grain[row:][: self._canvas[1]]))
        self._shots = shots

    def capture(self) -> Frame:
        asked_at = time.monotonic()
        time.sleep(EXPOSURE)
        self._taken += 1
        (width, height), shift = self._size, self._wobble.shift(asked_at, self._size[0])
        left, top = self._margin + round(shift.real), self._margin + round(shift.imag)
        return Frame(self._shots[self._taken % 3][top : top + height, left : left + width], asked_at)


def _press_to_verdict(service: CameraService, camera: TremblingCamera, table: DemoCamera) -> float:
    observations: queue.Queue[Observation] = queue.Queue()
    table.shake()
    camera.show(table.picture())
    time.sleep(1.6)
    called_at = time.monotonic()
    time.sleep(0.3)
    table.lift()
    camera.show(table.picture())
    time.sleep(Random(called_at).uniform(1.2, 1.4))
    pressed_at = time.monotonic()
    service.ask(DICE, Question(pressed_at, called_at), observations.put)
    observation = observations.get(timeout=10)
    took = time.monotonic() - pressed_at
    service.settled(DICE)
    if not observation.sure or sorted(observation.values) != sorted(table.peek()):
        raise SystemExit(f"No right verdict on {table.peek()}: {observation}")
    return took * 1000


def _measure(name: str, size: tuple[int, int]) -> bool:
    """Print the figures, and say whether they are good enough."""
    table = DemoCamera(Random(1))
    camera = TremblingCamera(size, table.picture())
    with contextlib.closing(CameraService(lambda: camera, print, Aim())) as service:
        service.start()
        waits = [_press_to_verdict(service, camera, table) for _ in range(ROUNDS)]
        before = time.process_time()
        time.sleep(STILL_SECONDS)
        share = (time.process_time() - before) / STILL_SECONDS
    print(f"{name:>7}: a trembling table takes {share:.1%} of a core;", end=" ")
    print(f"press to verdict, median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms")
    return share < _MOST_SHARE and statistics.median(waits) < _MOST_MS


def main() -> str | None:
    cv2.setNumThreads(1)
    good = [_measure(name, size) for name, size in SIZES.items()]
    return None if all(good) else "That is too dear or too slow."


if __name__ == "__main__":
    sys.exit(main())
