"""The errors that `sitting` raises, under the names that the first release gave them."""

from companion.games.core.errors import Malformed, Refused

__all__ = ["Malformed", "Refused"]
