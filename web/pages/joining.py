"""Getting let in, and taking a seat."""

from flask import Blueprint, Response, g, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.access.phones import INVITE_SECONDS
from companion.games.core.errors import require
from companion.games.core.names import Name
from companion.games.messages import Message
from companion.table.service import TableService
from web.guard import allow, body, cookie, sender, with_cookie
from web.live import Pages
from web.pages.board import live_page
from web.parts import Address

blueprint = Blueprint("joining", __name__)


class Seat(Message):
    seat: Name | None = None


@blueprint.get("/join")
@allow("watcher")
def join(table: TableService, pages: Pages) -> str:
    return live_page(table, pages, "join")


@blueprint.post("/join")
@allow("watcher")
def ask(table: TableService) -> Response:
    require(g.phone is None, "This phone is already in.")
    asking = table.phones.code_of(cookie()) is not None
    return with_cookie(jsonify(), cookie() if asking else table.ask_in(request.remote_addr or ""))


@blueprint.get("/enter/<secret>")
@allow("watcher")
def enter(table: TableService, secret: str) -> Response:
    let_in = table.enter(secret, cookie(), request.remote_addr or "")
    return with_cookie(make_response(redirect("/" if secret == table.phones.host_link else "/join")), let_in)


@blueprint.get("/invite")
@allow("player")
def invite(table: TableService, address: Address) -> str:
    link = f"{address()}/enter/{table.invite()}"
    return render_template("invite.html", link=link, minutes=INVITE_SECONDS // 60)


@blueprint.post("/join/seat")
@allow("player")
def sit(table: TableService) -> ResponseReturnValue:
    table.sit(sender(), body(Seat).seat)
    return {}
