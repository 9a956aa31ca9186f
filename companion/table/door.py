"""How other threads reach the table: a method marked as a request runs on the writer's thread."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from companion.access.phones import PhoneRegistry
from companion.games.messages import Command
from companion.store.store import Store
from companion.table.engine import Engine
from companion.table.history import Sent
from companion.table.writer import Inbox


class Door:
    """What the service's groups of requests share. Only the body of a request may change any of it."""

    _inbox: Inbox
    _store: Store
    _engine: Engine
    _phones: PhoneRegistry
    _redraw = False  # set it after a change that no snapshot shows

    def _play(self, command: Command, who: str) -> None:
        """Makes a move on someone's behalf, with no check of their role. Raises Refused or NotStored."""
        self._engine.play(command, Sent(who))

    def _reload(self) -> None:
        """Reads the table afresh from the store, and drops whatever was pending."""
        self._engine.reload()


D = TypeVar("D", bound=Door)
P = ParamSpec("P")
T = TypeVar("T")


def request(method: Callable[Concatenate[D, P], T]) -> Callable[Concatenate[D, P], T]:
    """The caller waits until the change is stored and on the feed, and gets the result or the exception.

    One request must not call another, since the writer would then wait for itself.
    """

    @wraps(method)
    def ask(door: D, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return cast(T, door._inbox.post(partial(method, door, *args, **kwargs)).result().result)

    return ask
