"""The tab, live: who owes whom, the plan for settling up, and marking it paid."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.chronicle.standings import dues, purses
from companion.games.core.names import Name
from companion.games.messages import Message
from companion.store.store import Store
from companion.table.feed import Snapshot
from companion.table.service import TableService
from web.guard import allow, body, sender
from web.live import LivePage, Pages
from web.pages.board import add_live_routes, live_page

blueprint = Blueprint("tab", __name__, url_prefix="/tab")
PAYMENTS_SHOWN = 20


class PaymentForm(Message):
    """A payment to book. `after` is the id of the last one that the page showed."""

    payer: Name
    payee: Name
    unit: Name
    amount: int
    after: int | None = Field(default=None, ge=0, lt=2**62)


class MistakenPayment(Message):
    """A payment to take back."""

    payment: int = Field(ge=1, lt=2**62)


def _context(store: Store, _: Snapshot) -> dict[str, Any]:
    with store.db.lock:
        night = next(iter(store.nights(most=1)), None)
        return {
            "owed": [(purse, dues(store, purse.unit)) for purse in purses(store)],
            "night": night,
            "paid": purses(store, night.id, "paid") if night else [],
            "payments": store.tab.payments(PAYMENTS_SHOWN),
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
    table.pay(due.payer, due.payee, due.unit, due.amount, sender(), due.after)
    return {}


@blueprint.post("/unpay")
@allow("player")
def unpay(table: TableService) -> ResponseReturnValue:
    table.unpay(body(MistakenPayment).payment, sender())
    return {}
