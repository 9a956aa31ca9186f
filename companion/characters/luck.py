"""The characters' luck: drawn from the system's randomness once, so that nothing makes them throw again."""

import hmac
import secrets
import threading
from pathlib import Path
from random import Random

from companion.files import write_secret
from companion.games.dishonest_dice.state import Round
from companion.store.database import NotStored

KEY_FILE = "characters.key"


class Luck:
    """Gives each occasion its own random numbers, and the same ones after an undo or a restart.

    They are a keyed hash of the occasion. The key is in a file of its own, which no backup or export holds.
    """

    def __init__(self, folder: Path) -> None:
        self._path, self._key, self._making = folder / KEY_FILE, b"", threading.Lock()

    def dice(self, state: Round, game: int, player: int) -> tuple[int, ...]:
        """What is under a character's cup, in the game that began at the seq `game`."""
        shakes = sum(whose in (None, player) for whose in state.reshakes)
        random = self._on("throw", game, state.round, player, shakes)
        return state.cups.get(player) or (random.randint(1, 6), random.randint(1, 6))

    def for_the_turn(self, state: Round, game: int) -> Random:
        """The same turn gives the same move, so that undoing cannot sound a character out."""
        return self._on("turn", game, state.round, state.turn, state.ledger.playing, state.calls)

    def _on(self, *occasion: object) -> Random:
        return Random(hmac.digest(self._secret(), repr(occasion).encode(), "sha256"))

    def _secret(self) -> bytes:
        """It is made for the first throw and no sooner, so that the table can start on a full disk."""
        with self._making:
            try:
                if not (self._key or self._path.is_file()):
                    write_secret(self._path, secrets.token_hex(32))
                self._key = self._key or self._path.read_bytes()
            except OSError as error:
                raise NotStored(error) from error
            return self._key
