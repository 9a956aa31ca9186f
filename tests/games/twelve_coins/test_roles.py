"""A seated phone acts as its own player, or is refused."""

import json

import pytest

from companion.games.commands import CommandRequest
from companion.games.core.errors import Refused
from companion.games.twelve_coins import GAME
from tests.games.test_twelve_coins import accused, coins


def sends(game, name, do, **fields):
    text = json.dumps({"do": do, **{key.rstrip("_"): value for key, value in fields.items()}})
    state = game.sitting.state
    command = CommandRequest.from_json(text).command(GAME.name)
    game.sitting.play(GAME.as_player(state, command, state.ledger.find(name).id))
    return game


def refused(game, name, why, do, **fields):
    with pytest.raises(Refused, match=why):
        sends(game, name, do, **fields)


def test_a_phone_moves_only_for_its_player():
    game = coins().do("show", player="Dov", coins=0)
    refused(game, "Bram", "for Ada", "look")
    refused(game, "Bram", "for Ada", "swap", with_="Cora")
    refused(game, "Bram", "only for Bram", "rob", player="Ada")
    refused(game, "Bram", "only for Bram", "show", player="Ada", coins=0)
    refused(game, "Dov", "out", "claim", coins=5)
    assert sends(game, "Cora", "claim", coins=5)["claim"]["caller"] == "Cora"


def test_a_contest_is_each_players_own():
    game = coins().do("claim", coins=9)
    refused(game, "Ada", "Waiting for Bram, Cora and Dov", "close_claim")
    refused(game, "Bram", "only for Bram", "contest", player="Cora")
    refused(game, "Bram", "only for Bram", "pass", player="Cora")
    sends(sends(game, "Bram", "contest", player="bram"), "Cora", "pass", player="Cora")
    refused(game, "Ada", "Waiting for Dov", "close_claim")
    sends(game, "Dov", "pass", player="Dov")
    refused(game, "Bram", "scorekeeper", "reveal", counts={"Ada": 1, "Bram": 9})
    refused(game, "Bram", "only for Bram", "count", player="Ada", coins=1)
    sends(sends(game, "Bram", "count", player="Bram", coins=9), "Ada", "count", player="Ada", coins=20)
    refused(game, "Ada", "for Bram", "skip")
    assert sends(game, "Bram", "skip")["phase"] == "turn"


def test_a_claim_is_paid_only_once_each_has_passed_for_themselves():
    game = sends(coins().do("claim", coins=9), "Bram", "close_claim")
    refused(game, "Bram", "Waiting for Cora and Dov", "close_claim")
    assert (sends(game, "Cora", "close_claim")["phase"], game["in_play"]) == ("claim", 80)
    assert (sends(game, "Dov", "close_claim")["phase"], game["in_play"]) == ("turn", 84)
    assert game.do("claim", coins=9)["claim"]["undecided"] == ["Ada", "Cora", "Dov"]


def test_a_pass_can_become_a_contest_while_the_claim_is_open():
    game = coins().do("claim", coins=9).do("pass", player="Bram").do("pass", player="Cora")
    assert game.do("contest", player="Bram")["phase"] == "claim"
    assert game.do("contest", player="Dov")["phase"] == "revealing"


def test_one_phone_is_one_vote():
    game = accused(coins())
    refused(game, "Bram", "only for Bram", "vote", player="Cora", for_="off_hand")
    refused(game, "Bram", "scorekeeper", "punish", with_="off_hand")
    refused(game, "Bram", "Only the robber", "dismiss")
    for _ in range(6):
        sends(game, "Bram", "vote", player="Bram", for_="off_hand")
    assert game["vote"]["votes"] == {"Bram": "off_hand"}


def test_only_a_witness_cries_thief_and_then_settles():
    game = accused(coins()).do("punish", with_="blindfold").do("rob", player="Ada")
    refused(game, "Bram", "blindfolded", "thief")
    refused(game, "Ada", "is the robber", "thief")
    refused(game, "Cora", "Only the robber", "peeker")
    assert sends(game, "Cora", "thief")["catcher"] == "Cora"
    refused(game, "Ada", "Cora caught", "dismiss")
    refused(game, "Dov", "Cora caught", "settle", by="Dov")
    refused(game, "Dov", "only for Dov", "name_robber", player="Bram")
    assert sends(game, "Cora", "settle", by="Cora", stolen={"Dov": 8})["court"] == 4


def test_a_robber_caught_on_the_box_cannot_let_themselves_off():
    game = coins().do("rob").do("thief")
    refused(game, "Ada", "is the robber", "dismiss")
    refused(game, "Ada", "only for Ada", "settle", by="Bram")
    assert sends(game, "Dov", "dismiss")["phase"] == "turn"
