"""A sitting at any game, from `start` to `end`. `None` is a table where nothing was ever played."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from companion.cues import Cue, Sound
from companion.games.catalogue import GAMES
from companion.games.commands import CommandRequest, house_rules
from companion.games.core import seating
from companion.games.core.errors import Malformed, Refused, require
from companion.games.core.events import Ended
from companion.games.core.ledger import Seat
from companion.games.core.protocol import Event, Events, Game, State, View, following
from companion.games.core.waits import Wait
from companion.games.messages import COMMANDS, Command, End, Rename, Start, Undo

NOTHING_TO_UNDO = "There is nothing to undo: a game's start stays."
SENT_TOGETHER = {command.do for game in GAMES.values() for command in game.commands if command.together}


def running(state: State | None) -> State | None:
    """The state, unless its game was ended."""
    return None if state is None or state.ended else state


def game_name(state: State | None) -> str | None:
    """The name of the game that is running."""
    return state.game if state and not state.ended else None


def decide(state: State | None, command: Command) -> Events:
    """What a command leads to. Raises Refused."""
    state = running(state)
    if isinstance(command, Start):
        require(not (state and state.in_play), "A round is in play: finish it or end the game first.")
        rules = house_rules(command)
        _require_seatable(GAMES[command.game], command)
        return GAMES[command.game].begin(seating.seated(command), rules)
    if state is None:
        raise Refused("No game is running: start one first.")
    game = GAMES[state.game]
    _require_seatable(game, command)
    match command:
        case End():
            return [Ended()]
        case Rename():
            return [seating.rename(state.ledger, command)]
    require(isinstance(command, game.commands + COMMANDS), f"That is not a move in {game.title}.")
    return game.decide(state, command)


def _require_seatable(game: Game[Any], command: Command) -> None:
    require(game.seats_characters or not command.seats(), f"No character plays {game.title}.")


def apply(state: State | None, events: Sequence[Event[Any]]) -> State:
    """The state after one command. Only an event that `opens` can follow None."""
    earlier = state.last if state and all(event.aside for event in events) else ()
    return replace(following(cast(State, state), events), last=(*earlier, *events))


def awaiting(state: State | None) -> Wait | None:
    state = running(state)
    return GAMES[state.game].awaiting(state) if state else None


def steps(before: State | None, events: Sequence[Event[Any]]) -> Iterator[tuple[Event[Any], State]]:
    """Each event with the state that it met."""
    state = cast(State, before)
    for event in events:
        yield event, state
        state = event.apply(state)


def shown_by(events: Sequence[Event[Any]]) -> tuple[int, ...]:
    """The dice or the counts that one command revealed."""
    return tuple(value for event in events for value in event.shows())


def tell(before: State | None, events: Sequence[Event[Any]]) -> Cue:
    """One command in plain words, with the sound of its weightiest event."""
    words = " ".join(filter(None, (event.words(state) for event, state in steps(before, events))))
    sounds = {event.sound() for event in events}
    weightiest = (Sound.LIE, Sound.TRUTH, Sound.WIN, Sound.ALARM, Sound.CHALLENGE, Sound.OUT)
    return Cue(next((sound for sound in weightiest if sound in sounds), Sound.DONE), words)


def view(state: State | None) -> View:
    """What everyone may know of the table."""
    state = running(state)
    if state is None:
        return dict.fromkeys(("game", "phase", "turn", "winner")) | {
            "pot": 0,
            "players": [],
            "offers": ["start"],
        }
    game, ledger = GAMES[state.game], state.ledger
    own = game.view(state)
    extras = own.pop("players", {})
    return {
        "game": game.name,
        "title": game.title,
        "phase": state.phase,
        "round": state.round,
        "turn": state.name(state.turn) if state.in_play else None,
        "pot": ledger.pot,
        "wager": ledger.wager.model_dump(),
        "next_wager": ledger.next_wager and ledger.next_wager.model_dump(),
        "winner": None if state.winner is None else state.name(state.winner),
        "players": [_player(state, seat) | extras.get(seat.id, {}) for seat in ledger.seats],
        **own,
        "offers": [*own["offers"], "rename", "end", *([] if state.in_play else ["start"])],
    }


def _player(state: State, seat: Seat) -> View:
    nets = state.ledger.nets(seat)
    return {
        "name": seat.name,
        "person": state.ledger.person(seat.id),
        "character": seat.character or None,
        "in": seat.playing,
        "net": sum(nets.values()),
        "nets": nets,
        "stake": state.ledger.wager.amount if seat.staked else 0,
        "seat": None if seat.left else state.ledger.number(seat.id),
        "why_out": "left" if seat.left else seat.why_out or None,
    }


class Sitting:
    """Commands played straight through the rules, with no clock and no store."""

    def __init__(self) -> None:
        self._states: list[State] = []  # after each move of the game, so that undo can go back to its start

    @property
    def state(self) -> State | None:
        return self._states[-1] if self._states else None

    def play(self, command: Command) -> View:
        if isinstance(command, Undo):
            require(len(self._states) > 1, NOTHING_TO_UNDO)
            self._states.pop()
        else:
            self._states.append(apply(self.state, decide(self.state, command)))
            if isinstance(command, Start):
                del self._states[:-1]
        return view(self.state)


def replayed(json_lines: str) -> Iterator[View]:
    """For each line that is not blank, the view or why the line was refused."""
    sitting = Sitting()
    for line in filter(str.strip, (found[0] for found in re.finditer(".+", json_lines))):
        try:
            yield sitting.play(CommandRequest.from_json(line).command(game_name(sitting.state)))
        except (Malformed, Refused) as why:
            yield {"refused": str(why)}
