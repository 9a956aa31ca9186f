"""The live part of a page. It is drawn once for each snapshot and audience, however many phones show it."""

import json
import threading
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from companion.access.phones import Phone
from companion.access.proposals import Card
from companion.chronicle.night import Chronicle, chronicle_of
from companion.config import Config
from companion.cues import has_digits
from companion.games.catalogue import GAMES
from companion.games.commands import house_rules
from companion.games.core.names import name_key
from companion.games.core.protocol import View
from companion.store.recovery import NOTICE
from companion.store.schema import Damaged
from companion.store.store import Store
from companion.table.feed import Snapshot
from companion.table.game_defaults import regulars, usual_start
from companion.table.line_up import LineUp
from companion.table.service import TableService
from hardware.audio.screen_sound import ScreenSound
from hardware.audio.settings import stored_settings
from web.guard import ROLES, role_of
from web.seating import chairs

TAVERN_NAME = "tavern_name"


def tavern_name(table: TableService) -> str:
    """What the host calls the tavern."""
    return str(table.setting(TAVERN_NAME) or "Tavern Companion")


@dataclass(frozen=True)
class LivePage:
    """A page whose templates are NAME.html and live/NAME.html, for phones of at least this `role`.

    `context` gives what its template needs beyond the snapshot. With `sounds`, it is sent the box's sounds.
    """

    name: str
    role: str = "watcher"
    context: Callable[[Store, Snapshot], Mapping[str, Any]] | None = None
    sounds: bool = False


@dataclass(frozen=True)
class Audience:
    """All that a drawing knows of a phone. `lapsed` says why it is not in, or no longer asking."""

    role: str
    seat: str | None = None
    keeps_score: bool = False
    person: str | None = None
    code: str | None = None
    lapsed: str | None = None
    cards: tuple[Card, ...] = ()


class Fragments:
    """The parts of one snapshot's drawings that many phones share.

    In a template, `{% call once(KEY, ...) %}` draws its body once for all phones with the same rights, so the
    keys must hold whatever the body uses of `me`.
    """

    def __init__(self) -> None:
        self._drawn: dict[tuple[Hashable, ...], str] = {}

    def once(self, *key: Hashable, caller: Callable[[], str]) -> str:
        if key not in self._drawn:
            self._drawn[key] = caller()
        return self._drawn[key]


class Pages:
    """Draws live pages, and keeps the drawings of the latest snapshot. Any thread may call it."""

    def __init__(self, table: TableService, store: Store, config: Config, templates: Environment) -> None:
        self._table, self._store, self._config, self._templates = table, store, config, templates
        self._drawn: dict[tuple[LivePage, Audience], str] = {}
        self._contexts: dict[LivePage, Mapping[str, Any]] = {}
        self._drawn_for = -1
        self._night: tuple[View, Chronicle | None] | None = None
        self._sound = ScreenSound(table.clock)
        self._lock = threading.Lock()

    def audience(self, phone: Phone | None, cookie: str) -> Audience:
        entrance = self._table.entrance
        if phone:
            cards = entrance.cards(phone, self._table.snapshot.view["seq"])
            return Audience(role_of(phone), phone.seat, phone.acts_for_anyone, phone.person, cards=cards)
        return Audience(role_of(None), code=entrance.code_of(cookie), lapsed=entrance.why_out(cookie))

    def html(self, page: LivePage, snapshot: Snapshot, audience: Audience) -> Markup:
        """A fresh drawing, for a page that is being opened."""
        return self._draw(page, audience, self._shared_context(page, snapshot))

    def message(self, page: LivePage, snapshots: list[Snapshot], audience: Audience) -> str:
        """JSON for the page's script: the latest snapshot drawn, with the sounds of all of them."""
        latest = snapshots[-1]
        allowed = ROLES.index(audience.role) >= ROLES.index(page.role)  # a stream can outlive its phone
        message = {
            "snapshot": latest.number,
            "seq": latest.view["seq"],
            "role": audience.role,
            "now": self._table.clock(),
            "countdown": latest.status["countdown"],
            "sounds": self._sound.steps(snapshots, stored_settings(self._table)) if page.sounds else [],
            "html": self._cached(page, latest, audience) if allowed else "",
        }
        return json.dumps(message)

    def _cached(self, page: LivePage, snapshot: Snapshot, audience: Audience) -> str:
        with self._lock:
            if snapshot.number != self._drawn_for:
                self._drawn, self._contexts, self._drawn_for = {}, {}, snapshot.number
            if page not in self._contexts:
                self._contexts[page] = self._shared_context(page, snapshot)
            if (page, audience) not in self._drawn:
                self._drawn[page, audience] = self._draw(page, audience, self._contexts[page])
            return self._drawn[page, audience]

    def _draw(self, page: LivePage, audience: Audience, shared: Mapping[str, Any]) -> Markup:
        template = self._templates.get_template(f"live/{page.name}.html")
        return Markup(
            template.render(
                shared,
                role=audience.role,
                plays=audience.role != "watcher",
                keeps_score=audience.keeps_score,
                seat=audience.seat,
                person=audience.person,
                me=shared["seated"].get(name_key(audience.seat or "")),
                once=partial(shared["fragments"].once, audience.role, audience.keeps_score),
                code=audience.code,
                lapsed=audience.lapsed,
                cards=audience.cards,
                notice=audience.role == "host" and self._table.setting(NOTICE),
            )
        )

    def _shared_context(self, page: LivePage, snapshot: Snapshot) -> dict[str, Any]:
        players = snapshot.view["players"]
        return {
            "fragments": Fragments(),
            "view": snapshot.view,
            "status": snapshot.status,
            "recent": snapshot.recent,
            "seated": {name_key(player["name"]): player for player in players if player["seat"]},
            "still_in": [player["name"] for player in players if player["in"]],
            "locked": self._table.entrance.locked,
            "has_digits": has_digits(snapshot.status.get("buttons", ())),
            "line_up": cache(lambda: LineUp(self._store, snapshot.state, snapshot.view["started"])),
            "phones": self._table.phones,
            "chairs": lambda people: chairs(people, self._table.setting("aim", {}).get("places", {})),
            "last_night": partial(self._last_night, snapshot.view),
            "usual": self._usual,
            "regulars": lambda: regulars(self._store),
            **(page.context(self._store, snapshot) if page.context else {}),
        }

    def _last_night(self, view: View) -> Chronicle | None:
        """The latest night. It is replayed again only when the table has a new view."""
        known = self._night
        if known is None or known[0] is not view:
            known = view, None
            with suppress(Damaged):  # the spare copier reports it, and honours are only colour
                known = view, next((chronicle_of(self._store, n) for n in self._store.nights(most=1)), None)
            self._night = known
        return known[1]

    def _usual(self, game: str) -> dict[str, Any]:
        start = usual_start(self._store, game, self._table.snapshot.state)
        fields = GAMES[game].rules.model_fields
        return start.model_dump() | {"rules": house_rules(start).model_dump(), "fields": fields}
