"""Getting let in, and taking a seat."""

from flask import Blueprint, Response, g, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.access.phones import INVITE_SECONDS
from companion.games.core.errors import require
from companion.games.core.names import Name
from companion.games.messages import Message
from web.guard import allow, body, cookie, sender, with_cookie
from web.pages.board import live_page
from web.parts import parts

blueprint = Blueprint("joining", __name__)


class Seat(Message):
    seat: Name | None = None


@blueprint.get("/join")
@allow("watcher")
def join() -> str:
    return live_page("join")


@blueprint.post("/join")
@allow("watcher")
def ask() -> Response:
    require(g.phone is None, "This phone is already in.")
    door = parts().door
    asking = door.code_of(cookie()) is not None
    return with_cookie(jsonify(), cookie() if asking else door.ask(request.remote_addr or ""))


@blueprint.get("/enter/<secret>")
@allow("watcher")
def enter(secret: str) -> Response:
    door = parts().door
    let_in = door.enter(secret, cookie(), request.remote_addr or "")
    return with_cookie(make_response(redirect("/" if secret == door.host_link else "/join")), let_in)


@blueprint.get("/invite")
@allow("player")
def invite() -> str:
    link = f"{parts().address()}/enter/{parts().door.invite()}"
    return render_template("invite.html", link=link, minutes=INVITE_SECONDS // 60)


@blueprint.post("/join/seat")
@allow("player")
def sit() -> ResponseReturnValue:
    parts().door.sit(sender(), body(Seat).seat)
    return {}
