"""The nights, and taking them away as files."""

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from companion.chronicle.export import FORMATS
from companion.chronicle.night import chronicle_of
from companion.chronicle.standings import standings
from companion.games.core.errors import require
from companion.store.tallies import ALL_TIME
from web.chart import chart_of
from web.guard import allow
from web.parts import parts

blueprint = Blueprint("chronicle", __name__, url_prefix="/chronicle")
NIGHTS_ON_A_PAGE = 20
_NIGHT = "/<int(max=4000000000):night>"


@blueprint.get("")
@allow("player")
def nights() -> str:
    store = parts().store
    before = min(max(request.args.get("before", 0, int), 0), 2**62)
    found = store.nights(before, NIGHTS_ON_A_PAGE + 1)
    shown = [(night, standings(store, night.id)) for night in found[:NIGHTS_ON_A_PAGE]]
    more = len(found) > NIGHTS_ON_A_PAGE
    return render_template("chronicle.html", nights=shown, more=more, all_time=standings(store, ALL_TIME))


@blueprint.get(_NIGHT)
@allow("player")
def one_night(night: int) -> str:
    store = parts().store
    chronicle = chronicle_of(store, store.night(night) or abort(404))
    charts = [chart_of(winnings) for winnings in chronicle.winnings()]
    return render_template("night.html", chronicle=chronicle, charts=charts, kept=store.pictures.path)


@blueprint.post(f"{_NIGHT}/delete")
@allow("host")
def delete(night: int) -> ResponseReturnValue:
    store, writer = parts().store, parts().writer
    table = writer.table

    def delete_it() -> None:
        require(store.night(night), "That night is already gone.")
        in_use = table.state and table.history.last and table.history.last.row.night == night
        require(not in_use, "A game of that night is still on the table: end it first.")
        store.delete_night(night)
        table.reload()

    writer.call(delete_it)
    return {}


@blueprint.get("/nights.<any(json, csv):kind>")
@allow("player")
def export(kind: str) -> Response:
    response = Response(
        FORMATS[kind](parts().store), mimetype="text/csv" if kind == "csv" else "application/json"
    )
    response.headers["Content-Disposition"] = f"attachment; filename=nights.{kind}"
    return response
