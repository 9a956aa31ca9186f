"""Starting a game from the box: hold the number of players, or hold a game's own button."""

from dataclasses import dataclass

from companion.cues import DIGITS, Cue, Sound
from companion.games.catalogue import FIRST_GAME, GAMES
from companion.games.core.keys import ACCEPT, Prompt
from companion.table.engine import BOX, Engine
from companion.table.game_defaults import usual_start

OFFER_SECONDS = 10.0


@dataclass(frozen=True)
class _Offer:
    game: str
    players: list[str]  # none while the box asks how many
    moment: int
    until: float


class NewGame:
    """A game that is still on the table is replaced only on a second press: Undo cannot bring it back."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._offer: _Offer | None = None

    @staticmethod
    def begins_with(button: str) -> bool:
        return button in DIGITS or any(game.start_button == button for game in GAMES.values())

    @property
    def prompt(self) -> Prompt | None:
        """The question that is open, if there is one."""
        offer, engine = self._offer, self._engine
        if offer is None or offer.moment != engine.moment or engine.clock() > offer.until:
            return None
        title = GAMES[offer.game].title
        if not offer.players:
            return Prompt("Key 2 to 6", big="Players?", detail=title, spoken=f"{title}. How many players?")
        spoken = f"A new game of {title}? Dishonesty starts it."
        return Prompt(
            "Dishonesty starts it", "New game?", detail=f"{title} for {len(offer.players)}", spoken=spoken
        )

    def hold(self, button: str) -> None:
        game = next((game.name for game in GAMES.values() if game.start_button == button), FIRST_GAME)
        self._propose(game, self._players(int(button) if button in DIGITS else None))

    def tap(self, button: str) -> None:
        """Answers the open question. Any other button drops it."""
        offer, self._offer = self._offer, None
        assert offer
        if offer.players and button == ACCEPT:
            self._start(offer.game, offer.players)
        elif not offer.players and button in DIGITS:
            self._propose(offer.game, self._players(int(button)))
        else:
            self._engine.say(Sound.KEY, "No new game.")

    def _players(self, count: int | None) -> list[str]:
        """The last game's players, unless another number of them is asked for."""
        last = usual_start(self._engine.store, FIRST_GAME, self._engine.history.state).players
        return last if count in (None, len(last)) else [f"Seat {n}" for n in range(1, (count or 0) + 1)]

    def _propose(self, game: str, players: list[str]) -> None:
        engine = self._engine
        if players and engine.state is None:
            self._start(game, players)
            return
        self._offer = _Offer(game, players, engine.moment, engine.clock() + OFFER_SECONDS)
        engine.flash = ""
        engine.cues.append(Cue(Sound.KEY, self.prompt.spoken if self.prompt else ""))

    def _start(self, game: str, players: list[str]) -> None:
        usual = usual_start(self._engine.store, game, self._engine.history.state)
        self._engine.try_to(usual.model_copy(update={"players": players}), BOX)
