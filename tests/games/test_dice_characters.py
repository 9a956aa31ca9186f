import json

import pytest

from companion.games.sitting import replayed
from tests.games.playing import Playing

WAGER = {"amount": 5, "unit": "gold"}


@pytest.fixture
def game():
    """Ada, Wick, Bram and Odile, of whom Wick and Odile are characters. Ada has called 41."""
    game = Playing("dishonest_dice").do("end")
    seats = {
        "players": ["Ada", "Wick", "Bram", "Odile"],
        "characters": {"Wick": "cutpurse", "odile": "merchant"},
    }
    return game.do("start", game="dishonest_dice", wager=WAGER | {"on_tab": True}, **seats).do(
        "call", said="41"
    )


def wick(game, move, dice=(5, 3), **fields):
    return game.do("play", player="Wick", dice=list(dice), move=move, **fields)


def test_a_challenged_character_is_judged_at_once_on_its_own_dice(game):
    wick(game, "61").do("challenge")
    assert game["verdict"] == {
        "honest": False,
        "caller": "Wick",
        "challenger": "Bram",
        "called": "61",
        "dice": [5, 3],
    }
    assert game.still_in == "Ada Bram Odile"
    game.refuses("Wick is a character", "correct", dice=[6, 1])


def test_a_character_keeps_its_dice_until_they_are_lifted(game):
    wick(game, "53").do("call", said="54").do("play", player="Odile", dice=[2, 1], move="fold").do(
        "call", said="61"
    )
    game.refuses("has not shaken", "play", player="Wick", dice=[6, 6], move="66")
    wick(game, "62", turned=[6, 5]).do("undo").do("undo").do("undo").do("undo").do("challenge")
    assert game["reshakes"] == ["Wick"]
    game.do("play", player="Odile", dice=[2, 1], move="21").do("call", said="31")
    assert wick(game, "66", dice=(6, 6))["to_beat"] == "66"


def test_a_persons_cup_is_still_lifted_when_a_character_challenges(game):
    assert wick(game, "challenge")["phase"] == "revealing"
    game.refuses("Odile is a character", "reveal", dice=[4, 1], caller="Bram")
    game.refuses("Wick is a character", "reveal", dice=[4, 1], caller="Wick")
    assert game.do("reveal", dice=[4, 1]).still_in == "Ada Bram Odile"
    assert game.do("correct", dice=[4, 2]).still_in == "Wick Bram Odile"


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("call", {"said": "53"}),
        ("call", {"said": "53", "player": "Bram"}),
        ("fold", {}),
        ("challenge", {}),
        ("challenge", {"caller": "Wick", "said": "66"}),
        ("rename", {"player": "Wick", "to": "Eve", "act": "hand_over"}),
    ],
)
def test_nobody_moves_for_a_character_or_skips_its_turn(game, do, fields):
    game.refuses("Wick is a character", do, **fields)


def test_a_turned_die_counts_unless_the_foul_is_called_in_time(game):
    wick(game, "65", turned=[6, 5]).do("challenge")
    assert (game["verdict"]["honest"], game["verdict"]["dice"]) == (True, [6, 5])
    game.refuses("Too late", "foul", player="Wick", by="Ada")
    game.do("undo").do("foul", player="Wick", by="Ada")
    assert (game.still_in, game["to_beat"], game["turn"]) == ("Ada Bram Odile", None, "Bram")


def test_a_false_cry_of_cheat_puts_the_accuser_out_even_if_the_call_was_a_lie(game):
    wick(game, "65").do("foul", player="Wick", by="Bram")
    assert (game.still_in, game["to_beat"], game["turn"]) == ("Ada Wick Odile", "65", "Odile")


def test_only_one_die_turns(game):
    game.refuses("Only one die", "play", player="Wick", dice=[5, 3], move="66", turned=[6, 6])


def test_rounds_stay_off_the_tab_until_the_characters_have_gone(game):
    assert not game["wager"]["on_tab"]
    game.do("leave", player="Wick").do("fold").do("foul", player="Odile").do("next_round")
    assert not game["wager"]["on_tab"]
    game.do("leave", player="Odile").do("fold", player="Bram").do("next_round")
    assert game["wager"]["on_tab"]
    game.do("join", player="Brakka", character="soldier").do("fold").do("next_round")
    assert (game["wager"]["on_tab"], game.of("character")["Brakka"]) == (False, "soldier")
    game.refuses("Wick was a character", "join", player="Wick")


def test_characters_are_among_the_players_of_a_game_that_has_them(game):
    start = {"players": ["Ada", "Wick"], "wager": WAGER}
    game.do("end").refuses(
        "No character plays", "start", game="twelve_coins", characters={"Wick": "x"}, **start
    )
    game.refuses("Nobody called Eve", "start", game="dishonest_dice", characters={"Eve": "x"}, **start)


def test_replay_needs_no_chance():
    lines = [
        {
            "do": "start",
            "game": "dishonest_dice",
            "players": ["Wick", "Ada"],
            "characters": {"Wick": "x"},
            "wager": WAGER,
        },
        {"do": "play", "player": "Wick", "dice": [2, 6], "move": "62"},
        {"do": "challenge"},
    ]
    assert list(replayed("\n".join(map(json.dumps, lines))))[-1]["winner"] == "Wick"
