"""The host's page: phones and what they may do, the tavern's name, the date, and the reader's score."""

from typing import Literal

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.games.core.errors import require
from companion.games.core.names import Name
from companion.games.messages import Message
from companion.store.recovery import NOTICE
from companion.store.store import Store
from companion.table.service import TableService
from web.guard import allow, body, sender
from web.live import TAVERN_NAME
from web.pages import backups, people

blueprint = Blueprint("host", __name__, url_prefix="/host")
blueprint.register_blueprint(backups.blueprint)
blueprint.register_blueprint(people.blueprint)


class PhoneForm(Message):
    """Names one phone."""

    number: int = Field(ge=1, lt=2**62)


class ScorekeeperForm(PhoneForm):
    """Whether that phone may act for anyone."""

    scorekeeper: bool


class LockForm(Message):
    """Whether new phones are kept out."""

    locked: bool


class SignForm(Message):
    """The tavern's name, or nothing for the product's own."""

    name: Name | Literal[""]


class PhoneClock(Message):
    """The time by the host's phone, and its time zone."""

    now: float = Field(gt=1.7e9, lt=1e10)
    minutes_east: int = Field(ge=-14 * 60, le=14 * 60)


@blueprint.get("")
@allow("host")
def page(table: TableService, store: Store) -> str:
    notice, score = table.setting(NOTICE), store.readings.score()
    phones, own = table.phones, sender()
    cards = table.entrance.cards(own, table.snapshot.view["seq"])
    return render_template("host.html", known=phones, own=own, cards=cards, notice=notice, score=score)


@blueprint.post("/remove")
@allow("host")
def remove(table: TableService) -> ResponseReturnValue:
    number = body(PhoneForm).number
    require(number != sender().number, "That is this phone: the table would have no host.")
    table.remove_phone(number)
    return {}


@blueprint.post("/lock")
@allow("host")
def lock(table: TableService) -> ResponseReturnValue:
    table.lock(body(LockForm).locked)
    return {}


@blueprint.post("/sign")
@allow("host")
def sign(table: TableService) -> ResponseReturnValue:
    table.change_setting(TAVERN_NAME, body(SignForm).name)
    return {}


@blueprint.post("/clock")
@allow("host")
def clock(table: TableService) -> ResponseReturnValue:
    told = body(PhoneClock)
    table.tell_time(told.now, told.minutes_east)
    return {}


@blueprint.post("/notice")
@allow("host")
def dismiss_notice(table: TableService) -> ResponseReturnValue:
    table.change_setting(NOTICE, None)
    return {}


@blueprint.post("/scorekeeper")
@allow("host")
def scorekeeper(table: TableService) -> ResponseReturnValue:
    form = body(ScorekeeperForm)
    table.make_scorekeeper(form.number, form.scorekeeper)
    return {}
