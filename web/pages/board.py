"""The pages that keep themselves up to date, and the evidence that they show."""

from flask import Blueprint, Response, abort, g, render_template, request, send_file
from flask.blueprints import BlueprintSetupState

from companion.access.phones import SCRIPT
from companion.config import Config
from companion.store.store import Store
from companion.table.feed import Snapshot
from companion.table.service import TableService
from hardware.cameras.demo import DemoCamera
from web.guard import allow, cookie
from web.live import Audience, LivePage, Pages
from web.parts import Address
from web.streams import Streams

blueprint = Blueprint("board", __name__)
BOARD, TV, JOIN, SEATS = LivePage("board"), LivePage("tv", sounds=True), LivePage("join"), LivePage("seats")


def live_page(table: TableService, pages: Pages, page: LivePage, **context: object) -> str:
    """The whole page, with its live part drawn as the table is now."""
    snapshot = table.snapshot
    html = pages.html(page, snapshot, pages.audience(g.phone, cookie()))
    return render_template(
        f"{page.name}.html", page=page.name, html=html, seq=snapshot.view["seq"], **context
    )


def add_live_routes(to: Blueprint, *live_pages: LivePage) -> None:
    """Adds /live/NAME, a stream of drawings, and /live/NAME/once. The pages must be for the same role."""
    named = {page.name: page for page in live_pages}
    (role,) = {page.role for page in live_pages}
    rule = f"/live/<any({', '.join(named)}):page>"

    @allow(role)
    def stream(table: TableService, pages: Pages, streams: Streams, page: str) -> Response:
        return _stream(table, pages, streams, named[page])

    @allow(role)
    def poll(table: TableService, pages: Pages, page: str) -> Response:
        return _poll(table, pages, named[page])

    def add(state: BlueprintSetupState) -> None:  # to the app itself, as a blueprint may have a prefix
        state.app.add_url_rule(rule, f"{to.name}.stream", stream)
        state.app.add_url_rule(f"{rule}/once", f"{to.name}.poll", poll)

    to.record(add)


add_live_routes(blueprint, BOARD, TV, JOIN, SEATS)


@blueprint.get("/")
@allow("watcher")
def board(table: TableService, pages: Pages, config: Config, demo_camera: DemoCamera | None) -> str:
    return live_page(table, pages, BOARD, stage=demo_camera is not None, buttons=config.buttons)


@blueprint.get("/tv")
@allow("watcher")
def tv(table: TableService, pages: Pages, address: Address) -> str:
    return live_page(table, pages, TV, address=address(), has_buttons=table.snapshot.status["buttons"])


@blueprint.get("/seats")
@allow("player")
def seats(table: TableService, pages: Pages) -> str:
    return live_page(table, pages, SEATS)


@blueprint.get("/evidence/<name>")
@allow("player")
def evidence(store: Store, name: str) -> Response:
    path = store.pictures.path(name) or abort(404)
    response = send_file(path.absolute())
    response.headers["Cache-Control"] = "private, max-age=86400"
    return response


def _stream(table: TableService, pages: Pages, streams: Streams, page: LivePage) -> Response:
    """Draws anew when the table changes, or the phone does: it is let in, removed, or its code runs out."""
    sent_cookie, is_script = cookie(), g.phone is SCRIPT
    drawn_for: Audience | None = None

    def drawn(snapshots: list[Snapshot]) -> str:
        nonlocal drawn_for
        audience = pages.audience(SCRIPT if is_script else table.phones.phone(sent_cookie), sent_cookie)
        if not snapshots and audience == drawn_for:
            return ""
        drawn_for = audience
        return f"data: {pages.message(page, snapshots or [table.snapshot.quiet()], audience)}\n\n"

    return streams.respond(table.feed, drawn)


def _poll(table: TableService, pages: Pages, page: LivePage) -> Response:
    """For a screen that got no stream. `after` is the snapshot that it has, so that it misses no sound."""
    feed = table.feed
    snapshots = feed.after(request.args.get("after", feed.latest.number, int), 0) or [feed.latest.quiet()]
    message = pages.message(page, snapshots, pages.audience(g.phone, cookie()))
    return Response(message, mimetype="application/json")
