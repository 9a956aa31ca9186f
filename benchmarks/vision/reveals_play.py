"""Puts one challenge to the real camera service as the table does, and sums up how it answered."""

import contextlib
import statistics
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from benchmarks.vision.reveals_clock import SimulatedClock
from companion.sensors import Observation, Question
from companion.vision.camera.protocol import Aim, Camera
from companion.vision.camera.service import CameraService
from companion.vision.reader.shared import Read
from companion.vision.reading import Picture, Reading
from companion.vision.watching.watcher import DICE

LAST_SETTLED_AT = 0.7  # when the challenge before this one was settled
PATIENCE = 6.0  # seconds after the press at which the table gives up and keys the dice
READING_TAKES = (0.02, 0.2)  # seconds of film: like a desktop, and a guess at a Pi 4
UNKEYED = 5.0  # seconds before the press at which the table takes the dice to be hidden, with no call keyed
_ENOUGH = 0.95


@dataclass(frozen=True)
class RevealCase:
    """A challenge and its right `answer`, which is None if the pair is never there to be judged."""

    name: str
    plot: str
    question: Question
    answer: tuple[int, ...] | None
    lifted_at: float
    reading_takes: float
    aim: Aim = field(default_factory=Aim)
    owner: str | None = None  # whose place the pair lies at

    def is_verdict(self, observation: Observation) -> bool:
        """A sure pair at another's place is none: the table asks about it."""
        return observation.sure and self.question.person in (None, observation.person or self.question.person)


@dataclass(frozen=True)
class RevealOutcome:
    """All that the camera told, and when."""

    case: RevealCase
    told: list[tuple[float, Observation]]

    @property
    def result(self) -> str:
        at, last = self.told[-1]
        if not self.case.is_verdict(last):
            return "asks"
        right = (last.values, last.person) == (self.case.answer, self.case.owner) and at > self.case.lifted_at
        return "right" if right else "wrong"

    @property
    def wait(self) -> float:
        """Seconds from the later of the press and the lift."""
        return self.told[-1][0] - max(self.case.question.asked_at, self.case.lifted_at)

    @property
    def silence(self) -> float:
        """Seconds from the press until the box said anything."""
        return self.told[0][0] - self.case.question.asked_at


def play(case: RevealCase, open_camera: Callable[[SimulatedClock], Camera], read: Read) -> RevealOutcome:
    clock, outcome, sure = SimulatedClock(), RevealOutcome(case, []), threading.Event()

    def read_slowly(picture: Picture) -> Reading:
        clock.sleep(case.reading_takes)
        return read(picture)

    def tell(observation: Observation) -> None:
        outcome.told.append((clock.now(), observation))
        if case.is_verdict(observation):
            sure.set()

    service = CameraService(lambda: open_camera(clock), lambda *_: None, case.aim, lambda: read_slowly, clock)
    with contextlib.closing(service):
        service.start()
        clock.sleep(LAST_SETTLED_AT)
        service.settled(DICE)
        clock.sleep(case.question.asked_at - clock.now())
        service.ask(DICE, case.question, tell)
        clock.wait(sure, PATIENCE)
    return outcome


def report(outcomes: list[RevealOutcome]) -> str | None:
    """Print the figures, and return why they fall short, if they do."""
    for outcome in outcomes:
        if outcome.result == "wrong" or (outcome.result == "asks" and outcome.case.answer):
            print(
                f"{outcome.result}: {outcome.case.name}, {outcome.case.plot}. {outcome.told[-1][1].trouble}"
            )
    for plot in dict.fromkeys(outcome.case.plot for outcome in outcomes):
        results = Counter(outcome.result for outcome in outcomes if outcome.case.plot == plot)
        print(f"{plot:44} {results['right']:5} right {results['asks']:5} ask {results['wrong']:5} wrong")
    shown = [outcome for outcome in outcomes if outcome.case.answer]
    waits = [outcome.wait for outcome in shown if outcome.result == "right"]
    guessed = sum(o.result == "asks" and o.told[-1][1].values == o.case.answer for o in shown)
    wrong = sum(outcome.result == "wrong" for outcome in outcomes)
    print(f"\nSettled with no key press: {len(waits)} of {len(shown)}, and {guessed} more guessed right")
    print(f"Wrong verdicts: {wrong} of {len(outcomes)}")
    if waits:
        print(f"Median wait after the press and the lift: {statistics.median(waits):.2f} s")
    print(f"Longest silence after a press: {max(outcome.silence for outcome in outcomes):.2f} s")
    print(f"Took {time.process_time():.0f} s of one core")
    if wrong:
        return "There was a wrong verdict."
    return f"Under {_ENOUGH:.0%} were settled." if len(waits) < _ENOUGH * len(shown) else None
