"""Plausible random commands for either game, chosen from what a view offers. The tests use them too."""

import json
from collections.abc import Callable
from random import Random
from typing import Any

from companion.games.commands import CommandRequest
from companion.games.core.protocol import View
from companion.games.sitting import Sitting, game_name
from companion.games.sitting import view as view_of

Fields = dict[str, Any]
NAMES = ("Ada", "Bram", "Cora", "Dov", "Éowyn", "福", "O'Hara", "Gil", "Hal", "Ines", "Jo", "Kit", "Lu", "Mo")
RARE = {"leave": 0.04, "end": 0.02, "rename": 0.1, "join": 0.1, "reorder": 0.1, "set_wager": 0.1, "foul": 0.2}
RARE |= {"start": 0.2, "undo": 0.4, "correct": 0.3, "show": 0.3, "dismiss": 0.3, "call": 3, "vote": 5}
RENAMES = (None, "respell", "hand_over")
HOUSE_RULES: dict[str, dict[str, list[Any]]] = {
    "dishonest_dice": {
        "honest": ["exact", "at_least"],
        "reshake": ["lifted", "everyone"],
        "opener": ["rotate", "winner"],
        "keying": ["every_call", "challenges_only"],
    },
    "twelve_coins": {"coins": [3, 20], "half": ["down", "up"], "remember": [True, False]},
}


class Model:
    """What the bare rules make of the accepted commands, to check a table against.

    A table makes one move that nobody sent: it answers a challenge with the dice of an undone verdict.
    """

    def __init__(self) -> None:
        self._sitting, self.seq = Sitting(), 0
        self._reveal, self._since_reveal = "", list[str]()

    def play(self, command: str) -> None:
        self._sitting.play(CommandRequest.from_json(command).command(game_name(self._sitting.state)))
        self.seq += 1
        self._since_reveal.append(json.loads(command)["do"])
        if self._since_reveal[-1] == "reveal":
            self._reveal, self._since_reveal = command, []

    def check(self, view: View) -> None:
        if view["seq"] > self.seq and "undo" in self._since_reveal and self._since_reveal[-1] == "challenge":
            self.play(self._reveal)
        expected = json.loads(json.dumps(view_of(self._sitting.state))) | {"seq": self.seq}
        del expected["offers"]  # a table adds undo
        for player, shown in zip(expected["players"], view["players"], strict=False):
            player["person"] = shown["person"]  # and knows people from earlier games
        differences = {key: (view[key], value) for key, value in expected.items() if view[key] != value}
        assert not differences, f"the table and the rules disagree: {differences}"
        assert view["pot"] + sum(player["net"] for player in view["players"]) == 0, "stakes were lost"


def random_command(view: View, chance: Random) -> Fields:
    """Usually allowed, and now and then refused."""
    do = chance.choices(view["offers"], [RARE.get(do, 1) for do in view["offers"]])[0]
    return {"do": do, **fields_for(do, view, chance)}


def fields_for(do: str, view: View, chance: Random) -> Fields:
    if do == "start":
        return _start(chance)
    seated = [player["name"] for player in view["players"] if player["seat"]]
    still_in = [player["name"] for player in view["players"] if player["in"]] or seated or list(NAMES)
    anyone = chance.choice(still_in)
    maybe = {"player": anyone} if chance.random() < 0.3 else {}
    dice = [chance.randint(1, 6), chance.randint(1, 6)]
    makers: dict[str, Callable[[], Fields]] = {
        "join": lambda: {"player": chance.choice(NAMES), "after": anyone},
        "rename": lambda: {"player": anyone, "to": chance.choice(NAMES), "act": chance.choice(RENAMES)},
        "reorder": lambda: {"players": chance.sample(seated, len(seated))},
        "set_wager": lambda: _wager(chance),
        "call": lambda: {"said": chance.choice(view["ladder"])[:: chance.choice([1, 1, -1])], **maybe},
        "reveal": lambda: {"counts": _counts(view, chance)} if "claim" in view else {"dice": dice},
        "correct": lambda: chance.choice([{"dice": dice}, {"said": f"{dice[0]}{dice[1]}"}]),
        "swap": lambda: {"with": anyone},
        "settle": lambda: {
            "by": chance.choice(view["witnesses"]),
            "stolen": {anyone: dice[0] - 1},
            "court": 0,
        },
        "vote": lambda: {"player": anyone, "for": chance.choice(view["vote"]["ballot"])},
        "punish": lambda: {"with": chance.choice(view["vote"]["ballot"])},
        "claim": lambda: {"coins": chance.randint(1, view["target"]), **maybe},
        "show": lambda: {"player": anyone, "coins": chance.choice([0, 1, 2, 3, 5, view["target"]])},
        "count": lambda: {"player": view["counting"], "coins": chance.randint(0, view["in_play"] // 3)},
        **dict.fromkeys(
            ("leave", "foul", "accuse", "contest", "pass", "tip", "name_robber"), lambda: {"player": anyone}
        ),
        **dict.fromkeys(("fold", "rob"), lambda: maybe),
    }
    return makers.get(do, dict)()


def _start(chance: Random) -> Fields:
    game = chance.choice(list(HOUSE_RULES))
    players = chance.sample(NAMES, chance.choice([2, 3, 4, 5, 6, 12]))
    rules = {name: chance.choice(choices) for name, choices in HOUSE_RULES[game].items()}
    return {"game": game, "players": players, "wager": _wager(chance), "rules": rules}


def _wager(chance: Random) -> Fields:
    unit = chance.choice(["gold", "Gold", "drinks"])
    return {"amount": chance.choice([1, 5, 12]), "unit": unit, "on_tab": chance.random() < 0.5}


def _counts(view: View, chance: Random) -> dict[str, int]:
    showing = [view["claim"]["caller"], *view["claim"]["contesters"]]
    return {name: chance.randint(0, view["in_play"] // len(showing)) for name in showing}
