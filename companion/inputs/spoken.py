"""What a heard command does. The game says which ones it listens for, and all else is table talk."""

from collections.abc import Mapping
from typing import Any

from companion.cues import Cue, Sound
from companion.games.catalogue import GAMES
from companion.games.commands import CommandRequest
from companion.games.core.errors import Refused
from companion.games.core.waits import Heard
from companion.games.messages import Command
from companion.inputs.keypad import HEARD_AND_KEYED, Keypad
from companion.store.database import NotStored
from companion.table.engine import MICROPHONE, Engine
from companion.table.history import Sent

AFTER_A_LIFT = 6.0  # seconds for which people read out what a cup showed
SAID_TWICE = 1.8  # words that end this soon after the same ones were begun before the box could answer
BEING_KEYED = 3.0  # a key pressed this recently means that someone is keying what was said


class SpokenCommands:
    """Submits heard commands like any other sender."""

    def __init__(self, engine: Engine, keypad: Keypad) -> None:
        self._engine, self._keypad = engine, keypad

    @property
    def due(self) -> float | None:
        """When the talk about the last lifted cup is taken to be over."""
        shown = next((move for move in reversed(self._engine.history.moves) if move.row.evidence), None)
        over_at = shown and shown.made_at + AFTER_A_LIFT
        return over_at if over_at and over_at > self._engine.clock() else None

    def listening(self) -> tuple[Mapping[str, Any], ...]:
        return tuple(heard.command for heard in self._wanted())

    def hear(self, fields: Mapping[str, Any], sure: bool, at: float) -> None:
        engine = self._engine
        wanted = next((heard for heard in self._wanted() if heard.command == fields), None)
        if wanted is None or engine.state is None:
            return
        command = CommandRequest(fields).command(engine.state.game)
        if self._is_counted_already(command, at):
            return
        if not sure:
            engine.say(Sound.CANT_SEE, "Again?")
            return
        try:
            self._play(command, wanted, at)
        except (Refused, NotStored) as why:
            engine.say(Sound.REFUSAL, str(why))

    def _wanted(self) -> list[Heard]:
        """Nothing while the box has asked about a lifted cup, since people then repeat what was called."""
        state = self._engine.state
        listens_for = state and GAMES[state.game].listens_for
        early = self._engine.observations.early
        if not listens_for or (early and not early.then and not early.moves):
            return []
        return listens_for(state, self.due is not None)

    def _is_counted_already(self, command: Command, at: float) -> bool:
        """A command with no fields, such as a fold, would hit the next player if it counted twice."""
        last, key_at = self._engine.history.last, self._keypad.last_key_at
        if key_at is not None and at < key_at + BEING_KEYED and not command.as_button():
            return True
        if command.model_fields_set or last is None or last.row.do != command.do:
            return False
        return at < last.made_at + (SAID_TWICE if last.row.who == MICROPHONE else HEARD_AND_KEYED)

    def _play(self, command: Command, wanted: Heard, at: float) -> None:
        engine = self._engine
        if (button := command.as_button()) and self._keypad.is_half_keyed:
            self._keypad.press_for(MICROPHONE, button)
        elif wanted.needs in engine.observations.sensors:
            if not engine.observations.early:
                engine.cues.append(Cue(Sound.CHALLENGE, "Lift the cup!"))
            engine.play_if_seen(command, wanted.needs, at)
        else:
            engine.play(command, Sent(MICROPHONE), at)
            self._keypad.note_heard(command, wanted.button)
