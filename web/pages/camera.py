"""Aiming the camera from the host's phone. These are the only routes that send a camera's frame."""

from dataclasses import replace
from typing import Annotated, Literal

import cv2
from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.games.core.errors import Malformed, Refused, require
from companion.games.core.names import listed
from companion.games.messages import Message
from companion.table.service import TableService
from companion.vision import boxes
from companion.vision.camera.advice import advise_on_seats, advise_on_zone
from companion.vision.camera.protocol import MOST_PLACES, SMALLEST_ZONE, Aim, CameraError, Share, check_zone
from companion.vision.camera.service import CameraService
from companion.vision.pictures import annotate, jpeg
from companion.vision.reading import Picture, Reading
from companion.vision.watching.finding import NoVerdict
from web.guard import allow, body

blueprint = Blueprint("camera", __name__, url_prefix="/camera")
SHOWN_SIDE = 960


class ZoneEdges(Message):
    """The reveal zone, in shares of the picture."""

    left: float
    top: float
    right: float
    bottom: float


class Mains(Message):
    """The frequency at which the lamps flicker."""

    hz: Literal[50, 60]


class NamedPlaces(Message):
    """Where each player's cup stands, by name, in shares of the picture. It replaces all earlier places."""

    places: dict[str, Annotated[list[Share], Field(min_length=2, max_length=2)]] = Field(
        max_length=MOST_PLACES
    )


@blueprint.get("")
@allow("host")
def page(table: TableService, camera: CameraService) -> str:
    return render_template(
        "camera.html", aim=camera.aim, smallest=SMALLEST_ZONE, outside=_outside(table, camera.aim)
    )


@blueprint.get("/picture.jpg")
@allow("host")
def picture(table: TableService, camera: CameraService) -> Response:
    """All that the camera sees, with the dice in the zone boxed."""
    whole, aim = _picture_now(table, camera), camera.aim
    reading = camera.read(aim.crop(whole)) or Reading(())
    zoom, corner = SHOWN_SIDE / max(whole.shape), complex(*aim.box(whole)[:2])
    dice = [replace(die, box=boxes.scaled(boxes.moved(die.box, corner), zoom, zoom)) for die in reading.dice]
    shown = cv2.resize(whole, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    return Response(jpeg(annotate(shown, dice), 70), mimetype="image/jpeg")


@blueprint.get("/places")
@allow("host")
def places_page(table: TableService, camera: CameraService) -> str:
    players = [(name, camera.aim.places.get(person)) for name, person in _people(table).items()]
    return render_template(
        "camera_places.html", players=players, zone=camera.aim.zone, outside=_outside(table, camera.aim)
    )


@blueprint.post("/places")
@allow("host")
def places(table: TableService, camera: CameraService) -> ResponseReturnValue:
    """A name that a narrowed zone has left outside may stay there while the others are moved in."""
    people, aim, by_person = _people(table), camera.aim, {}
    for name, (x, y) in body(NamedPlaces).places.items():
        require(name in people, f"Nobody called {name} is at the table.")
        was_outside = people[name] in aim.places and not aim.sees(aim.places[people[name]])
        require(aim.sees((x, y)) or was_outside, f"{name}'s place is outside the zone: widen the zone.")
        by_person[people[name]] = x, y
    return _keep(table, camera, aim.model_copy(update={"places": by_person}))


@blueprint.post("/zone")
@allow("host")
def zone(table: TableService, camera: CameraService) -> ResponseReturnValue:
    edges = body(ZoneEdges)
    try:
        checked = check_zone((edges.left, edges.top, edges.right, edges.bottom))
    except ValueError as error:
        raise Malformed(str(error)) from None
    require_no_play(table)
    return _keep(table, camera, camera.aim.model_copy(update={"zone": checked}))


@blueprint.post("/mains")
@allow("host")
def mains(table: TableService, camera: CameraService) -> ResponseReturnValue:
    return _keep(table, camera, camera.aim.model_copy(update={"mains_hz": body(Mains).hz}))


@blueprint.post("/focus")
@allow("host")
def focus(table: TableService, camera: CameraService) -> ResponseReturnValue:
    require_no_play(table)
    try:
        return _keep(table, camera, camera.focus())
    except CameraError as error:
        raise Refused(str(error)) from None


@blueprint.post("/test")
@allow("host")
def test(table: TableService, camera: CameraService) -> ResponseReturnValue:
    whole, aim = _picture_now(table, camera), camera.aim
    in_zone, in_whole = camera.read(aim.crop(whole)), camera.read(whole)
    if in_zone is None or in_whole is None:
        raise Refused(NoVerdict.NO_READER)
    names = {person: name for name, person in _people(table).items()}
    return {
        "dice": sorted((die.face for die in in_zone.dice), reverse=True),
        "advice": [
            *advise_on_seats(aim, whole, names),
            *advise_on_zone(
                whole, aim.box(whole), in_zone, in_whole, has_places=bool(names.keys() & aim.places)
            ),
        ],
    }


def require_no_play(table: TableService) -> None:
    require(
        not table.snapshot.in_play, "A round is in play, and the camera might show a secret: finish it first."
    )


def _picture_now(table: TableService, camera: CameraService) -> Picture:
    require_no_play(table)
    whole = camera.picture_now()
    require_no_play(table)  # one may have begun while the camera was asked
    if whole is None:
        status = camera.status()
        raise Refused(
            status.fault or (NoVerdict.NO_CAMERA if status.camera is None else NoVerdict.NO_PICTURE)
        )
    return whole


def _people(table: TableService) -> dict[str, str]:
    """Each seated player's name, with the person who bears it."""
    return {player["name"]: player["person"] for player in table.snapshot.view["players"] if player["seat"]}


def _outside(table: TableService, aim: Aim) -> str:
    """Says whose places the zone leaves out, if any."""
    placed = {name: aim.places[person] for name, person in _people(table).items() if person in aim.places}
    names = [name for name, place in placed.items() if not aim.sees(place)]
    return f"The zone leaves out {listed(names)}: widen it, or move the names in." if names else ""


def _keep(table: TableService, camera: CameraService, aim: Aim) -> ResponseReturnValue:
    """Stored first, so that a full disk changes nothing."""
    table.change_setting("aim", stored := aim.model_dump(mode="json"))
    camera.set_aim(aim)
    return stored | {"outside": _outside(table, aim)}
