"""The live part of a page. It is drawn once for each post and audience, however many phones show it."""

import json
import threading
from dataclasses import asdict, dataclass
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from companion.access.phones import Phone
from companion.config import Config
from companion.cues import has_digits
from companion.games.catalogue import GAMES
from companion.games.commands import house_rules
from companion.games.core.names import name_key
from companion.store.recovery import NOTICE
from companion.store.store import Store
from companion.table.feed import Snapshot
from companion.table.game_defaults import regulars, usual_start
from companion.table.service import TableService
from web.guard import role_of

PAGES = ("board", "tv", "join", "seats")


@dataclass(frozen=True)
class Audience:
    role: str
    seat: str | None
    code: str | None


class Pages:
    def __init__(self, table: TableService, store: Store, config: Config, templates: Environment) -> None:
        self._table, self._store, self._config, self._templates = table, store, config, templates
        self._drawn: dict[tuple[str, Audience], str] = {}
        self._drawn_for = -1
        self._lock = threading.Lock()

    def audience(self, phone: Phone | None, cookie: str) -> Audience:
        code = None if phone or not cookie else self._table.phones.code_of(cookie)
        return Audience(role_of(phone), phone.seat if phone else None, code)

    def html(self, page: str, post: Snapshot, audience: Audience) -> Markup:
        return Markup(self._templates.get_template(f"live/{page}.html").render(self._context(post, audience)))

    def message(self, page: str, posts: list[Snapshot], audience: Audience) -> str:
        """JSON for the page's script: the latest post drawn, with the cues of all of them."""
        post = posts[-1]
        with self._lock:
            if post.number != self._drawn_for:
                self._drawn, self._drawn_for = {}, post.number
            if (page, audience) not in self._drawn:
                self._drawn[page, audience] = self.html(page, post, audience)
            html = self._drawn[page, audience]
        fields = {
            "post": post.number,
            "seq": post.view["seq"],
            "role": audience.role,
            "now": self._table.clock(),
            "countdown": post.status["countdown"],
            "cues": [asdict(cue) for post in posts for cue in post.cues] if page == "tv" else [],
        }
        return json.dumps(fields | {"html": html})

    def _context(self, post: Snapshot, audience: Audience) -> dict[str, Any]:
        players = post.view["players"]
        seat = name_key(audience.seat or "")
        return {
            "view": post.view,
            "status": post.status,
            "recent": post.recent,
            "role": audience.role,
            "plays": audience.role != "watcher",
            "seat": audience.seat,
            "me": next((player for player in players if name_key(player["name"]) == seat), None),
            "still_in": [player["name"] for player in players if player["in"]],
            "code": audience.code,
            "locked": self._table.phones.locked,
            "has_digits": has_digits(self._config.buttons),
            "notice": audience.role == "host" and self._table.setting(NOTICE),
            "usual": self._usual,
            "regulars": lambda: regulars(self._store),
        }

    def _usual(self, game: str) -> dict[str, Any]:
        start = usual_start(self._store, game, self._table.snapshot.state)
        fields = GAMES[game].rules.model_fields
        return start.model_dump() | {"rules": house_rules(start).model_dump(), "fields": fields}
