"""From JSON to commands. The running game parses its own, so two games may each have a `fold`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from companion.games.catalogue import GAMES
from companion.games.core.errors import Malformed
from companion.games.core.parsing import checked, json_object
from companion.games.messages import COMMANDS, Command, Message, Start


class _Envelope(Message):
    id: Annotated[str, Field(min_length=1, max_length=128)] | int | None = None
    seq: int | None = None


@dataclass(frozen=True)
class CommandRequest:
    """A command as it was sent, the `id` to retry it under, and the `seq` of the view it was made against."""

    fields: Mapping[str, Any]
    id: str | None = None
    seq: int | None = None

    @classmethod
    def from_json(cls, text: str | bytes) -> "CommandRequest":
        fields = json_object(text)
        envelope = checked(_Envelope, {key: fields.pop(key) for key in ("id", "seq") if key in fields})
        return cls(fields, None if envelope.id is None else str(envelope.id), envelope.seq)

    def command(self, game: str | None) -> Command:
        """What it means while this game is running, or none is. Raises Malformed."""
        fields = dict(self.fields)
        do = fields.pop("do", None)
        models: tuple[type[Command], ...] = (*COMMANDS, *(GAMES[game].commands if game else ()))
        own = [model for model in models if model.do == do]
        command = checked(own[0] if own else _of_another_game(do, fields), fields)
        if isinstance(command, Start):
            house_rules(command)
        return command


def house_rules(start: Start) -> Message:
    """The checked house rules of a `start`. Raises Malformed."""
    if start.game not in GAMES:
        raise Malformed(f"There is no game {start.game!a:.40}: choose {' or '.join(GAMES)}.")
    return checked(GAMES[start.game].rules, start.rules, within="rules")


def _of_another_game(do: object, fields: Mapping[str, Any]) -> type[Command]:
    """Such a command is well formed, and the rules refuse it. Its fields tell whose it is."""
    models = [model for game in GAMES.values() for model in game.commands if model.do == do]
    if not models:
        raise Malformed('"do" is missing.' if do is None else f"There is no command {do!a:.40}.")
    return max(models, key=lambda model: len(fields.keys() & model.model_fields.keys()))
