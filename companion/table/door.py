"""How other threads reach the table: a method marked as a request runs on the writer's thread."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from companion.access.entrance import Entrance
from companion.access.phones import SCRIPT, Phone
from companion.arbiter.inputs import Act, Input, Source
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
    _entrance: Entrance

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


def change(method: Callable[Concatenate[D, P], T]) -> Callable[Concatenate[D, P], T]:
    """A request that changes something which no snapshot shows, so that the pages are drawn again."""

    @wraps(method)
    def redraw(door: D, /, *args: P.args, **kwargs: P.kwargs) -> T:
        result = method(door, *args, **kwargs)
        door._desk.redraw = True
        return result

    return request(redraw)
