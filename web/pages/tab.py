"""The tab, live: who owes whom, the plan for settling up, and marking it paid."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.chronicle.standings import purses, settlings
from companion.games.core.names import Name
from companion.games.messages import Message
from companion.store.store import Store
from companion.store.tab import AlreadyMarked
from companion.table.feed import Snapshot
from companion.table.service import TableService
from web.guard import allow, body, sender
from web.live import LivePage, Pages
from web.pages.board import add_live_routes, live_page

blueprint = Blueprint("tab", __name__, url_prefix="/tab")
PAYMENTS_SHOWN = 20


class PaymentForm(Message):
    """A payment to book. `after` is the id of the last one that the sender knows of.

    With `ask`, what looks like a repeat gets a question, and a yes sends its `confirmed` back.
    """

    payer: Name
    payee: Name
    unit: Name
    amount: int
    after: int | None = Field(default=None, ge=0, lt=2**62)
    ask: bool = False
    confirmed: int | None = Field(default=None, ge=0, lt=2**62)


class MistakenPayment(Message):
    """A payment to take back."""

    payment: int = Field(ge=1, lt=2**62)


def _context(store: Store, snapshot: Snapshot) -> dict[str, Any]:
    with store.db.lock:
        night = next(iter(store.nights(most=1)), None)
        return {
            "owed": settlings(store, snapshot.view["started"] or 0),
            "night": night,
            "paid": purses(store, night.id, "paid") if night else [],
            "payments": [(paid, store.tab.parties(paid.id)) for paid in store.tab.payments(PAYMENTS_SHOWN)],
            "whole": lambda person: person and store.people.exists(person) and store.people.get(person).id,
            "after": store.tab.last_payment(),
        }


TAB = LivePage("tab", "player", _context)
add_live_routes(blueprint, TAB)


@blueprint.get("")
@allow("player")
def tab(table: TableService, pages: Pages) -> str:
    return live_page(table, pages, TAB)


@blueprint.post("/pay")
@allow("player")
def pay(table: TableService) -> ResponseReturnValue:
    due = body(PaymentForm)
    try:
        table.pay(due.payer, due.payee, due.unit, due.amount, sender(), due.confirmed or due.after, due.ask)
    except AlreadyMarked as marked:
        if not due.ask or due.confirmed:
            raise
        question = f"{marked} Is this a second payment?"
        return {"error": str(marked), "question": question, "confirmed": marked.latest}, 409
    return {}


@blueprint.post("/unpay")
@allow("player")
def unpay(table: TableService) -> ResponseReturnValue:
    table.unpay(body(MistakenPayment).payment, sender())
    return {}
