def finished(bench):
    return bench.start(players="Ada Bram Cora").win("Ada")


def names(bench):
    return [player["name"] for player in bench["players"]]


def test_a_held_digit_does_not_replace_a_game_until_that_is_confirmed(bench):
    seq = finished(bench)["seq"]
    assert bench.press("4", seconds=1.2)["prompt"]["big"] == "New game?"
    assert (bench.press("out")["seq"], bench["flash"]) == (seq, "No new game.")
    assert bench.press("4", seconds=1.2).wait(11).press("dishonesty")["seq"] == seq
    assert names(bench.press("4", seconds=1.2).press("dishonesty"))[-1] == "Seat 4"


def test_the_same_number_of_players_keeps_their_names(bench):
    assert names(finished(bench).press("3", seconds=1.2).press("dishonesty")) == ["Ada", "Bram", "Cora"]
    assert bench["winner"] is None


def test_holding_a_games_own_button_starts_it_with_the_same_players(bench):
    finished(bench).press("robbery", seconds=1.2).press("dishonesty")
    assert (bench["game"], names(bench)) == ("twelve_coins", ["Ada", "Bram", "Cora"])


def test_with_nobody_known_the_box_asks_how_many_play(bench):
    assert bench.press("robbery", seconds=1.2)["prompt"]["big"] == "Players?"
    assert (bench.press("5")["game"], len(names(bench))) == ("twelve_coins", 5)
