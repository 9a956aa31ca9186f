"""The tab: who owes whom, and marking it paid."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.chronicle.standings import purses
from companion.games.core.names import Name
from companion.games.messages import Message
from web.guard import allow, body, sender
from web.parts import parts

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
def tab() -> str:
    store = parts().store
    night = next(iter(store.nights(most=1)), None)
    paid = purses(store, night.id, "paid") if night else []
    payments = store.tallies.payments(PAYMENTS_SHOWN)
    return render_template("tab.html", owed=purses(store), night=night, paid=paid, payments=payments)


@blueprint.post("/pay")
@allow("player")
def pay() -> ResponseReturnValue:
    store, due, date = parts().store, body(Payment), parts().writer.table.calendar.date()
    with store.db.transaction():
        store.tallies.pay(due.payer, due.payee, due.unit, due.amount, who=sender().label, date=date)
    return {}


@blueprint.post("/unpay")
@allow("player")
def unpay() -> ResponseReturnValue:
    store, mistake = parts().store, body(Mistake)
    with store.db.transaction():
        store.tallies.unpay(mistake.payment)
    return {}
