"""The tab: who owes whom, and marking it paid."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.chronicle.standings import dues, purses
from companion.games.core.names import Name
from companion.games.messages import Message
from companion.store.store import Store
from companion.table.service import TableService
from web.guard import allow, body, sender

blueprint = Blueprint("tab", __name__, url_prefix="/tab")
PAYMENTS_SHOWN = 20


class Payment(Message):
    payer: Name
    payee: Name
    unit: Name
    amount: int


class Mistake(Message):
    payment: int = Field(ge=1, lt=2**62)


@blueprint.get("")
@allow("player")
def tab(store: Store) -> str:
    night = next(iter(store.nights(most=1)), None)
    paid = purses(store, night.id, "paid") if night else []
    payments = store.tab.payments(PAYMENTS_SHOWN)
    return render_template(
        "tab.html",
        owed=purses(store),
        night=night,
        paid=paid,
        payments=payments,
        dues=lambda unit: dues(store, unit),
    )


@blueprint.post("/pay")
@allow("player")
def pay(table: TableService) -> ResponseReturnValue:
    due = body(Payment)
    table.pay(due.payer, due.payee, due.unit, due.amount, sender())
    return {}


@blueprint.post("/unpay")
@allow("player")
def unpay(table: TableService) -> ResponseReturnValue:
    table.unpay(body(Mistake).payment)
    return {}
