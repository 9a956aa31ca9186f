"""Any browser as the table's camera, microphone or speaker. What it sends is never stored."""

import threading
import time
from typing import Any
from urllib.parse import urlsplit

from flask import Blueprint, Response, current_app, make_response, redirect, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.access.throttle import Throttle, TooOften
from companion.games.core.errors import Malformed, require
from companion.games.messages import Message
from companion.hearing import RATE, from_pcm
from companion.hearing.service import ListeningService
from companion.store.store import Store
from companion.table.feed import Snapshot
from companion.table.service import TableService
from companion.vision import pictures
from companion.vision.reading import Picture
from hardware.cameras.sent import LATE
from web.guard import allow, body, cookie, sender, with_cookie
from web.lending import LENDERS, OFFER_SECONDS, Lending, Part
from web.live import LivePage, Pages
from web.pages.board import add_live_routes, live_page
from web.parts import Address

blueprint = Blueprint("lend", __name__)

LARGEST_FRAME = 4_000_000
FRAMES_A_SECOND = 30
LARGEST_PIECE = 2 * RATE  # bytes: one second
PIECES_A_SECOND = 20
_decoding = threading.Lock()


class Loan(Message):
    """Whether this browser is to send a part. Off also stops another browser, if the host says it."""

    part: Part
    on: bool


class Speech(Message):
    """How long a screen that is the box's speaker may go on talking. 0 says that it has stopped."""

    seconds: float = Field(ge=0, le=30)


def _lenders(store: Store, snapshot: Snapshot) -> dict[str, Any]:
    return {"lenders": store.db.setting(LENDERS, {}), "in_play": snapshot.in_play}


LEND = LivePage("lend", "player", _lenders, sounds=True)
add_live_routes(blueprint, LEND)


@blueprint.record_once
def _limit_rates(setup: BlueprintSetupState) -> None:
    too_fast = "{} coming too fast: the limit is {} a second."
    setup.app.extensions["rates"] = {
        "frames": Throttle(60, FRAMES_A_SECOND, too_fast.format("Frames are", FRAMES_A_SECOND)),
        "sound": Throttle(160, PIECES_A_SECOND, too_fast.format("Pieces of sound are", PIECES_A_SECOND)),
    }


@blueprint.get("/lend")
@allow("player")
def page(table: TableService, pages: Pages, lending: Lending, address: Address) -> str:
    phone = sender()
    path = f"/lend/{lending.offer()}" if phone.role == "host" else "/lend"
    secure, here = _secure(address()), _secure(request.host_url)
    return live_page(
        table,
        pages,
        LEND,
        me=phone.id,
        may_take=lending.may_take(phone),
        offer=secure and secure + path,
        here=here and f"{here}/lend",
        minutes=OFFER_SECONDS // 60,
    )


@blueprint.get("/lend/<secret>")
@allow("watcher")
def accept_offer(table: TableService, lending: Lending, secret: str) -> Response:
    """Lets a spare phone in, and lets it take a part."""
    lending.require_offered(secret)
    known = table.phones.phone(cookie())
    let_in = cookie() if known else table.enter(table.invite(), "", request.remote_addr or "")
    if phone := table.phones.phone(let_in):
        lending.invite(phone)
    return with_cookie(make_response(redirect("/lend")), let_in)


@blueprint.post("/lend")
@allow("player")
def lend(lending: Lending, listening: ListeningService) -> ResponseReturnValue:
    loan = body(Loan)
    if loan.on and loan.part == "microphone":
        _require_hearing(listening)
    (lending.take if loan.on else lending.stop)(loan.part, sender())
    return {}


@blueprint.post("/api/frame")
@allow("player", largest=LARGEST_FRAME, throttled=False)
def frame(table: TableService, lending: Lending) -> ResponseReturnValue:
    """The body is a JPEG of what the camera sees now.

    The page adds `at`, from its last answer. Its answer then waits until the next frame is wanted, and an
    empty body says that nothing has moved, unless the last answer asked for the picture in `full`.
    A page whose pictures keep coming `late` makes them smaller.
    """
    arrived, asked_at = time.monotonic(), request.args.get("at", type=float)
    camera = lending.camera_for(sender())
    current_app.extensions["rates"]["frames"].count("all")
    data = request.get_data()
    if asked_at is None:
        camera.put(_picture_in(data), arrived)
        return {}
    was_used = camera.put(_picture_in(data) if data else None, asked_at)
    wanted_at = camera.wait_until_wanted()
    return {"at": wanted_at, "full": not was_used or table.snapshot.look is not None, "late": not was_used}


@blueprint.post("/api/sound")
@allow("player", largest=LARGEST_PIECE, throttled=False)
def sound(lending: Lending, listening: ListeningService) -> ResponseReturnValue:
    """The body is the next piece from the microphone: 16-bit mono samples, 16,000 a second.

    `at` is when it ended, on the box's clock. A piece that was held up is dropped, as play may have moved on.
    """
    lending.require_chosen("microphone", sender())
    current_app.extensions["rates"]["sound"].count("all")
    _require_hearing(listening)
    if not (data := request.get_data()) or len(data) % 2:
        raise Malformed("A piece of sound is one or more 16-bit samples.")
    if request.args.get("at", time.monotonic(), float) > time.monotonic() - LATE / 2:
        listening.take(from_pcm(data))
    return {"level": round(listening.level), "now": time.monotonic()}


@blueprint.post("/api/speaking")
@allow("player")
def speaking(listening: ListeningService) -> ResponseReturnValue:
    """Keeps the box from obeying its own words, which a browser cannot take out of what it hears."""
    listening.screen_speaks(body(Speech).seconds)
    return {}


def _picture_in(data: bytes) -> Picture:
    if not data.startswith(b"\xff\xd8"):
        raise Malformed("A frame is a JPEG, sent as the whole body.")
    if not _decoding.acquire(timeout=0.25):
        raise TooOften("The last frame is still being unpacked: send one at a time.")
    try:
        return pictures.decode(data)
    finally:
        _decoding.release()


def _require_hearing(listening: ListeningService) -> None:
    lack = listening.lack()
    require(not lack, lack or "")


def _secure(address: str) -> str | None:
    """The same machine's address over https, if it has that."""
    port, host = current_app.config.get("HTTPS_PORT"), urlsplit(address).hostname or ""
    name = f"[{host}]" if ":" in host else host
    return f"https://{name}:{port}" if port else None
