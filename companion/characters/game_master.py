"""What a game master may do with the characters: see their dice, hold them, and choose their moves."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.access.phones import Phone
from companion.games import sitting
from companion.games.catalogue import GAMES
from companion.games.core.errors import Refused, require
from companion.games.core.protocol import State, View

SEATED = "A game master has no seat, and this phone's player is in the game."


def is_game_master(phone: Phone, state: State | None) -> bool:
    """Whether it keeps score and has no part in the game, not even in a seat that it has just given up."""
    state = sitting.running(state)
    seats = [state.ledger.named(name) for name in (phone.seat, phone.was) if state and name]
    return phone.acts_for_anyone and not any(seat and not seat.left for seat in seats)


class GameMaster:
    """The game master's orders, by a character's name. Any thread may give them; a restart forgets them."""

    def __init__(self, dice: Callable[[Any, int, int], Sequence[int]]) -> None:
        self._dice = dice  # of a seat, given the state, the game and the seat
        self._held: frozenset[str] = frozenset()
        self._chosen: dict[str, str] = {}
        self._looked_in: tuple[int, int] | None = None
        self.played_on_at: int | None = None  # the seq of an undo after which characters need not wait

    def look(self, phone: Phone, state: State | None, game: int) -> dict[str, list[int]]:
        """The dice of each character that is still in. The status tells everyone that they were seen."""
        state = _in_play(phone, state)
        self._looked_in = game, state.round
        characters = (each for each in state.ledger.playing if state.ledger.seat(each).character)
        return {state.name(each): sorted(self._dice(state, game, each))[::-1] for each in characters}

    def order(self, phone: Phone, state: State | None, name: str, move: str) -> None:
        """`move` is a call, "challenge" or "fold" for its next turn; or "hold", or "play" to let it go."""
        state = _in_play(phone, state)
        seat = state.ledger.find(name)
        require(seat.character, f"{seat.name} is no character.")
        if move in ("hold", "play"):
            self._held = self._held | {seat.name} if move == "hold" else self._held - {seat.name}
            self._chosen.pop(seat.name, None)
            return
        require(seat.playing, f"{seat.name} is out.")
        may_come = move == "challenge" and state.turn != seat.id  # a call may stand by its turn
        require(may_come or _is_legal(state, move), f"{seat.name} cannot play {move} now.")
        self._chosen[seat.name] = move

    def play_on(self, seq: int, name: str | None) -> None:
        """Ends a wait after an undo, and this character's wait for a game master who may have gone."""
        self.played_on_at, self._held = seq, self._held - {name}

    def holds(self, name: str) -> bool:
        return name in self._held

    def chosen(self, state: State) -> str | None:
        """The move that was chosen for this turn, unless play has since ruled it out."""
        move = self._chosen.get(state.name(state.turn))
        return move if move and _is_legal(state, move) else None

    def take(self, state: State) -> str | None:
        move = self.chosen(state)
        self._chosen.pop(state.name(state.turn), None)
        return move

    def forget_moves(self) -> None:
        self._chosen.clear()

    def status(self, state: State, game: int) -> View:
        return {"held": sorted(self._held), "seen": self._looked_in == (game, state.round)}


def _in_play(phone: Phone, state: State | None) -> State:
    require(is_game_master(phone, state), SEATED)
    if not (state and state.in_play and GAMES[state.game].seats_characters):
        raise Refused("No round of Dishonest Dice is in play.")
    return state


def _is_legal(state: State, move: str) -> bool:
    view = sitting.view(state)
    return move == "fold" or move in view["ladder"] or (move == "challenge" and bool(view["to_beat"]))
