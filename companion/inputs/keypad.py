"""What taps and holds do. The game says what its keys mean; the rest is the same for every game."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from companion.access.phones import PhoneRegistry
from companion.cues import DIGITS, Chore, Cue, Edge, Sound, has_digits
from companion.games.catalogue import PLAIN_TIMER
from companion.games.core.errors import Refused, require
from companion.games.core.keys import ACCEPT, Hints, Prompt
from companion.games.core.names import listed
from companion.games.messages import Command, Undo
from companion.inputs.game_keys import GameKeys
from companion.inputs.gestures import Gesture, Gestures
from companion.inputs.new_game import NewGame
from companion.inputs.pairing import KeypadPairing
from companion.store.database import NotStored
from companion.table.engine import BOX, Engine

HOLD = 1.0
HOLD_FOR_NEW_HOST = 10.0
AFTER_THE_BELL = 2.0
AFTER_A_CRY = 2.0
AFTER_A_SENSORS_ANSWER = 1.2
HEARD_AND_KEYED = 4.0  # the same command from the microphone and the buttons, this close, is one command
PHOTO_FINISH = 0.03  # in a countdown, edges wait this long, to be taken in the order of their times


@dataclass(frozen=True)
class Cry:
    """The press that cut a countdown short, and by how many seconds it beat one of its `rivals`."""

    button: str
    rivals: Collection[str]
    at: float
    seq: int
    lead: float | None = None


class Keypad:
    """Takes the buttons' edges, and gives each gesture to the game, the pairing or the start of a game."""

    def __init__(self, engine: Engine, phones: PhoneRegistry, buttons: Collection[str]) -> None:
        self._engine, self._has_digits = engine, has_digits(buttons)
        self._pairing = KeypadPairing(engine, phones, self._has_digits)
        self._keys, self._new_game = GameKeys(engine, self._has_digits), NewGame(engine)
        self._gestures = Gestures(self._hold_seconds)
        self._edges: list[tuple[float, Edge]] = []
        self._cry: Cry | None = None
        self._heard: tuple[Command, str, float, int] | None = None
        self._chores: list[Chore] = []

    @property
    def due(self) -> float | None:
        times = [self._gestures.due, *(due for due, _ in self._edges)]
        return min((at for at in times if at is not None), default=None)

    @property
    def cry(self) -> Cry | None:
        return self._cry if self._cry and self._cry.seq == self._engine.history.seq else None

    @property
    def hints(self) -> Hints:
        return self._keys.hints

    @property
    def is_half_keyed(self) -> bool:
        return self._keys.is_half_keyed

    @property
    def last_key_at(self) -> float | None:
        """When the last of the keys that are still waiting for more was pressed."""
        return self._keys.last_key_at

    @property
    def prompt(self) -> Prompt:
        """What to key next."""
        if self._pairing.keyed:
            return Prompt("Key the phone's code", big=self._pairing.keyed)
        if offer := self._new_game.prompt:
            return offer
        if self._engine.state is None:
            return Prompt("Hold 2 to 6 to start" if self._has_digits else "Start a game on a phone")
        if timer := self._engine.paused:
            return Prompt("Out ends it", "PAUSED", detail=f"{timer.start_button.title()} runs it again")
        return self._keys.prompt

    def edge(self, edge: Edge) -> None:
        delay = PHOTO_FINISH if self._engine.countdowns.countdown else 0.0
        self._edges.append((edge.at + delay, edge))

    def tick(self) -> None:
        now = self._engine.clock()
        self._edges.sort(key=lambda waiting: waiting[1].at)
        while self._edges and min(due for due, _ in self._edges) <= now:
            for gesture in self._gestures.edge(self._edges.pop(0)[1]):
                self._act(gesture)
        for gesture in self._gestures.tick(now):
            self._act(gesture)
        stuck = listed(sorted(button.title() for button in self._gestures.stuck))
        self._engine.report("a stuck button", stuck and f"Stuck down: {stuck}. The other buttons still work.")

    def hand_over_chores(self, do_chore: Callable[[Chore], None]) -> None:
        while self._chores:
            try:
                do_chore(self._chores.pop(0))
            except Refused as why:
                self._engine.say(Sound.REFUSAL, str(why))

    def press_for(self, who: str, button: str) -> None:
        """A phone or a voice does what this button would. Raises Refused or NotStored."""
        if command := self._keys.press(button, self._engine.clock()):
            self._keys.play(command, self._engine.clock(), who)

    def lift_for(self, who: str) -> None:
        """As a press of Dishonesty that starts a look. It never answers a question that is already open."""
        engine = self._engine
        require(engine.state and engine.state.in_play, "No round is in play.")
        pending = engine.observations.pending
        if not (pending and (not pending.early or self._keys.prompt.form)):
            self.press_for(who, ACCEPT)

    def note_heard(self, command: Command, button: str) -> None:
        """The microphone has just played this, so the same from the buttons is no second move."""
        self._heard = command, button, self._engine.clock(), self._engine.history.seq

    @property
    def _between_rounds(self) -> bool:
        return not (self._engine.state and self._engine.state.in_play)

    def _hold_seconds(self, button: str) -> float | None:
        if button == "undo":
            return HOLD_FOR_NEW_HOST
        holds = self._new_game.begins_with if self._between_rounds else self._pairing.begins_with
        return HOLD if holds(button) else None

    def _act(self, gesture: Gesture) -> None:
        try:
            if gesture.kind == "chord":
                self._chores.append(Chore.SHUT_DOWN)
            elif gesture.kind == "hold":
                self._hold(gesture.button)
            elif not self._is_a_slip(gesture):
                self._tap(gesture)
        except (Refused, NotStored) as why:
            self._engine.say(Sound.REFUSAL, str(why))

    def _hold(self, button: str) -> None:
        if button == "undo":
            self._pairing.expect_new_host()
        elif self._between_rounds:
            self._pairing.forget()
            self._keys.forget()
            self._new_game.hold(button)
        else:
            self._pairing.take(button)

    def _is_a_slip(self, tap: Gesture) -> bool:
        """Presses that were meant for a moment that has just gone by."""
        clock, cry = self._engine.countdowns, self.cry
        if cry and tap.button in cry.rivals and _within(AFTER_A_CRY, tap.at, after=cry.at):
            if tap.button != cry.button and cry.lead is None:
                self._cry = replace(cry, lead=tap.at - cry.at)
            return True
        if clock.timer and _within(AFTER_THE_BELL, tap.at, after=clock.bell_at):
            return tap.button != clock.timer.late_button
        answered_at = self._engine.answered_at
        is_late = answered_at is not None and tap.at < answered_at + AFTER_A_SENSORS_ANSWER
        return is_late and (tap.button in DIGITS or tap.button == ACCEPT)

    def _tap(self, tap: Gesture) -> None:
        engine = self._engine
        if self._new_game.prompt:
            self._new_game.tap(tap.button)
        elif tap.button == "undo":
            self._undo()
        elif self._keys.last_key_at is None and self._pairing.wants(tap.button, self._between_rounds):
            self._pairing.take(tap.button)
        elif engine.state is None:
            self._with_no_game(tap.button)
        elif (timer := engine.paused) and tap.button == timer.start_button:
            engine.run_timer()
        elif timer and timer.then and tap.button == "out":
            engine.try_to(timer.then, BOX)
        elif command := self._keys.press(tap.button, tap.at):
            self._play(command, tap)

    def _undo(self) -> None:
        if self._pairing.keyed or self._keys.last_key_at is not None:
            self._pairing.forget()
            self._keys.undo()
            self._engine.flash = ""
            self._engine.cues.append(Cue(Sound.KEY))
        else:
            self._engine.try_to(Undo(), BOX)

    def _with_no_game(self, button: str) -> None:
        if button == PLAIN_TIMER.start_button:
            self._engine.run_timer()
        elif button == ACCEPT:
            self._chores.append(Chore.READ_ALOUD)
        else:
            raise Refused("No game is running: hold the number of players to start one.")

    def _play(self, command: Command, tap: Gesture) -> None:
        engine, clock = self._engine, self._engine.countdowns
        if self._was_just_heard(command, tap.button):
            self._keys.forget()
            engine.cues.append(Cue(Sound.KEY))
            return
        is_cry = clock.is_cry(command) and not engine.paused
        if is_cry:
            clock.require_in_time(tap.at)
        rivals = tuple(clock.timer.cries) if is_cry and clock.timer and clock.countdown else ()
        self._keys.play(command, tap.at)
        if rivals:
            self._cry = Cry(tap.button, rivals, tap.at, engine.history.seq)

    def _was_just_heard(self, command: Command, button: str) -> bool:
        heard, self._heard = self._heard, None
        if heard is None:
            return False
        said, its_button, at, seq = heard
        is_recent = self._engine.history.seq == seq and self._engine.clock() < at + HEARD_AND_KEYED
        return is_recent and (command == said or button == its_button)


def _within(seconds: float, at: float, after: float | None) -> bool:
    return after is not None and after <= at < after + seconds
