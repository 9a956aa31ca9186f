from itertools import product

import pytest

from tests.games.playing import Playing

BEST_FIRST = "66 55 44 33 22 11 65 64 63 62 61 54 53 52 51 43 42 41 32 31 21".split()  # noqa: SIM905
ROLLS = list(product(range(1, 7), repeat=2))


def dice(players="Ada Bram Cora Dov", **rules):
    return Playing("dishonest_dice", players, **rules)


def place(roll):
    return BEST_FIRST.index(f"{max(roll)}{min(roll)}")


@pytest.mark.parametrize("honest", ["exact", "at_least"])
def test_every_call_against_every_roll(honest):
    for call in BEST_FIRST:
        game = dice(honest=honest).do("call", said=call).do("challenge")
        for roll in ROLLS:
            true = place(roll) == BEST_FIRST.index(call) or (
                honest == "at_least" and place(roll) < BEST_FIRST.index(call)
            )
            assert game.do("reveal", dice=list(roll)).still_in == (
                "Ada Cora Dov" if true else "Bram Cora Dov"
            )
            assert (game["turn"], game["to_beat"]) == ("Cora" if true else "Bram", None)
            game.do("undo")


def test_only_a_strictly_better_score_may_be_called_and_the_ladder_and_odds_say_which():
    for rank, standing in enumerate(BEST_FIRST):
        game = dice().do("call", said=standing)
        assert game["ladder"] == BEST_FIRST[:rank][::-1]
        assert game["rolls_that_beat"] == sum(place(roll) < rank for roll in ROLLS)
        for call in BEST_FIRST[:rank]:
            assert game.do("call", said=call)["to_beat"] == call
            game.do("undo")
        for call in BEST_FIRST[rank:]:
            game.refuses("does not beat", "call", said=call)


def test_a_fold_leaves_the_call_for_the_next_player():
    game = dice().do("fold").do("call", said="43").do("fold")
    assert (game.still_in, game["turn"], game["to_beat"]) == ("Bram Dov", "Dov", "43")


def test_the_last_player_in_takes_the_pot():
    game = dice("Ada Bram Cora").do("call", said="21").do("fold").do("fold")
    assert (game["phase"], game["winner"], game["pot"], game["turn"], game["to_beat"]) == (
        "over",
        "Ada",
        0,
        None,
        None,
    )
    assert game.of("net") == {"Ada": 10, "Bram": -5, "Cora": -5}


def test_a_miscall_counts_as_its_score_and_is_not_given_away():
    proper, slipped = dice().do("call", said="53"), dice().do("call", said="35")
    assert (slipped["to_beat"], slipped["said"]) == ("53", "35")
    assert slipped["offers"] == proper["offers"]
    proper.refuses("proper order", "miscall")
    assert (slipped.do("miscall").still_in, slipped["to_beat"], slipped["turn"]) == (
        "Bram Cora Dov",
        None,
        "Bram",
    )


def test_a_miscall_must_be_next_but_refused_and_undone_commands_do_not_count():
    game = dice().do("call", said="35").do("fold", player="Dov").refuses("straight after", "miscall")
    game.do("undo").refuses("does not beat", "call", said="21").do("miscall")
    assert game.of("why_out")["Ada"] == "miscalled"


def test_a_named_call_catches_up_and_must_still_beat_the_standing_one():
    game = dice().do("call", said="52").refuses("does not beat", "call", said="41", player="Dov")
    assert game.do("call", said="61", player="dov ")["turn"] == "Ada"
    game.do("fold", player="Bram").refuses("Bram is out", "call", said="66", player="Bram")
    assert game["turn"] == "Ada"


def test_an_unkeyed_call_is_challenged_in_one_step_and_undone_in_one():
    game = dice().do("challenge", caller="Cora", said="44")
    assert (game["phase"], game["turn"], game["to_beat"]) == ("revealing", "Dov", "44")
    assert (game.do("undo")["turn"], game["to_beat"]) == ("Ada", None)
    game.refuses("both", "challenge", caller="Cora").refuses("no call", "challenge")


def test_a_caller_who_goes_out_takes_the_call_along_and_no_earlier_one_returns():
    game = dice().do("call", said="31").do("call", said="54").do("foul", player="Bram")
    assert (game["to_beat"], game["turn"]) == (None, "Cora")


def test_a_reveal_allows_nothing_else():
    game = dice().do("call", said="31").do("challenge")
    game.refuses("cup is up", "foul", player="Cora").refuses("cup is up", "fold").refuses(
        "cup is up", "challenge"
    )


@pytest.mark.parametrize(("leaver", "phase", "turn", "to_beat"), [
    ("Ada", "calling", "Bram", None), ("Bram", "calling", "Cora", "31"), ("Dov", "revealing", "Bram", "31"),
])  # fmt: skip
def test_leaving_during_a_reveal(leaver, phase, turn, to_beat):
    game = dice().do("call", said="31").do("challenge").do("leave", player=leaver)
    assert (game["phase"], game["turn"], game["to_beat"], game["pot"]) == (phase, turn, to_beat, 20)


@pytest.mark.parametrize(("rule", "openers"), [("rotate", ["Bram", "Cora", "Ada"]), ("winner", ["Cora"] * 3)])
def test_who_opens(rule, openers):
    game = dice("Ada Bram Cora", opener=rule)
    for opener in openers:
        assert game.do("fold", player="Ada").do("fold", player="Bram").do("next_round")["turn"] == opener


def test_latecomers_and_new_wagers_wait_for_the_next_round_and_a_leaver_keeps_their_net():
    game = dice("Ada Bram Cora").do("join", player="Eve", after="Ada").do("set_wager", amount=2, unit="ale")
    assert (game["pot"], game.still_in) == (15, "Ada Bram Cora")
    game.do("leave", player="Bram").do("fold").do("next_round")
    assert (game["pot"], game.still_in, game["turn"]) == (6, "Ada Eve Cora", "Eve")
    assert game.of("nets")["Cora"] == {"gold": 10, "ale": -2}
    assert game.do("join", player="bram").of("net")["Bram"] == -5


def test_a_table_of_one_waits_for_another():
    game = dice("Ada Bram").do("leave", player="Ada").refuses("needs 2", "next_round")
    assert game.do("join", player="Cora").do("next_round").still_in == "Bram Cora"


def test_after_reordering_the_turn_still_follows_the_caller():
    game = dice().do("call", said="31").do("reorder", players=["Bram", "Ada", "Dov", "Cora"])
    assert game["turn"] == "Dov"
    game.refuses("each player", "reorder", players=["Ada", "Ada", "Dov", "Cora"])


def test_a_correction_judges_again_even_after_the_pot_was_paid():
    game = dice("Ada Bram").do("call", said="53").do("challenge").do("reveal", dice=[5, 2])
    assert game.refuses("own", "correct", dice=[2, 5]).do("correct", dice=[5, 3]).of("net") == {
        "Ada": 5,
        "Bram": -5,
    }
    assert game.do("undo")["winner"] == "Bram"
    dice().do("call", said="53").refuses("no verdict", "correct", dice=[1, 1])


def test_start_end_and_undo():
    again = {"game": "dishonest_dice", "players": ["A", "B"], "wager": {"amount": 1, "unit": "gp"}}
    game = dice().refuses("nothing to undo", "undo").refuses("in play", "start", **again).do("end")
    assert (game["game"], game["pot"]) == (None, 0)
    assert game.refuses("No game", "fold").do("undo")["pot"] == 20
    game.refuses("not a move in Dishonest Dice", "rob").do("end").do("start", **again).refuses(
        "nothing to undo", "undo"
    )
