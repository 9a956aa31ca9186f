import json

import pytest

from companion.games.commands import CommandRequest
from companion.games.core.errors import Refused
from companion.games.sitting import Sitting, game_name, view


class Playing:
    """A game played through the rules alone: `game.do(...)` is a command, and `game["turn"]` the view."""

    def __init__(self, game, players="Ada Bram Cora Dov", amount=5, **rules):
        self.sitting = Sitting()
        self.do(
            "start", game=game, players=players.split(), wager={"amount": amount, "unit": "gold"}, rules=rules
        )

    def do(self, do, **fields):
        fields = {name.rstrip("_"): value for name, value in fields.items()}
        request = CommandRequest.from_json(json.dumps({"do": do, **fields}))
        self.sitting.play(request.command(game_name(self.sitting.state)))
        return self

    def refuses(self, why, do, **fields):
        before = self.sitting.state
        with pytest.raises(Refused, match=why):
            self.do(do, **fields)
        assert self.sitting.state is before
        return self

    def __getitem__(self, key):
        return view(self.sitting.state)[key]

    def of(self, key):
        return {player["name"]: player[key] for player in self["players"]}

    @property
    def still_in(self):
        return " ".join(name for name, is_in in self.of("in").items() if is_in)
