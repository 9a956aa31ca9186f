"""The pages that keep themselves up to date, and the evidence that they show."""

from flask import Blueprint, Response, abort, current_app, g, render_template, request, send_file
from flask.typing import ResponseReturnValue

from companion.access.phones import SCRIPT
from companion.table.feed import Snapshot
from web.guard import allow, cookie
from web.live import PAGES, Pages
from web.parts import parts

blueprint = Blueprint("board", __name__)
_PAGE = f"<any({', '.join(PAGES)}):page>"


def live_page(page: str, **context: object) -> str:
    pages: Pages = current_app.extensions["pages"]
    post = parts().writer.feed.latest
    html = pages.html(page, post, pages.audience(g.phone, cookie()))
    return render_template(f"{page}.html", page=page, html=html, seq=post.view["seq"], **context)


@blueprint.get("/")
@allow("watcher")
def board() -> str:
    return live_page("board", stage=parts().stage is not None, buttons=parts().config.buttons)


@blueprint.get("/tv")
@allow("watcher")
def tv() -> str:
    return live_page("tv", address=parts().address(), tunes=parts().tunes)


@blueprint.get("/seats")
@allow("player")
def seats() -> str:
    return live_page("seats")


@blueprint.get(f"/live/{_PAGE}")
@allow("watcher")
def stream(page: str) -> ResponseReturnValue:
    pages: Pages = current_app.extensions["pages"]
    door, sent_cookie, is_script = parts().door, cookie(), g.phone is SCRIPT

    def drawn(posts: list[Snapshot]) -> str:
        phone = SCRIPT if is_script else door.phone(sent_cookie)  # afresh: it may be let in, or removed
        return f"data: {pages.message(page, posts, pages.audience(phone, sent_cookie))}\n\n"

    response: Response = current_app.extensions["streams"].respond(parts().writer.feed, drawn)
    return response


@blueprint.get(f"/live/{_PAGE}/once")
@allow("watcher")
def poll(page: str) -> Response:
    """For a screen that got no stream. `after` is the post that it has, so that it misses no cue."""
    pages: Pages = current_app.extensions["pages"]
    feed = parts().writer.feed
    posts = feed.after(request.args.get("after", feed.latest.number, int), 0) or [feed.latest.quiet()]
    return Response(
        pages.message(page, posts, pages.audience(g.phone, cookie())), mimetype="application/json"
    )


@blueprint.get("/evidence/<name>")
@allow("player")
def evidence(name: str) -> Response:
    path = parts().store.pictures.path(name) or abort(404)
    response = send_file(path.absolute())
    response.headers["Cache-Control"] = "private, max-age=86400"
    return response
