import pytest

from companion.games import sitting
from tests.games.playing import Playing


def coins(players="Ada Bram Cora Dov", amount=12, **rules):
    return Playing("twelve_coins", players, amount, **rules)


def contest(claim, game=None, **counts):
    """The first name is the caller's."""
    caller, *contesters = counts
    game = (game or coins()).do("claim", coins=claim, player=caller)
    for name in contesters:
        game.do("contest", player=name)
    return game.do("close_claim").do("reveal", counts=counts)


def accused(game, peeker="Bram"):
    return game.do("rob", player="Ada").do("peeker").do("accuse", player=peeker)


@pytest.mark.parametrize(("players", "amount", "rules", "target"), [
    ("A B C D", 12, {}, 48), ("A B C D", 5, {}, 48), ("A B C", 7, {}, 21), ("A B", 1, {"coins": 30}, 60),
    ("A B", 12, {"target": 21}, 21),
])  # fmt: skip
def test_the_total_bet(players, amount, rules, target):
    assert coins(players, amount, **rules)["target"] == target


@pytest.mark.parametrize(("half", "in_play"), [("down", 90), ("up", 91)])
def test_an_uncontested_claim_is_paid_by_the_bank(half, in_play):
    game = coins(half=half).do("claim", coins=21).do("close_claim")
    assert (game["in_play"], game["turn"], game["court"]) == (in_play, "Bram", 0)


def test_claims_and_contests_that_cannot_be():
    game = (
        coins()
        .refuses("1 to 47", "claim", coins=0)
        .refuses("1 to 47", "claim", coins=48)
        .do("claim", coins=47)
    )
    game.refuses("made the claim", "contest", player="Ada").do("contest", player="Bram")
    game.refuses("already", "contest", player="Bram").do("close_claim")
    game.refuses("exactly Ada and Bram", "reveal", counts={"Ada": 1})
    game.refuses("exactly", "reveal", counts={"Ada": 1, "Bram": 1, "Cora": 1})
    game.refuses("Bram's count cannot be negative", "reveal", counts={"Ada": 1, "Bram": -1})
    game.refuses("only 80 coins", "reveal", counts={"Ada": 81, "Bram": 0})
    game.refuses("sum", "reveal", counts={"Ada": 41, "Bram": 40})
    game.refuses("twice", "reveal", counts={"Ada": 1, "ada": 2, "Bram": 1})


@pytest.mark.parametrize(("claim", "counts", "winner", "court"), [
    (20, {"Bram": 19, "Ada": 10}, "Bram", 5),
    (20, {"Bram": 20, "Cora": 20, "Ada": 9}, "Bram", 5),  # exact, so the caller takes the tie
    (20, {"Bram": 18, "Ada": 22, "Dov": 18}, "Dov", 0),  # not exact: the first after the caller
    (20, {"Bram": 10, "Ada": 21, "Cora": 19}, "Cora", 5),
    (1, {"Bram": 0, "Ada": 9}, "Ada", 0),  # an empty cup is never closest, and pays nothing
])  # fmt: skip
def test_who_is_closest(claim, counts, winner, court):
    game = contest(claim, **counts)
    assert (game["phase"], game["turn"], game["court"]) == ("bonus_swap", winner, court)
    assert game.do("skip")["turn"] == "Cora"


def test_a_loser_who_cannot_keep_a_coin_pays_what_they_have_and_is_out():
    game = contest(27, Ada=24, Bram=6, Cora=5, Dov=7)
    assert (game.still_in, game["court"]) == ("Ada Dov", 17)
    words = sitting.tell(game.sitting._states[-2], game.sitting.state.last).words
    assert "Ada is closest: take 13 from the bank." in words
    assert "Cora pays the court 5 and is out." in words


def test_a_cup_at_the_target_wins_before_any_prize_and_the_others_stay_in():
    game = contest(5, coins(target=30), Cora=5, Ada=31, Dov=31)
    assert (game["winner"], game["in_play"], game["court"], game.still_in) == (
        "Dov",
        80,
        0,
        "Ada Bram Cora Dov",
    )
    assert game.of("net") == {"Ada": -12, "Bram": -12, "Cora": -12, "Dov": 36}


def test_the_other_ways_in_which_a_reveal_ends():
    assert contest(32, Ada=32, Bram=9)["winner"] == "Ada"  # lifted to the target
    assert contest(10, coins("Ada Bram"), Ada=10, Bram=3)["winner"] == "Ada"  # the last one in, after fines
    assert contest(10, coins("Ada Bram Cora"), Ada=0, Bram=0)["winner"] == "Cora"
    emptied = contest(10, Ada=0, Bram=0)
    assert (emptied["phase"], emptied["turn"], emptied["in_play"]) == ("turn", "Cora", 80)
    game = coins("Ada Bram").do("claim", coins=3).do("contest", player="Bram").do("close_claim")
    game.refuses("everyone out", "reveal", counts={"Ada": 0, "Bram": 0})


def test_showing_a_cup():
    game = coins().do("show", player="Cora", coins=0)
    assert (game.still_in, game["turn"]) == ("Ada Bram Dov", "Ada")
    assert (
        game.refuses("only 80", "show", player="Ada", coins=81).do("show", player="Ada", coins=0)["turn"]
        == "Bram"
    )
    assert game.do("show", player="Dov", coins=48)["winner"] == "Dov"


@pytest.mark.parametrize(("stolen", "court", "fee"), [
    ({"Bram": 9}, 0, 5), ({"Bram": 1, "Cora": 1, "Dov": 0}, 0, 4), ({}, 3, 2), ({}, 0, 0),
    ({"Bram": 1}, 8, 5),
])  # fmt: skip
def test_the_robbers_fee(stolen, court, fee):
    game = coins().do("rob").do("thief").do("settle", by="Dov", stolen=stolen, court=court)
    assert (game["court"], game["turn"], game["in_play"]) == (fee, "Bram", 80)


def test_loot_that_cannot_be():
    game = coins().do("show", player="Dov", coins=0).do("rob").do("thief")
    game.refuses("robber", "settle", by="Ada").refuses("Dov is out", "settle", by="Dov")
    game.refuses("no victim", "settle", by="Bram", stolen={"Ada": 1}).refuses(
        "is out", "settle", by="Bram", stolen={"Dov": 1}
    )
    game.refuses("negative", "settle", by="Bram", court=-1).refuses(
        "only 80", "settle", by="Bram", stolen={"Bram": 80}, court=1
    )


def test_only_thief_counts_at_the_bell_and_only_next():
    game = (
        coins()
        .refuses("Nobody is robbing", "thief")
        .do("rob", player="Cora")
        .do("bell")
        .refuses("Not now", "peeker")
    )
    assert (game.do("thief")["phase"], game["turn"]) == ("caught", "Cora")
    assert game.do("dismiss")["turn"] == "Dov"
    game.do("rob").do("bell").do("look").refuses("Nobody is robbing", "thief")


@pytest.mark.parametrize(("votes", "punishment"), [
    ("glass_cup off_hand off_hand blindfold", "off_hand"),
    ("glass_cup glass_cup blindfold blindfold", "glass_cup"),  # the robber's choice breaks the tie
    ("blindfold glass_cup glass_cup off_hand off_hand", "off_hand"),  # it is not among the tied
])  # fmt: skip
def test_the_vote(votes, punishment):
    names = ["Ada", "Bram", "Cora", "Dov", "Eve"][: len(votes.split())]
    game = accused(coins(" ".join(names))).do("vote", player="Ada", for_="off_hand")
    for name, choice in zip(names, votes.split(), strict=True):
        assert game["phase"] == "vote"
        game.do("vote", player=name, for_=choice)
    assert (game.of("punishments")["Bram"], game["turn"]) == ([punishment], "Bram")


def test_punishments_gather_and_a_blindfold_ends_all_looking():
    game = accused(accused(coins("Ada Bram")).do("punish", with_="glass_cup"))
    game.refuses("already has", "vote", player="Ada", for_="glass_cup").do("punish", with_="blindfold")
    assert game.of("punishments")["Bram"] == ["glass_cup", "blindfold"]
    game.do("rob", player="Ada").refuses("nobody could", "thief").refuses("nobody could", "peeker")
    game = accused(coins()).do("punish", with_="blindfold").do("rob", player="Ada").do("peeker")
    game.refuses("blindfolded", "accuse", player="Bram").do("undo").do("thief").refuses(
        "blindfolded", "settle", by="Bram"
    )


def test_a_leaver_has_lost_and_holds_nothing_up():
    game = (
        accused(coins("Ada Bram Cora"))
        .do("vote", player="Ada", for_="off_hand")
        .do("vote", player="Bram", for_="off_hand")
    )
    assert game.do("leave", player="Cora").of("punishments")["Bram"] == ["off_hand"]
    assert game.refuses("Nobody joins", "join", player="Eve").do("leave", player="Ada")["winner"] == "Bram"
    game = (
        coins()
        .do("claim", coins=10)
        .do("contest", player="Cora")
        .do("close_claim")
        .do("leave", player="Cora")
    )
    assert (game["phase"], game["in_play"]) == ("turn", 85)


def test_shown_counts_follow_public_payments_and_go_stale_on_secret_moves():
    game = contest(20, Ada=20, Bram=12, Cora=9).do("skip")
    assert game.of("shown")["Ada"] == {"coins": 20, "since": 10, "stale": False}
    assert (game.of("shown")["Bram"]["since"], game.of("shown")["Dov"]) == (-5, None)

    def stale(game):
        return [name for name, shown in game.of("shown").items() if shown and shown["stale"]]

    assert stale(game.do("swap", with_="Cora")) == ["Bram", "Cora"]
    assert stale(game.do("undo").do("rob")) == ["Ada", "Bram", "Cora"]
    assert stale(game.do("undo").do("claim", coins=3, player="Dov")) == [
        "Ada",
        "Bram",
        "Cora",
    ]  # unkeyed turns
    assert not any(contest(20, coins(remember=False), Ada=20, Bram=12).of("shown").values())


def test_turns_are_counted_through_those_that_nobody_keyed():
    game = (
        coins()
        .do("rob", player="Cora")
        .do("bell")
        .do("thief")
        .do("dismiss")
        .do("claim", coins=1, player="Bram")
    )
    assert game.of("turns_begun") == {"Ada": 2, "Bram": 2, "Cora": 1, "Dov": 1}
