"""The one question that is out with a sensor, and the answer that is kept after it is settled.

A look can begin before the game waits for it: people lift the cup first, and say whose it was afterwards.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from companion.cues import Clock
from companion.games.core.waits import Observe
from companion.games.messages import Command
from companion.sensors import Observation, Question, Sensor

Deliver = Callable[[int, Observation], None]

AROUND_THE_PRESS = 5.0  # with unkeyed calls, the cup may have gone up this long before the press
AFTER_THE_PRESS = 12.0  # what comes into view later than this is not what the press was about
HELD_SECONDS = 120.0
MOST_MOVES_WHILE_HELD = 1  # the call that is keyed late


@dataclass(frozen=True)
class Answer:
    """Values that settle an `Observe`. `by` is what gave them: "camera", "photo", "guess" or "keys"."""

    values: tuple[int, ...]
    by: str
    observation: Observation | None = None


@dataclass
class PendingObservation:
    """One question to a sensor. An observation that comes back with another `number` is ignored."""

    number: int
    kind: str
    question: Question
    early: bool = False  # the game does not wait for it yet
    then: Command | None = None  # for an early look: what to play once something is seen
    looking: bool = False
    awaits_press: bool = False  # so the sensor looks on after a sure observation, which may yet change
    moves: int = 0  # made since an early look began
    seen: Observation | None = None
    by: str = "camera"
    guess: tuple[int, ...] = ()
    guessed_at: float = 0.0
    fallback: tuple[int, ...] = ()  # the guess while the sensor has none


@dataclass(frozen=True)
class _Kept:
    kind: str
    identity: Hashable
    answer: Answer
    at: float
    taken_back: bool = False
    moves: int = 0


class Observations:
    """`deliver` hands a numbered observation to the writer, from a sensor's thread."""

    def __init__(self, clock: Clock, sensors: Mapping[str, Sensor], deliver: Deliver) -> None:
        self.sensors = sensors
        self.pending: PendingObservation | None = None
        self._clock, self._deliver = clock, deliver
        self._kept: _Kept | None = None
        self._numbers = 0

    @property
    def early(self) -> PendingObservation | None:
        return self.pending if self.pending and self.pending.early else None

    @property
    def due(self) -> float | None:
        """When an early look stops looking, or is dropped."""
        if (early := self.early) is None:
            return None
        return early.question.asked_at + (AFTER_THE_PRESS if early.looking or early.then else HELD_SECONDS)

    def look_early(self, kind: str, question: Question, then: Command | None = None) -> None:
        """The first press fixes the moment, so a second one soon after it changes nothing."""
        early = self.early
        if early and early.kind == kind and question.asked_at < early.question.asked_at + AFTER_THE_PRESS:
            early.then = then and early.then
        else:
            self._open(kind, question, early=True).then = then
            self._look()

    def begin(self, wait: Observe, question: Question) -> Answer | None:
        """The game now waits. Returns the answer if one is held, and otherwise asks the sensor."""
        early, kept = self.early, self._kept_for(wait)
        if early and early.kind != wait.kind:
            early = None
        pending = self._open(
            wait.kind, replace(early.question, person=question.person) if early else question
        )
        pending.awaits_press = wait.offer is not None
        if early and early.seen and early.seen.person in (None, question.person):
            self.note(early.seen, early.by)
            if early.seen.sure:
                return Answer(early.seen.values, early.by, early.seen)
        if kept and kept.identity != wait.identity and kept.moves <= MOST_MOVES_WHILE_HELD:
            return kept.answer
        if kept:  # the same challenge again, or play has gone on: these may well be other dice
            pending.fallback = kept.answer.values
            self._guess(pending, pending.guess or pending.fallback)
        self._look()
        return None

    def resume(self, wait: Observe, question: Question, undone: tuple[int, ...]) -> None:
        """The game waits again after an undo or a restart.

        Only what needs a press anyway is looked for, and meanwhile the `undone` values are on offer.
        """
        pending = self._open(wait.kind, question)
        if wait.offer:
            pending.awaits_press, pending.guess, pending.fallback = True, undone, undone
            self._look()

    def note(self, observation: Observation, by: str) -> None:
        assert self.pending
        self.pending.seen, self.pending.by = observation, by
        self._guess(self.pending, observation.values or self.pending.fallback)
        if observation.sure and not self.pending.awaits_press:
            self.stop_looking()

    def stop_looking(self) -> None:
        if self.pending and self.pending.looking:
            self.pending.looking = False
            self.sensors[self.pending.kind].rest()

    def settle(self, wait: Observe, answer: Answer) -> None:
        """What lies there now answers no later question, unless this one is taken back and asked anew."""
        self.drop()
        self._kept = None if wait.offer else _Kept(wait.kind, wait.identity, answer, self._clock())
        if sensor := self.sensors.get(wait.kind):
            sensor.settled()

    def moved(self, same_round: bool) -> None:
        """Play went on without what is held."""
        if early := self.early:
            early.moves += 1
            if not same_round or early.then or early.moves > MOST_MOVES_WHILE_HELD:
                self.drop()
        if self._kept and self._kept.taken_back:
            self._kept = replace(self._kept, moves=self._kept.moves + 1) if same_round else None

    def taken_back(self) -> None:
        """The move that settled the last question was undone."""
        self._kept = self._kept and replace(self._kept, taken_back=True)

    def drop(self) -> None:
        self.stop_looking()
        self.pending = None

    def forget(self) -> None:
        self.drop()
        self._kept = None

    def tick(self) -> None:
        while (early := self.early) and (due := self.due) is not None and self._clock() >= due:
            if early.looking and not early.then:
                self.stop_looking()
            else:
                self.drop()

    def _open(self, kind: str, question: Question, early: bool = False) -> PendingObservation:
        self.drop()
        self._numbers += 1
        self.pending = PendingObservation(self._numbers, kind, question, early)
        return self.pending

    def _look(self) -> None:
        pending = self.pending
        if pending and (sensor := self.sensors.get(pending.kind)):
            pending.looking = True
            sensor.watch(pending.question, partial(self._deliver, pending.number))

    def _guess(self, pending: PendingObservation, values: tuple[int, ...]) -> None:
        if values != pending.guess:
            pending.guess, pending.guessed_at = values, self._clock()

    def _kept_for(self, wait: Observe) -> _Kept | None:
        kept = self._kept
        fits = kept and kept.taken_back and kept.kind == wait.kind and self._clock() < kept.at + HELD_SECONDS
        return kept if fits else None
