"""Counting cup by cup, naming the robber late, and what the board is told of an outcome."""

from tests.games.test_twelve_coins import accused, coins, contest


def cups_up(*contesters, game=None, claim=20):
    game = (game or coins()).do("claim", coins=claim, player="Ada")
    for name in contesters:
        game.do("contest", player=name)
    return game.do("close_claim")


def test_cup_by_cup_ends_as_one_reveal_does():
    game = cups_up("Dov", "Bram")
    for name, count in (("Ada", 12), ("Bram", 19), ("Dov", 4)):
        assert (game["phase"], game["counting"]) == ("revealing", name)
        game.do("count", player=name, coins=count)
    at_once = contest(20, Ada=12, Bram=19, Dov=4)
    assert [game[key] for key in ("players", "turn", "court", "cups")] == [
        at_once[key] for key in ("players", "turn", "court", "cups")
    ]
    assert [(cup["coins"], cup["paid"]) for cup in game["cups"]] == [(12, -5), (19, 10), (4, -4)]


def test_cups_come_in_any_order_can_be_counted_again_and_outlast_an_undo():
    game = cups_up("Bram", "Cora").do("count", player="Cora", coins=9).do("count", player="Cora", coins=8)
    game.refuses("Dov is not showing", "count", player="Dov", coins=1)
    game.refuses("negative", "count", player="Ada", coins=-1).refuses("sum", "count", player="Ada", coins=73)
    game.do("count", player="Ada", coins=20).do("count", player="Bram", coins=3).do("undo")
    assert (game["claim"]["counts"], game["counting"]) == ({"Ada": 20, "Cora": 8}, "Bram")


def test_a_refused_reveal_leaves_the_claim_open():
    game = coins().do("claim", coins=9).do("contest", player="Bram")
    assert game.refuses("still open", "reveal", counts={"Ada": 9})["phase"] == "claim"


def test_a_contest_is_judged_when_its_last_uncounted_player_leaves():
    game = cups_up("Bram", "Cora").do("count", player="Ada", coins=20).do("count", player="Bram", coins=9)
    assert (game.do("leave", player="Cora")["phase"], game["turn"]) == ("bonus_swap", "Ada")


def test_a_tipped_cup_is_shown_once_it_is_counted():
    game = coins().do("tip", player="Cora").refuses("must be counted", "look")
    game.refuses("Ada is not showing", "count", player="Ada", coins=48)
    assert (game.do("skip")["phase"], game["turn"], game["counting"]) == ("turn", "Ada", None)
    assert game.do("tip", player="Ada").do("count", player="Ada", coins=30)["turn"] == "Bram"
    assert game.do("tip", player="Dov").do("leave", player="Dov")["phase"] == "turn"
    assert game.do("tip", player="Cora").do("leave", player="Bram")["counting"] is None
    assert game.do("tip", player="Ada").do("count", player="Ada", coins=48)["winner"] == "Ada"


def test_showing_is_suggested_only_from_what_is_public():
    assert coins("Ada Bram Cora", 7)["near_target"] == []  # 20 of 21, as dealt
    game = coins().do("claim", coins=46).do("close_claim")
    assert (game.of("last_known")["Ada"], game["near_target"]) == (43, [])
    assert game.do("claim", coins=4, player="Ada").do("close_claim")["near_target"] == ["Ada"]
    assert game.do("show", player="Ada", coins=45)["near_target"] == []
    assert game.do("rob", player="Ada").do("bell")["near_target"] == ["Ada"]
    forgetful = coins(remember=False).do("show", player="Bram", coins=47).do("rob").do("bell")
    assert (forgetful.of("last_known")["Bram"], forgetful["near_target"]) == (20, [])


def test_the_wrong_robber_is_corrected_and_can_then_be_the_victim():
    game = coins().do("rob").do("bell").do("thief", by="Dov")
    game.refuses("already", "name_robber", player="Ada").do("name_robber", player="Cora")
    assert (game["robber"], game["catcher"], game.of("turns_begun")["Cora"]) == ("Cora", "Dov", 1)
    game.do("settle", by="Dov", stolen={"Ada": 9})
    assert (game["turn"], game["settled"]["robber"], game["settled"]["fee"]) == ("Dov", "Cora", 5)
    game.do("rob").do("peeker").do("name_robber", player="Bram").do("accuse", player="Dov")
    assert game.do("punish", with_="off_hand")["turn"] == "Cora"


def test_a_catcher_who_turns_out_to_be_the_robber_is_no_catcher():
    game = coins().do("rob").refuses("is the robber", "thief", by="Ada").do("thief", by="Bram")
    assert game.do("name_robber", player="Bram")["catcher"] is None


def test_a_tied_vote_gives_its_tally_and_the_reason():
    def tally(votes):
        names = ["Ada", "Bram", "Cora", "Dov", "Eve"][: len(votes.split())]
        game = accused(coins(" ".join(names)))
        for name, choice in zip(names, votes.split(), strict=True):
            game.do("vote", player=name, for_=choice)
        return list(game["tally"]["votes"].values()), game["tally"]["tie"]

    assert tally("off_hand off_hand blindfold") == ([1, 2, 0], "")
    assert tally("glass_cup blindfold") == ([1, 0, 1], "A tie: the robber's choice wins.")
    assert "ballot" in tally("blindfold glass_cup glass_cup off_hand off_hand")[1]
