"""The pages that keep themselves up to date, and the evidence that they show."""

from flask import Blueprint, Response, abort, g, render_template, request, send_file

from companion.access.phones import SCRIPT
from companion.config import Config
from companion.store.store import Store
from companion.table.feed import Snapshot
from companion.table.service import TableService
from hardware.audio import tunes
from hardware.cameras.demo import DemoCamera
from web.guard import allow, cookie
from web.live import PAGES, Pages
from web.parts import Address
from web.streams import Streams

blueprint = Blueprint("board", __name__)
_PAGE = f"<any({', '.join(PAGES)}):page>"


def live_page(table: TableService, pages: Pages, page: str, **context: object) -> str:
    snapshot = table.snapshot
    html = pages.html(page, snapshot, pages.audience(g.phone, cookie()))
    return render_template(f"{page}.html", page=page, html=html, seq=snapshot.view["seq"], **context)


@blueprint.get("/")
@allow("watcher")
def board(table: TableService, pages: Pages, config: Config, demo_camera: DemoCamera | None) -> str:
    return live_page(table, pages, "board", stage=demo_camera is not None, buttons=config.buttons)


@blueprint.get("/tv")
@allow("watcher")
def tv(table: TableService, pages: Pages, address: Address) -> str:
    return live_page(table, pages, "tv", address=address(), tunes=tunes.as_data())


@blueprint.get("/seats")
@allow("player")
def seats(table: TableService, pages: Pages) -> str:
    return live_page(table, pages, "seats")


@blueprint.get(f"/live/{_PAGE}")
@allow("watcher")
def stream(table: TableService, pages: Pages, streams: Streams, page: str) -> Response:
    sent_cookie, is_script = cookie(), g.phone is SCRIPT

    def drawn(snapshots: list[Snapshot]) -> str:
        phone = SCRIPT if is_script else table.phones.phone(sent_cookie)  # it may be let in, or removed
        return f"data: {pages.message(page, snapshots, pages.audience(phone, sent_cookie))}\n\n"

    return streams.respond(table.feed, drawn)


@blueprint.get(f"/live/{_PAGE}/once")
@allow("watcher")
def poll(table: TableService, pages: Pages, page: str) -> Response:
    """For a screen that got no stream. `after` is the snapshot that it has, so that it misses no cue."""
    feed = table.feed
    snapshots = feed.after(request.args.get("after", feed.latest.number, int), 0) or [feed.latest.quiet()]
    message = pages.message(page, snapshots, pages.audience(g.phone, cookie()))
    return Response(message, mimetype="application/json")


@blueprint.get("/evidence/<name>")
@allow("player")
def evidence(store: Store, name: str) -> Response:
    path = store.pictures.path(name) or abort(404)
    response = send_file(path.absolute())
    response.headers["Cache-Control"] = "private, max-age=86400"
    return response
