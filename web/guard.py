"""Every request passes here: which name it used, where it came from, who sent it and how much."""

import ipaddress
import socket
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar
from urllib.parse import urlsplit

from flask import Response, abort, current_app, g, request
from werkzeug.http import parse_cookie

from companion.access.phones import SCRIPT, Phone
from companion.access.roles import FOR_SCOREKEEPERS
from companion.access.throttle import Throttle
from companion.games.core.errors import require
from companion.games.core.parsing import LONGEST_COMMAND, checked, json_object
from companion.table.service import TableService

F = TypeVar("F", bound=Callable[..., Any])
M = TypeVar("M", bound=Any)

COOKIE = "tavern"
ROLES = ("watcher", "player", "scorekeeper", "host")
PRIVATE_SUFFIXES = ("", "lan", "home", "home.arpa", "internal", "localdomain", "test")
POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def allow(role: str, largest: int = LONGEST_COMMAND, throttled: bool = True) -> Callable[[F], F]:
    """Classes a route by the least role that may use it, and its largest body. Others are refused to all.

    A route that is not `throttled` keeps a limit of its own on how often it is used.
    """

    def classed(route: F) -> F:
        route.__dict__.update(role=role, largest=largest, throttled=throttled)
        return route

    return classed


def role_of(phone: Phone | None) -> str:
    if phone is None:
        return "watcher"
    return "scorekeeper" if phone.role == "player" and phone.scorekeeper else phone.role


def may(phone: Phone | None, role: str | None) -> bool:
    return role is not None and ROLES.index(role_of(phone)) >= ROLES.index(role)


def identify(table: TableService, authorization: str, cookie: str) -> Phone | None:
    scheme, _, key = authorization.partition(" ")
    return table.entrance.script(key.strip()) if scheme.lower() == "bearer" else table.phones.phone(cookie)


def sender() -> Phone:
    """In a route that watchers may not use."""
    phone: Phone = g.phone
    return phone


def cookie() -> str:
    return cookie_in(request.headers.get("Cookie", ""))


def cookie_in(header: str) -> str:
    """Ours is ASCII. Another program on the same address may have left bytes that werkzeug chokes on."""
    return parse_cookie(header.encode("ascii", "replace").decode()).get(COOKIE, "")


def body(model: type[M]) -> M:
    """The request's JSON, checked against a pydantic model. Raises Malformed."""
    return checked(model, json_object(request.get_data()))


def with_cookie(response: Response, value: str) -> Response:
    response.set_cookie(COOKIE, value, max_age=400 * 86_400, httponly=True, samesite="Lax")
    return response


class Guard:
    """Refuses a request before its route sees it. `names` are those that the configuration adds."""

    def __init__(self, table: TableService, names: Iterable[str]) -> None:
        self._table, self._names = table, {name.lower() for name in names}
        self._actions = Throttle(60, 10, "Too many requests from this phone: wait a moment.")

    def before(self) -> None:
        g.phone = None
        _require_own_name(self._names)
        if request.endpoint is None:
            return  # Flask answers 404 or 405
        route = current_app.view_functions[request.endpoint]
        g.phone = identify(self._table, request.headers.get("Authorization", ""), cookie())
        acts = request.method not in ("GET", "HEAD", "OPTIONS")
        if acts:
            _require_own_origin()
        _require_role(getattr(route, "role", None))
        request.max_content_length = largest = getattr(route, "largest", 0)
        if (request.content_length or 0) > largest:
            abort(413, f"That is too large: the limit here is {largest:,} bytes.")
        if acts and g.phone is not SCRIPT and getattr(route, "throttled", True):
            self._actions.count(g.phone.id if g.phone else request.remote_addr or "")

    def after(self, response: Response) -> Response:
        response.headers["Content-Security-Policy"] = POLICY
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _require_role(role: str | None) -> None:
    if may(g.phone, role):
        return
    if g.phone is None:
        abort(401, "Only a phone that was let in, or a script with the key, may do that.")
    require(role != "scorekeeper", FOR_SCOREKEEPERS)  # as for a command
    abort(403, "Only the host may do that.")


def _require_own_name(allowed: set[str]) -> None:
    """A web page elsewhere could point its own name at this box, so only names that no stranger owns work."""
    try:
        name = (urlsplit(f"//{request.headers.get('Host', '')}").hostname or "").rstrip(".")
    except ValueError:
        name = ""
    first, _, suffix = name.partition(".")
    ours = first in ("tavern", "localhost", _host_name()) and suffix in PRIVATE_SUFFIXES
    if not (ours or name in allowed or name.endswith((".local", ".localhost")) or _is_address(name)):
        abort(
            403,
            f"This box answers only to its address, its own name, or a name ending in .local. "
            f"To allow {name[:80]}, list it under `names` in the configuration.",
        )


def _require_own_origin() -> None:
    origin = request.headers.get("Origin")
    elsewhere = origin is not None and origin.partition("://")[2].lower() != request.host.lower()
    if elsewhere or request.headers.get("Sec-Fetch-Site") == "cross-site":
        abort(403, "That request came from another site's page.")


@cache
def _host_name() -> str:
    return socket.gethostname().lower().partition(".")[0]


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
