"""Simulated reveals: seeded films, judged by the real camera service and reader on a simulated clock.

    ./run bench reveals [--count 600] [--seed 0] [--plot WORDS]

A tenth as many again have no pair to judge, so that any verdict in them is wrong.
It fails on a wrong verdict, or if under 95% are settled.
"""

import argparse

import cv2

from benchmarks.vision.reveals_clock import SimulatedClock
from benchmarks.vision.reveals_play import RevealOutcome, play, report
from benchmarks.vision.reveals_plots import NO_VERDICT, PLOTS, Script
from companion.vision.camera.protocol import Camera, Frame
from companion.vision.reader.shared import Read, load_reader

_EXPOSURE = 0.03  # seconds that a capture takes


class FilmCamera(Camera):
    """Shows a script's film. While it is frozen, a capture hangs."""

    name = "a simulated table"

    def __init__(self, script: Script, clock: SimulatedClock) -> None:
        self._script, self._clock = script, clock

    def capture(self) -> Frame:
        start, end = self._script.frozen
        if start <= self._clock.now() < end:
            self._clock.sleep(end - self._clock.now())
        at = self._clock.now()
        self._clock.sleep(_EXPOSURE)
        return Frame(self._script.film.picture(at), at)


def play_script(script: Script, read: Read) -> RevealOutcome:
    return play(script.case(), lambda clock: FilmCamera(script, clock), read)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=600)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--plot", default="", help="only the plots whose names hold these words")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    read, outcomes = load_reader(), []
    for plots, count in ((list(PLOTS), options.count), (list(NO_VERDICT), options.count // 10)):
        for seed in range(options.seed, options.seed + count):
            if options.plot in (plot := plots[seed % len(plots)]):
                outcomes.append(play_script(Script(seed, plot), read))
    raise SystemExit(report(outcomes))


if __name__ == "__main__":
    main()
