"""The game master's page, and the demo's game against three characters."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.arbiter.inputs import Order
from companion.characters.cast import Cast
from companion.characters.game_master import GameMaster
from companion.games.catalogue import FIRST_GAME, GAMES
from companion.games.commands import CommandRequest
from companion.games.core.errors import require
from companion.games.core.names import Name
from companion.games.messages import Message
from companion.table.service import TableService
from hardware.cameras.demo import DemoCamera
from web.guard import allow, body, sender
from web.live import LivePage, Pages
from web.pages.board import add_live_routes, live_page

blueprint = Blueprint("characters", __name__)
GAME_MASTER = LivePage("game_master", "scorekeeper")
add_live_routes(blueprint, GAME_MASTER)

VISITOR = "Traveller"
HOSTS = ("merchant", "cutpurse", "soldier")  # so the visitor is judged gently, and answers the boldest liar


class Direction(Message):
    """A game master's word to a character: see `GameMaster.order`."""

    player: Name
    move: Name


@blueprint.get("/game-master")
@allow("scorekeeper")
def page(table: TableService, pages: Pages) -> str:
    return live_page(table, pages, GAME_MASTER)


@blueprint.post("/api/characters/look")
@allow("scorekeeper")
def look(table: TableService, game_master: GameMaster) -> ResponseReturnValue:
    """The one route that gives a character's dice before they are lifted."""
    snapshot = table.snapshot
    dice = game_master.look(sender(), snapshot.state, snapshot.view["started"])
    table.catch_up()
    return {"dice": dice}


@blueprint.post("/api/characters/order")
@allow("scorekeeper")
def order(table: TableService, game_master: GameMaster) -> ResponseReturnValue:
    direction = body(Direction)
    game_master.order(sender(), table.snapshot.state, direction.player, direction.move)
    table.catch_up()
    return table.snapshot.view


@blueprint.post("/api/characters/play_on")
@allow("scorekeeper")
def play_on(table: TableService, game_master: GameMaster) -> ResponseReturnValue:
    view = table.snapshot.view
    game_master.play_on(view["seq"], view["turn"])
    table.catch_up()
    return table.snapshot.view


@blueprint.post("/api/demo/sit")
@allow("scorekeeper")
def sit_down(table: TableService, cast: Cast, demo_camera: DemoCamera | None) -> ResponseReturnValue:
    """Seats this phone against three characters, with the drawn table's cup for its own."""
    require(demo_camera, "Only the demo has a drawn table to sit at.")
    require(not table.snapshot.in_play, "A round is in play: finish it or end the game first.")
    hosts = {cast[kind].name: kind for kind in HOSTS}
    phone = sender()
    name = phone.seat if phone.seat and phone.seat not in hosts else VISITOR
    wager = {"amount": GAMES[FIRST_GAME].usual_wager, "unit": "gold"}
    start = {
        "do": "start",
        "game": FIRST_GAME,
        "players": [name, *hosts],
        "characters": hosts,
        "wager": wager,
    }
    return table.act(Order(CommandRequest(start)), table.sit(phone, name))
