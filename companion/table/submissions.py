"""Commands from phones and scripts: retries, stale boards, and who may send what."""

from companion.access.phones import SCRIPT, Phone
from companion.access.roles import command_for
from companion.games import sitting
from companion.games.commands import CommandRequest
from companion.games.core.errors import require
from companion.games.messages import Command
from companion.inputs.keypad import Keypad
from companion.table.engine import CLOCK, Engine
from companion.table.history import Sent


def submit(engine: Engine, keypad: Keypad, request: CommandRequest, sender: Phone) -> None:
    """Raises Malformed, Refused or NotStored."""
    if _is_retry(engine, request):
        return
    command = request.command(sitting.game_name(engine.state))
    _require_current(engine, command, request.seq)
    if sender is not SCRIPT and engine.countdowns.is_cry(command) and not engine.paused:
        engine.countdowns.require_in_time(engine.clock())
    permitted = command_for(sender, command, engine.state)
    if (button := command.as_button()) and keypad.is_half_keyed:
        keypad.press_for(sender.label, button)
    else:
        engine.play(permitted, Sent(sender.label, request.id))


def _is_retry(engine: Engine, request: CommandRequest) -> bool:
    earlier = None if request.id is None else engine.store.log.sent_as(request.id)
    if earlier:
        require(earlier.do == request.fields.get("do"), f'That id was already used, for "{earlier.do}".')
    return earlier is not None


def _require_current(engine: Engine, command: Command, seq: int | None) -> None:
    """Votes and the like do not refuse each other, and a cry is not refused for crossing the bell."""
    oldest = engine.history.seq
    for move in reversed(engine.history.moves):
        together = command.together and move.row.do == command.do
        crossed = move.row.who == CLOCK and engine.countdowns.is_cry(command)
        if move.row.seq != oldest or not (together or crossed):
            break
        oldest -= 1
    require(seq is None or oldest <= seq <= engine.history.seq, "The table has moved on: look again.")
