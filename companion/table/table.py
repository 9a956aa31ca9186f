"""The one authority: it takes commands, stores what they decide, and waits on the clock and the camera."""

from collections.abc import Callable

from companion.cues import Cue, Sound
from companion.games import sitting
from companion.games.core.errors import Refused, require
from companion.games.core.protocol import Dice, Events, State, Timer
from companion.games.messages import Command, CommandRequest, Start, Undo
from companion.store.database import NotStored
from companion.store.log import Row
from companion.store.store import Store
from companion.table.calendar import Calendar
from companion.table.game_defaults import remember
from companion.table.history import History, Move
from companion.table.referee import AROUND_THE_PRESS, Eyes, Referee, Sighting
from companion.table.timer import RobberyTimer

Job = Callable[[], object]


class Table:
    """Not thread-safe: only the writer calls it, and `post` hands the writer a job from another thread."""

    def __init__(
        self, store: Store, calendar: Calendar, eyes: Eyes | None, post: Callable[[Job], None]
    ) -> None:
        self.store, self.calendar, self.clock = store, calendar, calendar.clock
        self.history = History(store, calendar)
        self.timer = RobberyTimer()
        self.referee = Referee(store, eyes, lambda token, seen: post(lambda: self._sighted(token, seen)))
        self.on_rename: Callable[[str, str], None] = lambda old, new: None
        self.cues: list[Cue] = []  # to be played, once
        self.faults: dict[str, str] = {}
        self.flash = ""  # a passing word for the board, until the next move
        self.camera_verdict_at: float | None = None
        self._together_since = self._last_lone_move()

    @property
    def state(self) -> State | None:
        return sitting.running(self.history.state)

    @property
    def wait(self) -> Timer | Dice | None:
        return sitting.awaiting(self.state)

    def play(self, order: CommandRequest, who: str, *, at: float | None = None, by: str = "keys") -> None:
        """Raises Refused or NotStored. `at` is when the move began, and `by` what decided its dice."""
        if self._is_retry(order):
            return
        self._require_current(order)
        wait, before = self.wait, self.state
        if isinstance(wait, Timer) and self.timer.countdown and order.command == wait.then:
            raise Refused("The robbery's timer is running, and rings the bell itself.")
        try:
            if isinstance(order.command, Undo):
                self._undo(order, who)
            else:
                self._move(order, who, self.clock() if at is None else at, by)
        except NotStored as fault:
            self.report("disk", str(fault))
            raise
        self.report("disk", None)
        if not order.command.together:
            self._together_since = self.history.seq
        if before and self.state and not isinstance(order.command, Start):
            for old, new in self.state.ledger.renamed_since(before.ledger).items():
                self.on_rename(old, new)

    def try_to(self, command: Command, who: str, *, at: float | None = None, by: str = "keys") -> bool:
        """For senders that get no answer: a refusal is sounded and shown instead."""
        try:
            self.play(CommandRequest(command), who, at=at, by=by)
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
        """Run a paused robbery again or, with no game, start or stop the plain timer."""
        wait = self.wait
        if self.state is None:
            self.cues.append(
                self.timer.cut_short() if self.timer.countdown else self.timer.start(self.clock())
            )
        elif isinstance(wait, Timer) and not self.timer.countdown:
            self.cues.append(self.timer.start(self.clock(), wait.seconds, wait.noise, wait.last_word))
        else:
            raise Refused("No robbery is paused.")

    def tick(self) -> None:
        if self.timer.has_rung(self.clock()) and isinstance(wait := self.wait, Timer):
            self.try_to(wait.then, "the clock")

    def open_challenge(self) -> int:
        """The seq of the challenge that waits for its dice."""
        require(isinstance(self.wait, Dice), "No challenge is waiting for its dice.")
        return self._challenge()

    def judge_photo(self, challenge: int, sighting: Sighting, who: str) -> None:
        require(self.open_challenge() == challenge, "That challenge is already settled.")
        self.referee.note(sighting, self.clock())
        require(sighting.sure, sighting.trouble)
        self.play(CommandRequest(self._reveal(sighting.dice)), who, by="photo")

    def accept_guess(self, dice: tuple[int, ...], who: str) -> None:
        require(dice and dice == self.referee.guess, "That is no longer the camera's guess: look again.")
        self.play(CommandRequest(self._reveal(dice)), who, by="guess")

    def reload(self) -> None:
        """The store has changed under the table, by a restore or a deleted night."""
        self.history = History(self.store, self.calendar)
        self._together_since = self.history.seq
        self._stop_waiting(judged=False)

    def _sighted(self, token: int, sighting: Sighting) -> None:
        if token != self.referee.token:
            return
        is_news = self.referee.sighting is None
        self.referee.note(sighting, self.clock())
        if sighting.sure:
            self.referee.stop_looking()
            if self.try_to(self._reveal(sighting.dice), "the camera", by="camera"):
                self.camera_verdict_at = self.clock()
        elif is_news:
            self.cues.append(Cue(Sound.CANT_SEE, sighting.trouble))

    def _reveal(self, dice: tuple[int, ...]) -> Command:
        wait = self.wait
        assert isinstance(wait, Dice)
        return wait.then(list(dice))

    def _is_retry(self, order: CommandRequest) -> bool:
        earlier = self.store.log.sent_as(order.id) if order.id is not None else None
        if earlier:
            require(earlier.do == order.command.do, f'That id was already used, for "{earlier.do}".')
        return earlier is not None

    def _require_current(self, order: CommandRequest) -> None:
        oldest = self._together_since if order.command.together else self.history.seq
        current = order.seq is None or oldest <= order.seq <= self.history.seq
        require(current, "The table has moved on: look again.")

    def _last_lone_move(self) -> int:
        """Since this seq there have only been commands that players send together, such as votes."""
        seq = self.history.seq
        for move in reversed(self.history.moves):
            if move.row.seq != seq or move.row.do not in sitting.SENT_TOGETHER:
                break
            seq -= 1
        return seq

    def _undo(self, order: CommandRequest, who: str) -> None:
        undone = self.history.undo(order, who)
        self._stop_waiting(judged=False)
        self.cues.append(Cue(Sound.DONE, "Taken back."))
        self.flash = f"Taken back by {who}: {undone.cue.words}"

    def _move(self, order: CommandRequest, who: str, at: float, by: str) -> None:
        was = self.wait
        events = sitting.decide(self.state, order.command)
        dice = next((event.shows() for event in events if event.shows()), ())
        move = self._record(order, events, who, at, dice, by)
        self.flash = ""
        if self.wait is None or type(self.wait) is not type(was):
            self._stop_waiting(judged=bool(dice), hush=move.cue.sound is not Sound.ALARM)
            self._start_waiting(at)
        if not self.timer.countdown:
            self.cues.append(move.cue)

    def _record(
        self, order: CommandRequest, events: Events, who: str, at: float, dice: tuple[int, ...], by: str
    ) -> Move:
        challenge = self._challenge() if dice else 0
        evidence, seen = (
            self.referee.evidence(challenge, self.history.seq + 1, dice, by) if dice else (None, None)
        )

        def also(row: Row) -> None:
            if seen:
                self.store.readings.record(challenge, row.night, seen)
            if isinstance(order.command, Start):
                remember(self.store, order.command)

        return self.history.record(order, events, who, at, evidence, also)

    def _challenge(self) -> int:
        def waits(state: State | None) -> bool:
            return isinstance(sitting.awaiting(state), Dice)

        return next(m.row.seq for m in reversed(self.history.moves) if waits(m.after) and not waits(m.before))

    def _stop_waiting(self, judged: bool, hush: bool = True) -> None:
        self.referee.close(judged)
        if self.timer.countdown:
            cut = self.timer.cut_short()
            self.cues += [cut] if hush else []

    def _start_waiting(self, at: float) -> None:
        wait = self.wait
        if isinstance(wait, Timer):
            self.run_timer()
        elif isinstance(wait, Dice) and wait.unkeyed:
            self.referee.look(at - AROUND_THE_PRESS)
        elif isinstance(wait, Dice):
            calls = (m for m in reversed(self.history.moves) if any(event.hides for event in m.row.events))
            self.referee.look(next(calls).made_at)
