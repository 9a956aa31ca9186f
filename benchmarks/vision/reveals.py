"""Seeded reveals, filmed frame by frame and judged by the real watcher and reader.

    python -m benchmarks.vision.reveals [--count 1000] [--seed 0]

A tenth as many again have no pair to judge, so that any verdict in them is wrong.
"""

import argparse
import statistics
import time
from collections import Counter, defaultdict
from dataclasses import dataclass

import cv2

from benchmarks.vision.reveals_plots import JUDGED_AT, NO_VERDICT, PLOTS, Reveal
from companion.vision.camera.capture import URGENT_INTERVAL
from companion.vision.camera.protocol import Camera, Frame
from companion.vision.reader.shared import Read, load_reader
from companion.vision.tracking.challenge import Challenge
from companion.vision.tracking.scene import Glance
from companion.vision.tracking.sighting import Finding
from companion.vision.tracking.watcher import Watcher

PATIENCE = 6.0  # seconds after the press at which the table gives up and keys the dice
READING_TAKES = (0.02, 0.2)  # seconds of film: like a desktop, and like a Pi 4


@dataclass(frozen=True)
class Outcome:
    result: str  # right, wrong or asks
    seconds: float  # from the later of the press and the lift
    first_word: float  # seconds from the press until the box said anything
    finding: Finding


class _Run:
    """Does on the film's clock what the eye's two threads do."""

    def __init__(self, reveal: Reveal, read: Read) -> None:
        self.reveal, self._read, self.watcher = reveal, read, Watcher()
        self._reading_takes = reveal.chance.choice(READING_TAKES)
        self._in_hand: Glance | None = None

    def step(self, now: float, asked_at: float | None = None) -> None:
        if self._in_hand and now >= self._in_hand.at + self._reading_takes:
            self.watcher.learn(self._in_hand, self._read(self._in_hand.picture))
            self._in_hand = None
        if not self.reveal.frozen[0] <= now < self.reveal.frozen[1]:
            self.watcher.see(Frame(self.reveal.film.picture(now), now))
        if not self._in_hand and self.watcher.wants_reading(asked_at):
            self._in_hand = self.watcher.glance()

    def until_the_press(self) -> None:
        for number in range(int(self.reveal.pressed_at / Camera.interval) + 1):
            self.step(now := number * Camera.interval)
            if now <= JUDGED_AT < now + Camera.interval:
                self.watcher.judged(JUDGED_AT)


def play(reveal: Reveal, read: Read) -> Outcome:
    run, pressed_at = _Run(reveal, read), reveal.pressed_at
    run.until_the_press()
    challenge, first_word = Challenge(reveal.called_at, pressed_at, lambda _: None), PATIENCE
    for number in range(int(PATIENCE / URGENT_INTERVAL)):
        run.step(now := pressed_at + number * URGENT_INTERVAL, pressed_at)
        finding = run.watcher.find(reveal.called_at, pressed_at, now)
        if challenge.is_news(finding, now):
            first_word = min(first_word, now - pressed_at)
        if finding.trouble is None:
            right = finding.faces == reveal.answer and now > reveal.lifted_at
            return Outcome(
                "right" if right else "wrong", now - max(pressed_at, reveal.lifted_at), first_word, finding
            )
    return Outcome("asks", PATIENCE, first_word, finding)


def _play_all(plots: list[str], seeds: range, read: Read) -> list[Outcome]:
    by_plot: dict[str, list[Outcome]] = defaultdict(list)
    for seed in seeds:
        plot = plots[seed % len(plots)]
        by_plot[plot].append(outcome := play(Reveal(seed, plot), read))
        if outcome.result == "wrong":
            print(f"WRONG: seed {seed}, {plot}")
    for plot, outcomes in by_plot.items():
        results = Counter(outcome.result for outcome in outcomes)
        print(f"{plot:40} {results['right']:5} right {results['asks']:5} ask {results['wrong']:5} wrong")
    return [outcome for outcomes in by_plot.values() for outcome in outcomes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    read = load_reader()
    shown = _play_all(list(PLOTS), range(options.seed, options.seed + options.count), read)
    hidden = _play_all(list(NO_VERDICT), range(options.seed, options.seed + options.count // 10), read)
    waits = [outcome.seconds for outcome in shown if outcome.result == "right"]
    wrong = sum(outcome.result == "wrong" for outcome in shown + hidden)
    print(f"\nSettled with no key press: {len(waits)} of {len(shown)}")
    print(f"Wrong verdicts: {wrong} of {len(shown + hidden)}")
    print(f"Median wait after the press and the lift: {statistics.median(waits):.2f} s")
    print(f"Longest silence after a press: {max(outcome.first_word for outcome in shown + hidden):.2f} s")
    for trouble, count in Counter(o.finding.trouble for o in shown if o.result == "asks").most_common():
        print(f"{count:5} ask: {trouble}")
    print(f"Took {time.process_time():.0f} s of one core")
    raise SystemExit(wrong > 0)


if __name__ == "__main__":
    main()
