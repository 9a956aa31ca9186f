"""The first release's way to make a command for `sitting`. The table itself uses `CommandRequest`."""

from dataclasses import dataclass

from companion.games.commands import CommandRequest
from companion.games.messages import Command


@dataclass(frozen=True)
class ParsedCommand:
    """A command, with the `id` and `seq` that were sent with it."""

    command: Command
    id: str | None
    seq: int | None


def parse(text: str | bytes) -> ParsedCommand:
    """With no game to ask, a word that two games share is told apart by its fields. Raises Malformed."""
    request = CommandRequest.from_json(text)
    return ParsedCommand(request.command(None), request.id, request.seq)
