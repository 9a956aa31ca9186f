"""The on-screen box and table of `companion demo`. The buttons are the mock pins themselves."""

import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.arbiter.inputs import Reading
from companion.games import sitting
from companion.games.core.errors import Malformed, Refused, require
from companion.games.core.waits import Observe
from companion.games.messages import Message
from companion.table.service import TableService
from companion.vision.camera.service import CameraService
from companion.vision.pictures import jpeg
from hardware.box import Box
from hardware.cameras.demo import DemoCamera
from hardware.cameras.demo_coins import MOST_COINS
from web.guard import allow, body, sender
from web.pages.api import LARGEST_PHOTO, sent_picture
from web.parts import PhotoReaders

blueprint = Blueprint("demo", __name__, url_prefix="/api/demo")
_LIFTED_FIRST = 4.0  # seconds for which open dice may still be waiting for their press of Dishonesty


class ButtonTap(Message):
    """A mock pin goes down, and comes up again after so many seconds."""

    button: str
    seconds: float = Field(0.05, gt=0, le=12)


class Finger(Message):
    """A mock pin goes down or comes up."""

    button: str
    down: bool


class CupRequest(Message):
    """Whose cup is meant, if not the one that play has come to.

    A page that acts unasked names the scene's `moves`, and gives way to any made since.
    """

    player: str | None = None
    unless_moved_since: int | None = None


class CoverRequest(CupRequest):
    """A page that puts the cups back unasked does so only over dice that are too old to be judged."""

    only_if_old: bool = False


class Switch(Message):
    """Whether the camera trembles, or the table is a tray."""

    on: bool


class TippedCoins(CupRequest):
    """How many coins to spill on the table."""

    count: int = Field(ge=0, le=MOST_COINS)


@blueprint.post("/press")
@allow("scorekeeper")
def press(table: TableService, box: Box) -> ResponseReturnValue:
    tap = body(ButtonTap)
    return _after(table, lambda: box.press(tap.button, tap.seconds))


@blueprint.post("/finger")
@allow("scorekeeper")
def finger(table: TableService, box: Box) -> ResponseReturnValue:
    change = body(Finger)
    return _after(table, lambda: box.set_button(change.button, change.down))


@blueprint.get("/box")
@allow("player")
def outputs(
    box: Box, table: TableService, camera: CameraService, demo_camera: DemoCamera | None
) -> ResponseReturnValue:
    scene = demo_camera and _scene(table, camera, _drawn(table, demo_camera))
    return {"screen": asdict(box.screen), "scene": scene, **box.outputs()}


@blueprint.post("/shake")
@allow("scorekeeper")
def shake(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    """With no player named, every cup gets the same pair."""
    drawn, cup = _drawn(table, demo_camera), _cup_request()
    drawn.shake(person=cup.player and _person(table, cup.player))
    return {"dice": drawn.peek(_person(table, cup.player)), "scene": _scene(table, camera, drawn)}


@blueprint.post("/peek")
@allow("scorekeeper")
def peek(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    """There are no `dice` while a photo is under the cup."""
    drawn = _drawn(table, demo_camera)
    dice = drawn.peek(_person(table, _cup_request().player or table.snapshot.view["turn"]))
    return {"dice": dice, "scene": _scene(table, camera, drawn)}


@blueprint.post("/lift")
@allow("scorekeeper")
def lift(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    drawn, cup = _drawn(table, demo_camera), _cup_request()
    drawn.lift(cup.unless_moved_since, _person(table, cup.player))
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/cover")
@allow("scorekeeper")
def cover(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    scene, cup = _scene(table, camera, drawn := _drawn(table, demo_camera)), body(CoverRequest)
    lain_long = drawn.dice_showing and time.monotonic() > drawn.changed_at + _LIFTED_FIRST
    forgotten = lain_long and scene["in_play"] and not scene["awaited"]
    if (scene["judged"] and not scene["counting"]) or forgotten or not cup.only_if_old:
        drawn.cover(scene["moves"], cup.player and _person(table, cup.player))
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/hold")
@allow("scorekeeper")
def hold(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    """No page goes on to lift the cup unasked: somebody is choosing a photo."""
    (drawn := _drawn(table, demo_camera)).hold()
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/scoop")
@allow("scorekeeper")
def scoop(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    (drawn := _drawn(table, demo_camera)).tip(0, person=_person(table, _cup_request().player))
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/coins")
@allow("scorekeeper")
def coins(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    drawn, tipped = _drawn(table, demo_camera), body(TippedCoins)
    drawn.tip(tipped.count, tipped.unless_moved_since, _person(table, tipped.player))
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/wobble")
@allow("scorekeeper")
def wobble(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    (drawn := _drawn(table, demo_camera)).wobble(body(Switch).on)
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/tray")
@allow("scorekeeper")
def tray(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    """Changes between one tray for all and a cup for each seat."""
    _drawn(table, demo_camera).seats_everybody = not body(Switch).on
    return {"scene": _scene(table, camera, _drawn(table, demo_camera))}


@blueprint.post("/show")
@allow("scorekeeper", largest=LARGEST_PHOTO)
def show(table: TableService, camera: CameraService, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    """The body is a photo, which the camera then sees instead of the drawn table."""
    drawn = _drawn(table, demo_camera)
    with sent_picture() as picture:
        drawn.show(picture, _person(table, None))
    return {"scene": _scene(table, camera, drawn)}


@blueprint.post("/hide")
@allow("scorekeeper", largest=LARGEST_PHOTO)
def hide(
    table: TableService, camera: CameraService, demo_camera: DemoCamera | None, photo_readers: PhotoReaders
) -> ResponseReturnValue:
    """The body is a photo to put under the cup. If the box waits for a cup, the photo is its answer."""
    drawn = _drawn(table, demo_camera)
    with sent_picture() as picture:
        look = table.snapshot.look
        if look and look.kind in photo_readers:
            observation = photo_readers[look.kind](picture)
            drawn.show(picture, _person(table, None))
            table.act(Reading(look.number, observation), sender())
        elif table.snapshot.in_play:
            drawn.hide(picture)
        else:
            drawn.show(picture, _person(table, None))
    return {"scene": _scene(table, camera, drawn)}


@blueprint.get("/table.jpg")
@allow("player")
def drawn_table(table: TableService, demo_camera: DemoCamera | None) -> Response:
    """The drawn table that the demo's players sit at. A real camera's frames are never sent."""
    return Response(jpeg(_drawn(table, demo_camera).picture(), 75), mimetype="image/jpeg")


def _drawn(table: TableService, demo_camera: DemoCamera | None) -> DemoCamera:
    """The drawn table, with a cup for each who sits at the game now."""
    if demo_camera is None:
        raise Refused("This demo was given a camera, so it has no drawn table.")
    demo_camera.seat(list(_people(table).values()))
    return demo_camera


def _cup_request() -> CupRequest:
    return body(CupRequest) if request.get_data() else CupRequest()


def _people(table: TableService) -> dict[str, str]:
    """Each person who has a cup, by name, in seat order."""
    seated = (each for each in table.snapshot.view["players"] if each["seat"] and not each.get("character"))
    return {each["name"]: each["person"] for each in sorted(seated, key=lambda each: each["seat"])}


def _person(table: TableService, name: str | None) -> str | None:
    """Whose cup is meant: the named player's, or else the one asked for, the caller's, or the turn's."""
    people, view = _people(table), table.snapshot.view
    require(name is None or any(each["name"] == name for each in view["players"]), f"{name} has no cup.")
    meant = [name, *_asked_for(table), view.get("caller"), view["turn"]]
    return next((people[each] for each in meant if each in people), None)


def _asked_for(table: TableService) -> list[str]:
    """The players whose cups the box waits for."""
    snapshot = table.snapshot
    if snapshot.status["roll_call"]:
        return [snapshot.status["roll_call"]]
    wait, state = sitting.awaiting(snapshot.state), snapshot.state
    if not (state and isinstance(wait, Observe) and wait.player is not None):
        return []
    return [state.name(player) for player in (wait.player, *wait.others)]


def _scene(table: TableService, camera: CameraService, drawn: DemoCamera) -> dict[str, Any]:
    """The box has `awaited` dice while it asks for them, and those that lie open may have been `judged`.

    `counting` is set while it asks for coins, and `calling` in a roll call: each differs from cup to cup.
    """
    look, cups = table.snapshot.look, drawn.cups
    return {
        "moves": drawn.moves,
        "lifted": drawn.lifted,
        "dice_showing": drawn.dice_showing,
        "cups": [[name, *cups[person]] for name, person in _people(table).items() if person in cups],
        "asked_for": _asked_for(table),
        "turn": table.snapshot.view["turn"],
        "game": table.snapshot.view["game"],
        "in_play": table.snapshot.in_play,
        "wobbling": drawn.wobbling,
        "tray": not drawn.seats_everybody,
        "awaited": look is not None and look.kind == "dice",
        "counting": look.number if look and look.kind == "coins" else None,
        "calling": look.number if look and look.kind == "place" else None,
        "judged": drawn.lifted and camera.settled_at > drawn.changed_at,
    }


def _after(table: TableService, work_the_pin: Callable[[], None]) -> ResponseReturnValue:
    try:
        work_the_pin()
    except ValueError as error:
        raise Malformed(str(error)) from None
    table.catch_up()
    return table.snapshot.view
