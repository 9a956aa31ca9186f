"""How other threads reach the table: a method marked as a request runs on the writer's thread."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from companion.access.phones import SCRIPT, Phone, PhoneRegistry
from companion.arbiter.effects import Play
from companion.arbiter.inputs import Act, Input, Source, Tick
from companion.games.messages import Command
from companion.store.store import Store
from companion.table.desk import Desk
from companion.table.engine import Engine
from companion.table.writer import Inbox


class Door:
    """What the service's groups of requests share. Only the body of a request may change any of it."""

    _inbox: Inbox
    _desk: Desk
    _store: Store
    _engine: Engine
    _phones: PhoneRegistry

    @property
    def _redraw(self) -> bool:
        """Set it after a change that no snapshot shows."""
        return self._desk.redraw

    @_redraw.setter
    def _redraw(self, is_needed: bool) -> None:
        self._desk.redraw = is_needed

    def _play(self, command: Command, sender: Phone) -> None:
        """Makes a move in a phone's name, with no check of its role. Raises Refused or NotStored."""
        self._desk.play(Play(command, self._from(sender, Tick())))

    def _reload(self) -> None:
        """Reads the table afresh from the store, and drops whatever was pending."""
        self._engine.reload()
        self._desk.resume()

    def _from(self, sender: Phone, what: Act) -> Input:
        return Input(Source.SCRIPT if sender is SCRIPT else Source.PHONE, self._desk.clock(), what, sender)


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
