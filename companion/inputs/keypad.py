"""What taps and holds do. The game says what its keys mean; the rest is the same for every game."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.cues import DIGITS, Cue, Edge, Sound
from companion.games.catalogue import FIRST_GAME, GAMES
from companion.games.core.errors import Refused
from companion.games.core.protocol import Dice, Prompt, Timer
from companion.games.messages import Command, Undo
from companion.inputs.gestures import Gesture, Gestures
from companion.inputs.pairing import KeypadPairing
from companion.store.database import NotStored
from companion.table.game_defaults import usual_start
from companion.table.referee import faces
from companion.table.table import Table

WHO = "the box"
HOLD = 1.0
HOLD_FOR_NEW_HOST = 10.0
HALF_KEYED = 30.0  # keys that lead nowhere are forgotten after this long
AFTER_THE_BELL = 2.0
AFTER_A_CRY = 2.0
AFTER_A_CAMERA_VERDICT = 1.2
GUESS_ON_SHOW = 0.5  # a guess must have been offered this long before a press can mean it
PHOTO_FINISH = 0.03  # in a robbery, edges wait this long, to be taken in the order of their times
CRIES = ("dishonesty", "robbery")


@dataclass(frozen=True)
class Chores:
    """What the buttons can ask of the rest of the box. Both return at once."""

    read_aloud: Callable[[], None]
    shut_down: Callable[[], None]


@dataclass(frozen=True)
class Cry:
    """The press that cut a robbery short, and by how many seconds it beat the other button."""

    button: str
    at: float
    seq: int
    lead: float | None = None


@dataclass(frozen=True)
class _Keyed:
    keys: tuple[str, ...]
    prompt: Prompt
    began: float
    seq: int


class Keypad:
    def __init__(self, table: Table, porter: KeypadPairing, chores: Chores) -> None:
        self._table, self._porter, self._chores = table, porter, chores
        self._gestures = Gestures(self._hold_seconds)
        self._edges: list[tuple[float, Edge]] = []
        self._keyed: _Keyed | None = None
        self._cry: Cry | None = None

    @property
    def due(self) -> float | None:
        times = [self._gestures.due, *(due for due, _ in self._edges)]
        return min((at for at in times if at is not None), default=None)

    @property
    def cry(self) -> Cry | None:
        return self._cry if self._cry and self._cry.seq == self._table.history.seq else None

    @property
    def prompt(self) -> Prompt:
        """What to key next."""
        table, keyed = self._table, self._half_keyed()
        if self._porter.keyed:
            return Prompt("Key the phone's code", big=self._porter.keyed)
        if keyed:
            return keyed.prompt
        if table.state is None:
            return Prompt("Hold 2 to 6 to start")
        if isinstance(table.wait, Dice):
            guess = faces(table.referee.guess)
            return (
                Prompt("Dishonesty accepts, or key them", big=f"{guess}?")
                if guess
                else Prompt("Key the dice")
            )
        if self._paused:
            return Prompt("Robbery: run it again. Out: end it", big="PAUSED")
        prompt = GAMES[table.state.game].keys(table.state, ())
        assert isinstance(prompt, Prompt)
        return prompt

    def began(self) -> float | None:
        """When the box asked a phone to finish what its keys began."""
        keyed = self._half_keyed()
        return keyed.began if keyed and keyed.prompt.form else None

    def edge(self, edge: Edge) -> None:
        self._edges.append((edge.at + PHOTO_FINISH * bool(self._table.timer.countdown), edge))
        self.tick()

    def tick(self) -> None:
        now = self._table.clock()
        self._edges.sort(key=lambda waiting: waiting[1].at)
        while self._edges and min(due for due, _ in self._edges) <= now:
            for gesture in self._gestures.edge(self._edges.pop(0)[1]):
                self._act(gesture)
        for gesture in self._gestures.tick(now):
            self._act(gesture)

    @property
    def _paused(self) -> bool:
        return isinstance(self._table.wait, Timer) and not self._table.timer.countdown

    @property
    def _between_rounds(self) -> bool:
        return not (self._table.state and self._table.state.in_play)

    def _hold_seconds(self, button: str) -> float | None:
        if button == "undo":
            return HOLD_FOR_NEW_HOST
        starts_a_game = button in DIGITS and self._between_rounds
        return (
            HOLD if starts_a_game or (not self._between_rounds and self._porter.begins_with(button)) else None
        )

    def _act(self, gesture: Gesture) -> None:
        try:
            if gesture.kind == "chord":
                self._chores.shut_down()
            elif gesture.kind == "hold":
                self._hold(gesture.button)
            elif not self._is_a_slip(gesture):
                self._tap(gesture)
        except (Refused, NotStored) as why:
            self._keyed = None
            self._table.say(Sound.REFUSAL, str(why))

    def _hold(self, button: str) -> None:
        if button == "undo":
            self._porter.expect_new_host()
        elif self._between_rounds:
            self._porter.forget()
            players = [f"Seat {number}" for number in range(1, int(button) + 1)]
            usual = usual_start(self._table.store, FIRST_GAME, self._table.history.state)
            self._table.try_to(usual.model_copy(update={"players": players}), WHO)
        else:
            self._porter.take(button)

    def _is_a_slip(self, tap: Gesture) -> bool:
        """Presses that were meant for a moment that has just gone by."""
        timer, cry = self._table.timer, self._cry
        if cry and tap.button in CRIES and _within(AFTER_A_CRY, tap.at, after=cry.at) and self.cry:
            if tap.button != cry.button and cry.lead is None:
                self._cry = Cry(cry.button, cry.at, cry.seq, tap.at - cry.at)
            return True
        if _within(AFTER_THE_BELL, tap.at, after=timer.bell_at):
            return tap.button != timer.last_word
        verdict_at = self._table.camera_verdict_at
        is_late = verdict_at is not None and tap.at < verdict_at + AFTER_A_CAMERA_VERDICT
        return is_late and (tap.button in DIGITS or tap.button == "dishonesty")

    def _tap(self, tap: Gesture) -> None:
        table, keyed = self._table, self._half_keyed()
        if tap.button == "undo" and (keyed or self._porter.keyed):
            self._keyed = None
            self._porter.forget()
            table.cues.append(Cue(Sound.KEY))
        elif tap.button == "undo":
            table.try_to(Undo(), WHO)
        elif self._porter.wants(tap.button, self._between_rounds):
            self._porter.take(tap.button)
        elif table.state is None:
            self._with_no_game(tap.button)
        else:
            earlier = keyed if keyed and not keyed.prompt.form else None
            self._in_a_game((*(earlier.keys if earlier else ()), tap.button), tap, earlier)

    def _with_no_game(self, button: str) -> None:
        if button == "robbery":
            self._table.run_timer()
        elif button == "dishonesty":
            self._chores.read_aloud()
        else:
            raise Refused("No game is running: hold the number of players to start one.")

    def _in_a_game(self, keys: tuple[str, ...], tap: Gesture, earlier: _Keyed | None) -> None:
        table, robbing = self._table, bool(self._table.timer.countdown)
        began = earlier.began if earlier and tap.button in DIGITS else tap.at
        self._keyed = None
        meaning = self._meaning(keys, tap)
        if isinstance(meaning, Prompt):
            keys = keys if tap.button in DIGITS else (tap.button,)
            self._keyed = _Keyed(keys, meaning, began, table.history.seq)
            table.cues.append(Cue(Sound.KEY, meaning.words if len(keys) > 1 or meaning.form else ""))
        elif meaning is not None:
            by = "keys" if tap.button in DIGITS else "guess"
            if table.try_to(meaning, WHO, at=began, by=by) and robbing and tap.button in CRIES:
                self._cry = Cry(tap.button, tap.at, table.history.seq)

    def _meaning(self, keys: tuple[str, ...], tap: Gesture) -> Command | Prompt | None:
        table, wait = self._table, self._table.wait
        if isinstance(wait, Dice):
            return self._dice(wait, keys, tap)
        if isinstance(wait, Timer) and self._paused and tap.button == "robbery":
            table.run_timer()
            return None
        if isinstance(wait, Timer) and self._paused and tap.button == "out":
            return wait.then
        assert table.state is not None
        return GAMES[table.state.game].keys(table.state, keys)

    def _dice(self, wait: Dice, keys: tuple[str, ...], tap: Gesture) -> Command | Prompt:
        referee = self._table.referee
        if tap.button in DIGITS:
            referee.stop_looking()  # the first digit takes over from the camera
            return (
                wait.then([*map(int, keys)])
                if len(keys) == 2
                else Prompt("Key the second die", f"{keys[0]}_")
            )
        if tap.button == "dishonesty" and referee.guess and tap.at >= referee.sighted_at + GUESS_ON_SHOW:
            return wait.then(list(referee.guess))
        raise Refused("The cup is up: key the two dice.")

    def _half_keyed(self) -> _Keyed | None:
        keyed, table = self._keyed, self._table
        return (
            keyed
            if keyed and keyed.seq == table.history.seq and table.clock() < keyed.began + HALF_KEYED
            else None
        )


def _within(seconds: float, at: float, after: float | None) -> bool:
    return after is not None and after <= at < after + seconds
