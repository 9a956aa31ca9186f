"""The Flask app: one blueprint for each area, all behind the guard."""

from functools import partial
from typing import Any

from flask import Flask, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from companion.access.throttle import TooOften
from companion.games.catalogue import GAMES
from companion.games.core.errors import Malformed, Refused
from companion.store.database import NotStored
from companion.store.schema import Damaged
from companion.vision.pictures import PictureError
from web import filters
from web.guard import Guard, allow, role_of
from web.live import Pages
from web.pages import BLUEPRINTS, demo
from web.parts import Parts
from web.streams import Streams

STATUS_OF = {Malformed: 400, PictureError: 400, Refused: 409, TooOften: 429, NotStored: 503, Damaged: 500}
SENTENCES = {
    404: "There is nothing at that address.",
    405: "That address does not take that method.",
    500: "Something went wrong in the box, and is written in its log.",
}


def create_app(parts: Parts) -> Flask:
    app = Flask(__name__)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(filters.ALL)
    app.jinja_env.globals.update(games=GAMES, demo=parts.box.mock)
    app.extensions.update(parts=parts, pages=Pages(parts, app.jinja_env), streams=Streams())
    guard = Guard()
    app.before_request(guard.before)
    app.after_request(guard.after)
    app.context_processor(_about_the_phone)
    allow("watcher")(app.view_functions["static"])
    for blueprint in (*BLUEPRINTS, *[demo.blueprint] * parts.box.mock):
        app.register_blueprint(blueprint)
    app.register_error_handler(HTTPException, _http_error)
    for kind, status in STATUS_OF.items():
        app.register_error_handler(kind, partial(_error, status=status))
    return app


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
    return jsonify(error=why), status, headers
