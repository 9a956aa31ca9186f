import pytest

from tests.table.bench import ScriptedSensor


@pytest.fixture
def table(bench):
    bench.places = ScriptedSensor(bench.table)
    bench.table.register_sensor("place", bench.places)
    bench.start(players="Ada Bram Cora").said()
    return bench


def test_each_player_is_called_in_turn_and_can_be_skipped(table):
    assert table.press("1", seconds=1.2).said() == ["Roll call. Ada, show your dice."]
    table.places.see()
    assert (table["roll_call"], table.places.question.person) == ("Bram", table["players"][1]["person"])
    table.places.see(sure=False, trouble="I see two pairs.")
    assert table.said()[-1] == "I see two pairs. Out skips Bram."
    assert table.press("out")["roll_call"] == "Cora"
    table.places.see()
    assert (table["roll_call"], table.out, table.places.looking) == (None, [], False)


@pytest.mark.parametrize("keys", ["5 3", "undo"])
def test_a_move_or_undo_ends_it(table, keys):
    assert (table.hear("roll_call").press(keys)["roll_call"], table.places.looking) == (None, False)


def test_it_is_not_had_in_mid_round(table):
    assert table.press("5 3").hear("roll_call").press("1", seconds=1.2)["roll_call"] is None


def test_it_is_offered_for_a_newcomer_alone(table):
    table.table.note_places([player["person"] for player in table["players"]])
    table.do("join", player="Dov").win("Ada").do("next_round")
    assert table.said()[-1].startswith("A roll call for Dov?")
    assert table.wait(2).hear("answer", yes=True)["roll_call"] == "Dov"
