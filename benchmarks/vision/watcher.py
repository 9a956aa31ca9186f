"""What the running service costs on a still table, and how soon it judges dice that are at rest.

    python -m benchmarks.vision.watcher

The camera hands over ready-made noisy frames, so that a driver's own work is left out of the figures.
"""

import contextlib
import queue
import statistics
import time
from random import Random

import cv2
import numpy as np

from companion.table.sensors import Observation, Question
from companion.vision.camera.protocol import Camera, Frame
from companion.vision.camera.service import Aim, CameraService
from companion.vision.reading import Picture
from hardware.cameras.demo import DemoCamera

SIZES = {"0.6 MP": (960, 600), "3 MP": (2304, 1296), "12 MP": (4608, 2592)}
STILL_SECONDS, ROUNDS = 10, 10
EXPOSURE = 0.05  # seconds that a capture waits for its frame, as on a Pi camera


class NoisyCamera(Camera):
    name = "a noisy camera"

    def __init__(self, size: tuple[int, int], scene: Picture) -> None:
        self._size, self._taken = size, 0
        shape = (size[1] + 50, size[0], 3)
        self._grain = np.random.default_rng(0).integers(0, 9, shape, np.uint8)
        self.show(scene)

    def show(self, scene: Picture) -> None:
        large = cv2.resize(scene, self._size)
        self._shots = [cv2.add(large, self._grain[row:][: len(large)]) for row in (0, 17, 41)]

    def capture(self) -> Frame:
        asked_at = time.monotonic()
        time.sleep(EXPOSURE)
        self._taken += 1
        return Frame(self._shots[self._taken % 3][:], asked_at)


def _press_to_verdict(service: CameraService, camera: NoisyCamera, table: DemoCamera) -> float:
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
    service.watch(Question(pressed_at, called_at), observations.put)
    observation = observations.get(timeout=10)
    took = time.monotonic() - pressed_at
    service.settled()
    if not observation.sure or sorted(observation.values) != sorted(table.peek()):
        raise SystemExit(f"No right verdict on {table.peek()}: {observation}")
    return took * 1000


def _measure(name: str, size: tuple[int, int]) -> None:
    table = DemoCamera(Random(1))
    camera = NoisyCamera(size, table.picture())
    with contextlib.closing(CameraService(lambda: camera, print, Aim())) as service:
        service.start()
        waits = [_press_to_verdict(service, camera, table) for _ in range(ROUNDS)]
        before = time.process_time()
        time.sleep(STILL_SECONDS)
        share = (time.process_time() - before) / STILL_SECONDS
    print(f"{name:>7}: a still table takes {share:.1%} of a core;", end=" ")
    print(f"press to verdict, median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms")


def main() -> None:
    cv2.setNumThreads(1)
    for name, size in SIZES.items():
        _measure(name, size)


if __name__ == "__main__":
    main()
