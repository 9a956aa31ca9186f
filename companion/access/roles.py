"""What a phone may do in a game."""

from companion.access.phones import Phone
from companion.games.core.protocol import State
from companion.games.messages import Command


def command_for(sender: Phone, command: Command, state: State | None) -> Command:
    """The command as this sender means it. Every phone that is let in acts for anyone."""
    return command
