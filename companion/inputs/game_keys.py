"""The keys pressed so far in a game, and what the game makes of them."""

from contextlib import suppress
from dataclasses import dataclass, replace

from companion.cues import DIGITS, Cue
from companion.games.catalogue import GAMES
from companion.games.core.errors import Refused
from companion.games.core.keys import ACCEPT, Hints, Keys, Prompt
from companion.games.core.waits import Observe
from companion.games.messages import Command
from companion.table.engine import BOX, Engine
from companion.table.history import Sent

HALF_KEYED = 30.0  # keys that lead nowhere time out this long after the last one
GUESS_ON_SHOW = 0.5  # a guess must have been offered this long before a press can mean it
SECOND_THUMP = 1.5  # this soon after a press has started a look, the same button is another hand's shout


@dataclass(frozen=True)
class _Keyed:
    keys: Keys
    prompt: Prompt
    place: int | None  # as offered when the first answer was keyed: it must not change under the keys
    last_at: float
    moment: int


class GameKeys:
    """Collects keys until the game's `keys` gives a command, and plays that."""

    def __init__(self, engine: Engine, has_digits: bool) -> None:
        self._engine, self._has_digits = engine, has_digits
        self._keyed: _Keyed | None = None

    @property
    def hints(self) -> Hints:
        """A reading that is held for a question gives away its place, but not its values."""
        engine, pending = self._engine, self._engine.observations.pending
        person = pending.seen.person if pending and pending.seen else None
        ledger = engine.state and engine.state.ledger
        place = next((p for p in ledger.present if ledger.person(p) == person), None) if ledger else None
        guess = pending.guess if pending and not pending.early else ()
        has_sensor = pending is not None and pending.kind in engine.observations.sensors
        return Hints(guess, place, self._has_digits, has_sensor)

    @property
    def prompt(self) -> Prompt:
        keyed = self._current()
        if keyed is None:
            standing = self._meaning((), self.hints)
            assert isinstance(standing, Prompt)
            return standing
        with suppress(Refused):  # the place may have been seen since the last key
            if isinstance(fresh := self._meaning(keyed.keys, self._hints_for(keyed)), Prompt):
                return fresh
        return keyed.prompt

    @property
    def is_half_keyed(self) -> bool:
        """Even by keys that have timed out and only linger."""
        return self._current(lingering=True) is not None

    @property
    def last_key_at(self) -> float | None:
        keyed = self._current()
        return keyed.last_at if keyed else None

    def press(self, button: str, at: float) -> Command | None:
        """The command that the keys make, once complete. Raises Refused, and then nothing changes."""
        engine, earlier = self._engine, self._current(lingering=button not in DIGITS)
        pending, early = engine.observations.pending, engine.observations.early
        if button == ACCEPT and earlier and early and at < early.question.asked_at + SECOND_THUMP:
            return None
        hints = self._hints_for(earlier)
        if pending and at < pending.guessed_at + GUESS_ON_SHOW and button == ACCEPT and not earlier:
            hints = replace(hints, guess=())
        keys = (*(earlier.keys if earlier else ()), button)
        meaning = self._meaning(keys, hints)
        if isinstance(engine.wait, Observe) and button in DIGITS:
            engine.observations.stop_looking()  # the first digit takes over from the sensor
        if isinstance(meaning, Command):
            return meaning
        self._ask(meaning, _Keyed(keys, meaning, hints.place, at, engine.moment))
        return None

    def play(self, command: Command, at: float, who: str = BOX) -> None:
        """Play what `press` gave. Raises Refused or NotStored, and then the prompt says which keys remain."""
        keyed, guess = self._current(lingering=True), self.hints.guess
        self._keep(keyed, keyed.prompt.on_refusal if keyed else ())
        self._engine.play(command, Sent(who), at, by="guess" if guess and not keyed else "keys")
        self._keyed = None

    def undo(self) -> None:
        """Take back keys, rather than a move. With the last of them goes any reading that they held."""
        keyed = self._current()
        self._keep(keyed, keyed.prompt.on_undo if keyed else ())
        if self._keyed is None and self._engine.observations.early:
            self._engine.observations.drop()

    def forget(self) -> None:
        self._keyed = None

    def _ask(self, prompt: Prompt, keyed: _Keyed) -> None:
        engine = self._engine
        self._keep(keyed, keyed.keys if prompt.keys is None else prompt.keys)
        if prompt.looks_for:
            engine.look_early(prompt.looks_for, keyed.last_at)
        engine.flash = ""
        engine.cues.append(Cue(prompt.sound, prompt.spoken))

    def _keep(self, keyed: _Keyed | None, keys: Keys) -> None:
        self._keyed = replace(keyed, keys=keys) if keyed and keys else None

    def _meaning(self, keys: Keys, hints: Hints) -> Command | Prompt:
        state = self._engine.state
        assert state
        return GAMES[state.game].keys(state, keys, hints)

    def _hints_for(self, keyed: _Keyed | None) -> Hints:
        return replace(self.hints, place=keyed.place) if keyed and len(keyed.keys) > 1 else self.hints

    def _current(self, lingering: bool = False) -> _Keyed | None:
        keyed, engine = self._keyed, self._engine
        if keyed is None or keyed.moment != engine.moment or engine.state is None:
            return None
        in_time = engine.observations.early or engine.clock() < keyed.last_at + HALF_KEYED
        return keyed if in_time or (lingering and keyed.prompt.lingers) else None
