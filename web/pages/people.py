"""The host's list of people: mending a name, and merging two entries that are one person, or one unit."""

from typing import Annotated

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.chronicle.standings import everyone
from companion.games.core.names import Name
from companion.games.messages import Message
from companion.store.store import Store
from companion.table.service import TableService
from web.guard import allow, body, sender

blueprint = Blueprint("people", __name__, url_prefix="/people")
PersonId = Annotated[str, Field(min_length=1, max_length=1000, pattern="^.+$")]


class PersonForm(Message):
    """Names one entry of the list."""

    person: PersonId


class RenameForm(PersonForm):
    """How that person is to be spelt."""

    name: Name


class MergeForm(PersonForm):
    """The entry that the person turns out to be."""

    into: PersonId


class UnitForm(Message):
    """Names one unit of a wager."""

    unit: Name


class UnitMergeForm(UnitForm):
    """The unit that it is the same as."""

    into: Name


@blueprint.get("")
@allow("host")
def page(table: TableService, store: Store) -> str:
    seated = [player["person"] for player in table.snapshot.view["players"]]
    return render_template(
        "people.html",
        people=everyone(store, seated),
        merged=store.people.merged_into,
        units=store.units.in_use(),
        unit_merges=store.units.merges(),
    )


@blueprint.post("/rename")
@allow("host")
def rename(table: TableService) -> ResponseReturnValue:
    form = body(RenameForm)
    table.rename_person(form.person, form.name, sender())
    return {}


@blueprint.post("/merge")
@allow("host")
def merge(table: TableService) -> ResponseReturnValue:
    form = body(MergeForm)
    table.merge_people(form.person, form.into, sender())
    return {}


@blueprint.post("/separate")
@allow("host")
def separate(table: TableService) -> ResponseReturnValue:
    table.separate_person(body(PersonForm).person, sender())
    return {}


@blueprint.post("/merge-units")
@allow("host")
def merge_units(table: TableService) -> ResponseReturnValue:
    form = body(UnitMergeForm)
    table.merge_units(form.unit, form.into)
    return {}


@blueprint.post("/separate-unit")
@allow("host")
def separate_unit(table: TableService) -> ResponseReturnValue:
    table.separate_unit(body(UnitForm).unit)
    return {}
