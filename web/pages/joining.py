"""Getting let in, taking a seat, the line-up, and answering what another phone asks."""

import io
from dataclasses import replace

import segno
from flask import Blueprint, Response, g, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.access.entrance import INVITE_SECONDS
from companion.access.phones import Phone
from companion.arbiter.inputs import Order
from companion.games.commands import CommandRequest
from companion.games.core.errors import require
from companion.games.core.ledger import MOST_PLAYERS
from companion.games.core.names import Name
from companion.games.messages import Message
from companion.table.service import TableService
from web.guard import allow, body, cookie, sender, with_cookie
from web.live import Pages
from web.pages.board import JOIN, live_page
from web.parts import Address

blueprint = Blueprint("joining", __name__)


class Knock(Message):
    """Who is asking to be let in."""

    name: Name | None = None


class SeatChoice(Message):
    """The name that a phone plays as. A scorekeeper who has `confirmed` takes it from another phone."""

    seat: Name | None = None
    confirmed: bool = False


class Answer(Message):
    """Yes or no to the card with this `ticket`."""

    ticket: str
    yes: bool


class Player(Message):
    """Names someone for the line-up."""

    name: Name


class PlacedPlayer(Player):
    """Where in the line-up they go, counting from 0, and the kind of `character` that they are."""

    character: Name | None = None
    place: int | None = Field(None, ge=0, lt=MOST_PLAYERS)


@blueprint.get("/join")
@allow("watcher")
def join(table: TableService, pages: Pages) -> ResponseReturnValue:
    is_settled = "asked" in request.args and g.phone and g.phone.seat
    return redirect("/") if is_settled else live_page(table, pages, JOIN)


@blueprint.post("/join")
@allow("watcher")
def ask(table: TableService) -> Response:
    require(g.phone is None, "This phone is already in.")
    name = body(Knock).name if request.get_data() else None
    asking = table.entrance.code_of(cookie()) is not None
    return with_cookie(jsonify({}), cookie() if asking else table.ask_in(request.remote_addr or "", name))


@blueprint.get("/enter/<secret>")
@allow("watcher")
def enter(table: TableService, secret: str) -> Response:
    let_in = table.enter(secret, cookie(), request.remote_addr or "")
    page = "/" if secret == table.entrance.host_link else "/join"
    return with_cookie(make_response(redirect(page)), let_in)


@blueprint.get("/invite")
@allow("player")
def invite(table: TableService, address: Address) -> str:
    link = f"{address()}/enter/{table.invite()}"
    return render_template("invite.html", link=link, minutes=INVITE_SECONDS // 60)


@blueprint.get("/invite.svg")
@allow("player")
def invitation(table: TableService, address: Address) -> Response:
    """A QR code that lets a phone in or, at a locked table, only opens the board."""
    link = address() if table.entrance.locked else f"{address()}/enter/{table.invite()}"
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", omitsize=True, light="#fff")
    return Response(picture.getvalue(), mimetype="image/svg+xml")


@blueprint.post("/join/seat")
@allow("player")
def sit(table: TableService) -> ResponseReturnValue:
    choice = body(SeatChoice)
    if (
        choice.seat
        and sender().acts_for_anyone
        and not choice.confirmed
        and table.is_held(choice.seat, sender())
    ):
        taken = f"Another phone already plays as {choice.seat}."
        return {"error": taken, "question": f"{taken} Move the seat to this phone?"}, 409
    _deal_in(table, table.sit(sender(), choice.seat))
    return {}


@blueprint.post("/answer")
@allow("player")
def answer(table: TableService) -> ResponseReturnValue:
    given = body(Answer)
    agreed = table.answer(sender(), given.ticket, given.yes)
    if agreed and agreed.command:
        table.act(Order(agreed.command), replace(agreed.phone, backed_by=sender().label))
    elif agreed:
        _deal_in(table, agreed.phone)
    return {}


@blueprint.post("/line-up")
@allow("scorekeeper")
def line_up(table: TableService) -> ResponseReturnValue:
    player = body(PlacedPlayer)
    table.line_up(player.name, player.place, player.character)
    return {}


@blueprint.post("/line-up/remove")
@allow("scorekeeper")
def stand_down(table: TableService) -> ResponseReturnValue:
    table.stand_down(body(Player).name)
    return {}


def _deal_in(table: TableService, phone: Phone) -> None:
    """Someone with no seat gets one in the running game if it takes latecomers, and else in the next."""
    snapshot = table.snapshot
    if phone.seat is None or phone.player(snapshot.state) is not None:
        return
    if "join" in snapshot.view["offers"]:
        table.act(Order(CommandRequest({"do": "join", "player": phone.seat})), phone)
    else:
        table.line_up(phone.seat)
