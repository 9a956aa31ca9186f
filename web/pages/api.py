"""The routes that programs rely on, and the other things that a phone can do to a game."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue
from pydantic import AliasChoices, Field

from companion.access.proposals import Proposal
from companion.arbiter.inputs import Accept, Lift, Order, Reading, RollCall, RunTimer
from companion.cues import BUTTONS, Edge
from companion.games.commands import CommandRequest
from companion.games.core.errors import BadField, NeedsYes, Refused
from companion.games.messages import Message
from companion.table.feed import Snapshot
from companion.table.service import TableService
from companion.vision import pictures
from companion.vision.reading import Picture
from web.guard import allow, body, sender
from web.parts import PhotoReaders
from web.streams import Streams

blueprint = Blueprint("api", __name__, url_prefix="/api")
LARGEST_PHOTO = 25_000_000
_decoding = threading.Lock()


class Guess(Message):
    """The guess that a phone shows: two `dice`, or the `values` of another sensor."""

    values: list[int] = Field(validation_alias=AliasChoices("dice", "values"))


class Press(Message):
    """Names one of the box's buttons."""

    button: str


@blueprint.get("/state")
@allow("watcher")
def state(table: TableService) -> Response:
    return Response(table.snapshot.view_json, mimetype="application/json")


@blueprint.get("/status")
@allow("watcher")
def status(table: TableService) -> ResponseReturnValue:
    return table.snapshot.status


@blueprint.get("/events")
@allow("watcher")
def events(table: TableService, streams: Streams) -> Response:
    sent = -1

    def views(snapshots: list[Snapshot]) -> str:
        nonlocal sent
        fresh = {each.view["seq"]: each for each in snapshots if each.view["seq"] > sent}
        sent = snapshots[-1].view["seq"] if snapshots else sent
        return "".join(f"data: {snapshot.view_json}\n\n" for snapshot in fresh.values())

    return streams.respond(table.feed, views)


@blueprint.post("/commands")
@allow("player")
def commands(table: TableService) -> ResponseReturnValue:
    """One that needs another's yes is refused for now, and that other is asked."""
    sent, seq = CommandRequest.from_json(request.get_data()), table.snapshot.view["seq"]
    try:
        return table.act(Order(sent), sender())
    except NeedsYes as need:
        table.propose(Proposal(sender().id, need, command=sent.fields, seq=seq))
        raise


@blueprint.post("/press")
@allow("scorekeeper")
def press(table: TableService) -> ResponseReturnValue:
    """A tap on the big screen's keys. There are no holds, which could name a new host or switch off."""
    button, at = body(Press).button, table.clock()
    if button not in BUTTONS:
        raise BadField("button", f"must be one of {', '.join(BUTTONS)}")
    table.button(Edge(button, True, at))
    table.button(Edge(button, False, at))
    table.catch_up()
    return table.snapshot.view


@blueprint.post("/lift")
@allow("player")
def lift(table: TableService) -> ResponseReturnValue:
    """As the box's Dishonesty button: the camera looks now, whatever has been keyed."""
    return table.act(Lift(), sender())


@blueprint.post("/roll_call")
@allow("player")
def roll_call(table: TableService) -> ResponseReturnValue:
    """Each player in turn shows their dice, so that the camera learns where they sit."""
    table.act(RollCall(), sender())
    return table.snapshot.status


@blueprint.post("/timer")
@allow("player")
def timer(table: TableService) -> ResponseReturnValue:
    table.act(RunTimer(), sender())
    return table.snapshot.status


@blueprint.post("/guess")
@allow("player")
def guess(table: TableService) -> ResponseReturnValue:
    """Accepts the sensor's best guess, provided that it is still the one that the phone showed."""
    return table.act(Accept(tuple(body(Guess).values)), sender())


@blueprint.get("/guess.jpg")
@allow("player")
def guess_picture(table: TableService) -> Response:
    """What the best guess was read from, marked."""
    look = table.snapshot.look
    return Response((look and look.picture) or abort(404), mimetype="image/jpeg")


@blueprint.post("/photo")
@allow("player", largest=LARGEST_PHOTO)
def photo(table: TableService, photo_readers: PhotoReaders) -> ResponseReturnValue:
    """The body is a photo of what the lifted cup held."""
    look = table.snapshot.look
    if look is None or look.kind not in photo_readers:
        raise Refused("No lifted cup is waiting for a photo.")
    with sent_picture() as picture:
        observation = photo_readers[look.kind](picture)
    return table.act(Reading(look.number, observation), sender())


@contextmanager
def sent_picture() -> Iterator[Picture]:
    """One at a time, since each may take tens of megabytes."""
    if not _decoding.acquire(timeout=1):
        abort(429, "Another photo is being read: try again in a moment.")
    try:
        yield pictures.decode(request.get_data(cache=False))
    finally:
        _decoding.release()
