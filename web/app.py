"""The Flask app: one blueprint for each area, all behind the guard."""

import mimetypes
from collections.abc import MutableMapping
from functools import partial
from typing import Any

from flask import Flask, Response, abort, g, jsonify, render_template, request, send_from_directory
from flask.templating import Environment
from flask.typing import ResponseReturnValue
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader
from werkzeug.exceptions import HTTPException

from companion.access.throttle import TooOften
from companion.games.catalogue import GAMES
from companion.games.core.errors import BadField, Malformed, Refused
from companion.store.database import NotStored
from companion.store.schema import Damaged
from companion.vision.pictures import PictureError
from web import filters
from web.guard import Guard, allow, role_of
from web.lending import Lending
from web.live import Pages, tavern_name
from web.pages import BLUEPRINTS, demo
from web.parts import Parts, supplied
from web.streams import Streams
from web.uploads import take_uploads

STATUS_OF = {Malformed: 400, PictureError: 400, Refused: 409, TooOften: 429, NotStored: 503, Damaged: 500}
SENTENCES = {
    404: "There is nothing at that address.",
    405: "That address does not take that method.",
    500: "Something went wrong in the box, and is written in its log.",
}


class _Templates(Environment):
    """All templates share one dict of globals. Jinja's own layered map took a fifth of each drawing."""

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **d} if d else self.globals


def create_app(parts: Parts) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which no browser will run
    app = Flask(__name__)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_environment = _Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(filters.ALL)
    app.jinja_env.globals.update(games=GAMES, demo=parts.box.mock)
    app.jinja_env.globals.update(cast=parts.cast, drawn_table=parts.demo_camera is not None)
    app.jinja_env.globals.update(tavern=partial(tavern_name, parts.table))
    guard = Guard(parts.table, parts.config.names)
    app.before_request(guard.before)
    app.after_request(guard.after)
    take_uploads(app)
    app.context_processor(_about_the_phone)
    allow("watcher")(app.view_functions["static"])
    _add_games(app)
    for blueprint in [*BLUEPRINTS, demo.blueprint] if parts.box.mock else BLUEPRINTS:
        app.register_blueprint(blueprint)
    pages = Pages(parts.table, parts.store, parts.config, app.jinja_env)
    lending = Lending(parts.table, parts.camera)
    _supply(app, vars(parts) | {"pages": pages, "streams": Streams(), "lending": lending})
    app.register_error_handler(HTTPException, _http_error)
    for kind, status in STATUS_OF.items():
        app.register_error_handler(kind, partial(_error, status=status))
    return app


def _add_games(app: Flask) -> None:
    """A game's package holds what is named games/NAME/... among the templates and under /static."""
    own = {name: FileSystemLoader(game.folder / "templates") for name, game in GAMES.items()}
    app.jinja_env.loader = ChoiceLoader(
        [app.create_global_jinja_loader(), PrefixLoader({"games": PrefixLoader(own)})]
    )

    def game_files(name: str) -> list[str]:
        """The address of each game's own script or style sheet of this name."""
        having = (game for game in GAMES.values() if (game.folder / "static" / name).is_file())
        return [f"/static/games/{game.name}/{name}" for game in having]

    app.jinja_env.globals.update(game_files=game_files)

    @allow("watcher")
    def game_file(game: str, name: str) -> Response:
        return send_from_directory((GAMES.get(game) or abort(404)).folder / "static", name)

    app.add_url_rule("/static/games/<game>/<path:name>", view_func=game_file)


def _supply(app: Flask, parts: dict[str, object]) -> None:
    app.extensions["parts"] = parts
    app.view_functions = {name: supplied(route, parts) for name, route in app.view_functions.items()}
    app.before_request_funcs[None] = [supplied(hook, parts) for hook in app.before_request_funcs[None]]


def _about_the_phone() -> dict[str, Any]:
    return {"role": role_of(g.phone)}


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    return _error(SENTENCES.get(status, error.description), status)


def _error(error: object, status: int) -> ResponseReturnValue:
    why = f"The store is damaged: {error}." if isinstance(error, Damaged) else str(error)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "15"}}.get(status, {})
    if request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
        return render_template("error.html", why=why, status=status), status, headers
    field = {"field": error.field, "cause": error.cause} if isinstance(error, BadField) else {}
    return jsonify(error=why, **field), status, headers
