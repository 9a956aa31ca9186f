"""Learning the games."""

from flask import Blueprint, abort, render_template

from companion.games.catalogue import FIRST_GAME, GAMES
from companion.games.commands import house_rules
from companion.store.store import Store
from companion.table.game_defaults import usual_start
from companion.table.service import TableService
from web.guard import allow

blueprint = Blueprint("rules", __name__, url_prefix="/rules")


@blueprint.get("")
@blueprint.get("/<name>")
@blueprint.get("/<name>/<any(card):layout>")
@allow("watcher")
def rules(table: TableService, store: Store, name: str | None = None, layout: str = "rules") -> str:
    """The house rules in force are those that this game was last started with."""
    game = GAMES.get(name or table.snapshot.view["game"] or FIRST_GAME) or abort(404)
    in_force = house_rules(usual_start(store, game.name, None))
    view = table.snapshot.view if table.snapshot.view["game"] == game.name else None
    return render_template(
        "rules.html", game=game, rules=in_force.model_dump(), view=view, card=layout == "card"
    )
