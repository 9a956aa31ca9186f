"""Plays commands through the rules, stores what they decide, and waits on the clock and the sensors."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from companion.cues import Cue, Sound
from companion.games import sitting
from companion.games.catalogue import GAMES, PLAIN_TIMER
from companion.games.core.errors import Refused, require
from companion.games.core.protocol import Event, Occasion, State
from companion.games.core.waits import Observe, Timer, Wait
from companion.games.messages import Command, Start, Undo
from companion.sensors import Observation, Question, Sensor
from companion.store.database import NotStored
from companion.store.log import Row
from companion.store.store import Store
from companion.table.calendar import Calendar
from companion.table.evidence import evidence_for
from companion.table.game_defaults import remember
from companion.table.history import History, Move, Sent
from companion.table.journal import Journal
from companion.table.observations import AROUND_THE_PRESS, Answer, Deliver, Observations
from companion.table.timer import CountdownClock

BOX, CAMERA, CLOCK, MICROPHONE = "the box", "the camera", "the clock", "the microphone"
KEYED_IN_A_RUSH = 2.5  # a move keyed this soon before the press was keyed with the cup already up


class Engine:
    """Only the writer's thread may call it. It knows no game: see `Game` for what it asks of one."""

    def __init__(
        self,
        store: Store,
        calendar: Calendar,
        sensors: Mapping[str, Sensor],
        deliver: Deliver,
    ) -> None:
        self.store, self.calendar, self.clock = store, calendar, calendar.clock
        self.countdowns = CountdownClock()
        self.observations = Observations(calendar.clock, sensors, deliver)
        self.cues: list[Cue] = []  # to be played, once
        self.faults: dict[str, str] = {}
        self.flash = ""  # a passing word for the board, until the next move
        self.moment = 0  # changes whenever play moves on or back, so that half-pressed keys can tell
        self.answered_at: float | None = None  # when a sensor last settled a question by itself
        self.reload()

    @property
    def state(self) -> State | None:
        return sitting.running(self.history.state)

    @property
    def wait(self) -> Wait | None:
        return sitting.awaiting(self.state)

    @property
    def paused(self) -> Timer | None:
        """The timer that a restart or an undo has stopped."""
        wait = self.wait
        return wait if isinstance(wait, Timer) and not self.countdowns.countdown else None

    @property
    def due(self) -> float | None:
        times = (self.countdowns.next_change(self.clock()), self.observations.due)
        return min((at for at in times if at is not None), default=None)

    def reload(self) -> None:
        """Read the table from the store: at the start, and after a restore or a deleted night."""
        self.history = History(self.store, self.calendar)
        self.journal = Journal(self.store, self.history)
        self.observations.forget()
        self._go_back()

    def play(self, command: Command, sent: Sent, at: float | None = None, by: str = "keys") -> None:
        """Raises Refused or NotStored. `at` is when the move began, and `by` what gave any values in it."""
        self._play(command, sent, self.clock() if at is None else at, Answer((), by, self._seen()))

    def try_to(self, command: Command, who: str, at: float | None = None, by: str = "keys") -> bool:
        """For senders that get no answer: a refusal is sounded and shown instead."""
        try:
            self.play(command, Sent(who), at, by)
        except (Refused, NotStored) as why:
            self.say(Sound.REFUSAL, str(why))
            return False
        return True

    def say(self, sound: Sound, words: str) -> None:
        self.cues.append(Cue(sound, words))
        self.flash = words

    def report(self, part: str, fault: str | None) -> None:
        self.faults = {name: text for name, text in (self.faults | {part: fault or ""}).items() if text}

    def run_timer(self) -> None:
        """Run a paused timer again or, with no game, start or stop the plain one."""
        if self.state is None and self.countdowns.countdown:
            self.cues.append(self.countdowns.cut_short())
        elif timer := self.paused if self.state else PLAIN_TIMER:
            self.cues.append(self.countdowns.start(timer, self.clock()))
        else:
            raise Refused("No timer is paused.")

    def tick(self) -> None:
        self.observations.tick()
        if self.countdowns.has_rung(self.clock()) and isinstance(wait := self.wait, Timer) and wait.then:
            self.try_to(wait.then, CLOCK)

    def look_early(self, kind: str, at: float) -> None:
        """A cup is going up, and the game has yet to be told whose."""
        self.observations.look_early(kind, self._unkeyed_question(at, None))

    def play_if_seen(self, command: Command, kind: str, at: float) -> None:
        """Play a heard command once a sensor sees what it is about. If none does, it lapses."""
        assert self.state
        after = sitting.apply(self.state, sitting.decide(self.state, command))
        wait = sitting.awaiting(after)
        assert isinstance(wait, Observe)
        self.observations.look_early(kind, self._question(wait, at), then=command)

    def observe(self, number: int, observation: Observation) -> None:
        """A sensor's word on look `number`. One that comes late does nothing."""
        pending = self.observations.pending
        if pending and pending.number == number and pending.looking:
            try:
                self._take(observation, "camera", CAMERA)
            except (Refused, NotStored) as why:
                self.say(Sound.REFUSAL, str(why))

    def observe_photo(self, number: int, observation: Observation, who: str) -> None:
        pending, wait = self.observations.pending, self.wait
        require(pending and pending.number == number, "That was settled while the photo was being read.")
        if isinstance(wait, Observe) and wait.offer and observation.values:
            self.observations.stop_looking()
        elif not observation.sure:
            self.observations.note(observation, "photo")
            raise Refused(observation.trouble)
        self._take(observation, "photo", who)

    def accept_guess(self, values: tuple[int, ...], who: str) -> None:
        pending, wait = self.observations.pending, self.wait
        if not (pending and isinstance(wait, Observe) and values and values == pending.guess):
            raise Refused("That is no longer the camera's guess: look again.")
        self.play(wait.then(values), Sent(who), by="guess")

    def _seen(self) -> Observation | None:
        return self.observations.pending.seen if self.observations.pending else None

    def _take(self, observation: Observation, by: str, who: str) -> None:
        pending, wait = self.observations.pending, self.wait
        assert pending
        is_first, old_guess = pending.seen is None, pending.guess
        self.observations.note(observation, by)
        if pending.then and observation.values:
            self.play(pending.then, Sent(MICROPHONE), pending.question.asked_at)
        elif not isinstance(wait, Observe):
            return  # it is held until the game waits for it
        elif wait.offer and pending.guess != old_guess and pending.guess:
            sound = Sound.DONE if observation.sure else Sound.CANT_SEE
            self.cues.append(Cue(sound, f"{wait.offer(pending.guess)} {observation.trouble}".strip()))
        elif observation.sure and not wait.offer:
            self._answer(wait, Answer(observation.values, by, observation), who)
        elif is_first:
            self.cues.append(Cue(Sound.CANT_SEE, observation.trouble))

    def _answer(self, wait: Observe, answer: Answer, who: str) -> None:
        self._play(wait.then(answer.values), Sent(who), self.clock(), answer)
        self.answered_at = self.clock()

    def _play(self, command: Command, sent: Sent, at: float, answer: Answer) -> None:
        wait = self.wait
        if isinstance(wait, Timer) and self.countdowns.countdown and command == wait.then:
            raise Refused("The timer is running, and rings the bell itself.")
        try:
            if isinstance(command, Undo):
                self._undo(sent)
            else:
                self._move(command, sent, at, answer)
        except NotStored as fault:
            self.report("disk", str(fault))
            raise
        self.report("disk", None)

    def _undo(self, sent: Sent) -> None:
        if (early := self.observations.early) and not early.moves:
            self.observations.drop()
            self.moment += 1
            self.say(Sound.DONE, "Never mind that cup.")
            return
        undone = self.history.undo(sent)
        self.journal.undo(undone)
        if undone.row.evidence and not any(event.amends for event in undone.row.events):
            self.observations.taken_back()
        self._go_back(() if self._waits_the_same(undone.after) else _shown_by(undone.row.events))
        self.cues.append(Cue(Sound.DONE, "Taken back."))
        self.flash = f"Taken back by {sent.who}: {undone.cue.words}"

    def _go_back(self, undone: tuple[int, ...] = ()) -> None:
        """Nothing restarts by itself: a timer is paused, and a cup may have been moved since."""
        self.moment += 1
        self.observations.drop()
        if self.countdowns.countdown:
            self.cues.append(self.countdowns.cut_short())
        if isinstance(wait := self.wait, Observe):
            self.observations.resume(wait, self._question(wait, self.clock()), undone)

    def _move(self, command: Command, sent: Sent, at: float, answer: Answer) -> None:
        was = self.wait
        move, answer = self._record(command, sent, at, answer)
        self.journal.add(move)
        self.flash, wait = "", self.wait
        if not all(event.aside for event in move.row.events):
            self.moment += 1
            if not isinstance(wait, Observe):
                self.observations.moved(same_round=move.after.in_play and not move.row.opens)
        if _identity(wait) == _identity(was) and wait is not None:
            self._announce(move)
            return
        self._stop_waiting(was, answer, hush=move.cue.sound is not Sound.ALARM)
        if isinstance(wait, Timer):
            self.run_timer()
        held = self.observations.begin(wait, self._question(wait, at)) if isinstance(wait, Observe) else None
        if not (held and isinstance(wait, Observe) and self._answer_at_once(wait, held)):
            self._announce(move)

    def _answer_at_once(self, wait: Observe, held: Answer) -> bool:
        """The move before this one is stored already, so a failure here is only told."""
        try:
            self._answer(wait, held, CAMERA)
        except (Refused, NotStored) as why:
            self.say(Sound.REFUSAL, str(why))
            return False
        return True

    def _record(self, command: Command, sent: Sent, at: float, answer: Answer) -> tuple[Move, Answer]:
        events = sitting.decide(self.state, command)
        answer = replace(answer, values=_shown_by(events))
        challenge = self._scored_question() if answer.values else None
        if not isinstance(self.wait, Observe) or self._waits_the_same(sitting.apply(self.state, events)):
            answer = replace(answer, observation=None)
        evidence, seen = (
            evidence_for(self.store, self.history.seq + 1, answer, challenge)
            if answer.values
            else (None, None)
        )

        def also(row: Row) -> None:
            if seen and challenge is not None:
                self.store.readings.record(challenge, row.night, seen)
            if isinstance(command, Start):
                remember(self.store, command)

        return self.history.record(command, events, sent, at, evidence, also), answer

    def _waits_the_same(self, other: State) -> bool:
        """If so, a move between the two states showed some other cup than the one that is awaited."""
        return _identity(sitting.awaiting(other)) == _identity(self.wait)

    def _scored_question(self) -> int | None:
        """The seq of the move that last made the game wait for a sensor, if that sensor is scored."""
        for move in reversed(self.history.moves):
            wait = sitting.awaiting(move.after)
            if isinstance(wait, Observe) and _identity(sitting.awaiting(move.before)) != wait.identity:
                return move.row.seq if wait.scored else None
        return None

    def _stop_waiting(self, was: Wait | None, answer: Answer, hush: bool) -> None:
        if isinstance(was, Observe) and answer.values:
            self.observations.settle(was, answer)
        elif isinstance(was, Observe):
            self.observations.drop()
        if self.countdowns.countdown:
            cut = self.countdowns.cut_short()
            self.cues += [cut] if hush else []

    def _question(self, wait: Observe, at: float) -> Question:
        """What is wanted was hidden when the last `hides` event was keyed, unless that was keyed late."""
        assert self.state
        person = None if wait.player is None else self.state.ledger.person(wait.player)
        hiding = (move for move in reversed(self.history.moves) if any(e.hides for e in move.row.events))
        move = next(hiding, None)
        if wait.unkeyed or (move and move.row.who == BOX and at - move.made_at < KEYED_IN_A_RUSH):
            return self._unkeyed_question(at, person)
        return Question(at, move.made_at if move else at, person, company=self._company())

    def _unkeyed_question(self, at: float, person: str | None) -> Question:
        return Question(at, at - AROUND_THE_PRESS, person, estimated=True, company=self._company())

    def _company(self) -> frozenset[str]:
        assert self.state
        return frozenset(map(self.state.ledger.person, self.state.ledger.present))

    def _announce(self, move: Move) -> None:
        if self.countdowns.countdown:
            return
        state, speak = move.after, GAMES[move.after.game].speak
        occasion = Occasion(
            move.row.seq, lambda honour, p: self.journal.tonight(honour, state.ledger.person(p))
        )
        speech = speak(move.before, move.row.events, state, occasion) if speak else None
        self.cues.append(replace(move.cue, words=speech.words, aside=speech.aside) if speech else move.cue)


def _shown_by(events: Iterable[Event[Any]]) -> tuple[int, ...]:
    return next((event.shows() for event in events if event.shows()), ())


def _identity(wait: Wait | None) -> object:
    return wait.identity if isinstance(wait, Observe) else type(wait)
