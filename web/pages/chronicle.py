"""The nights, and taking them away as files."""

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from companion.chronicle.export import FORMATS
from companion.chronicle.night import chronicle_of
from companion.chronicle.standings import standings
from companion.store.store import Store
from companion.store.tallies import ALL_TIME
from companion.table.service import TableService
from web.chart import chart_of
from web.guard import allow

blueprint = Blueprint("chronicle", __name__, url_prefix="/chronicle")
NIGHTS_ON_A_PAGE = 20
_NIGHT = "/<int(max=4000000000):night>"


@blueprint.get("")
@allow("player")
def nights(store: Store) -> str:
    before = min(max(request.args.get("before", 0, int), 0), 2**62)
    found = store.nights(before, NIGHTS_ON_A_PAGE + 1)
    shown = [(night, standings(store, night.id)) for night in found[:NIGHTS_ON_A_PAGE]]
    more = len(found) > NIGHTS_ON_A_PAGE
    all_time = standings(store, ALL_TIME, unnamed=False)
    return render_template("chronicle.html", nights=shown, more=more, all_time=all_time)


@blueprint.get(_NIGHT)
@allow("player")
def one_night(store: Store, night: int) -> str:
    chronicle = chronicle_of(store, store.night(night) or abort(404))
    charts = [chart_of(winnings) for winnings in chronicle.winnings()]
    return render_template("night.html", chronicle=chronicle, charts=charts, kept=store.pictures.path)


@blueprint.post(f"{_NIGHT}/delete")
@allow("host")
def delete(table: TableService, night: int) -> ResponseReturnValue:
    table.delete_night(night)
    return {}


@blueprint.get("/nights.<any(json, csv):kind>")
@allow("player")
def export(store: Store, kind: str) -> Response:
    response = Response(FORMATS[kind](store), mimetype="text/csv" if kind == "csv" else "application/json")
    response.headers["Content-Disposition"] = f"attachment; filename=nights.{kind}"
    return response
