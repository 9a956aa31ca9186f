"""Getting let in, and taking a seat."""

from dataclasses import replace

from flask import Blueprint, Response, g, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.access.phones import INVITE_SECONDS, Phone
from companion.games.commands import CommandRequest
from companion.games.core.errors import require
from companion.games.core.names import Name, name_key
from companion.games.messages import Message
from companion.table.service import TableService
from web.guard import allow, body, cookie, sender, with_cookie
from web.live import Pages
from web.pages.board import JOIN, live_page
from web.parts import Address

blueprint = Blueprint("joining", __name__)


class SeatChoice(Message):
    """The name that a phone plays as. `confirmed` takes it from another phone that has it."""

    seat: Name | None = None
    confirmed: bool = False


@blueprint.get("/join")
@allow("watcher")
def join(table: TableService, pages: Pages) -> str:
    return live_page(table, pages, JOIN)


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
    """A name that is new to the game is dealt in, where the game takes latecomers."""
    phone, choice = sender(), body(SeatChoice)
    holders = _other_phones_at(table, choice.seat, phone) if choice.seat else []
    if holders and not choice.confirmed:
        taken = f"Another phone already plays as {holders[0].seat}."
        return {"error": taken, "question": f"{taken} Move the seat to this phone?"}, 409
    snapshot = table.snapshot
    is_new = choice.seat and name_key(choice.seat) not in map(name_key, snapshot.names)
    if is_new and "join" in snapshot.view["offers"]:
        table.submit(CommandRequest({"do": "join", "player": choice.seat}), replace(phone, seat=choice.seat))
    for holder in holders:
        table.sit(holder, None)
    table.sit(phone, choice.seat)
    return {}


def _other_phones_at(table: TableService, seat: str, own: Phone) -> list[Phone]:
    seated = (phone for phone in table.phones.phones if phone.id != own.id)
    return [phone for phone in seated if phone.seat and name_key(phone.seat) == name_key(seat)]
