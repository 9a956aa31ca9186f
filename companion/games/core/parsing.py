"""From JSON to commands, with one sentence for what is wrong."""

import json
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from companion.games.catalogue import GAMES
from companion.games.core.errors import Malformed
from companion.games.messages import COMMANDS, Command, CommandRequest, Message, Start

LONGEST_COMMAND = 16_384  # bytes of JSON
M = TypeVar("M", bound=BaseModel)
_KNOWN: tuple[type[Command], ...] = (*COMMANDS, *(c for game in GAMES.values() for c in game.commands))


class _Envelope(Message):
    id: Annotated[str, Field(min_length=1, max_length=128)] | int | None = None
    seq: int | None = None


def parse(text: str | bytes) -> CommandRequest:
    fields = json_object(text)
    envelope = checked(_Envelope, {key: fields.pop(key) for key in ("id", "seq") if key in fields})
    command = _command(fields.pop("do", None), fields)
    if isinstance(command, Start):
        house_rules(command)
    return CommandRequest(command, None if envelope.id is None else str(envelope.id), envelope.seq)


def json_object(text: str | bytes) -> dict[str, Any]:
    if len(text) > LONGEST_COMMAND:
        raise Malformed(f"A command is at most {LONGEST_COMMAND} bytes long.")
    try:
        fields = json.loads(text, object_pairs_hook=_each_key_once)
    except json.JSONDecodeError as error:
        raise Malformed(f"That is not JSON: {error.msg.lower()} at character {error.pos + 1}.") from None
    except Malformed:
        raise
    except (ValueError, RecursionError):
        raise Malformed("That is not readable JSON in UTF-8.") from None
    if not isinstance(fields, dict):
        raise Malformed('A command is a JSON object, such as {"do": "undo"}.')
    return fields


def house_rules(start: Start) -> Message:
    if start.game not in GAMES:
        raise Malformed(f"There is no game {start.game!a:.40}: choose {' or '.join(GAMES)}.")
    return checked(GAMES[start.game].rules, start.rules, within=("rules",))


def checked(model: type[M], fields: object, within: tuple[str, ...] = ()) -> M:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(str(part)[:40] for part in (*within, *fault["loc"]))
        what = {"missing": "is missing", "extra_forbidden": "is not a known field"}.get(fault["type"])
        what = what or fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise Malformed(f'"{where}" {what[0].lower()}{what[1:]}.') from None


def _command(do: object, fields: dict[str, Any]) -> Command:
    models = [model for model in _KNOWN if model.do == do]
    if not models:
        raise Malformed('"do" is missing.' if do is None else f"There is no command {do!a:.40}.")
    # Two games may share a word, and then the fields tell which is meant.
    return checked(max(models, key=lambda model: len(fields.keys() & model.model_fields.keys())), fields)


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise Malformed(f"{key!a:.40} is given twice.")
        fields[key] = value
    return fields
