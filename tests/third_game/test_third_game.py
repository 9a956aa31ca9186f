"""A game that no other file knows of plays by buttons, routes and its own sensor, and is stored and shown."""

import pytest

from companion.games import catalogue
from companion.games.core.protocol import Event
from companion.table.screen import screen_of
from tests.live import live_table
from tests.third_game import GAME, Scales


@pytest.fixture(autouse=True)
def on_offer():
    catalogue.register(GAME)
    yield
    del catalogue.GAMES[GAME.name]


def test_it_plays_to_the_end_across_a_restart(tmp_path):
    with live_table(tmp_path, camera=None, sensors={"scales": Scales(350)}) as live:
        live.start("last_tankard", on_tab=True)
        live.press("1")
        snapshot = live.until(lambda snapshot: snapshot.view["turn"] == "Bram")
        assert screen_of(snapshot, "", "").big == "Skål"
        assert live.do("fold", toast="To the king!")["news"] == "Bram folds. To the king!"
        for page in ("/", "/tv"):
            assert "The scales say 350 g" in live.get(page).text
        assert "A light tankard is out." in live.get("/rules").text
    with live_table(tmp_path, camera=None) as live:
        assert live.press("1")["phase"] == "weighing"
        assert live.press("3", "dishonesty")["grams"] == 99
        assert live.press("out")["winner"] == "Ada"
        assert '"Ada",1,15,"gold",1' in live.get("/chronicle/nights.csv").text


def test_each_running_game_parses_its_own_fold(blind):
    blind.start("last_tankard")
    assert blind.send("fold").json["error"] == '"toast" is missing.'
    blind.do("end")
    blind.start()
    assert blind.send("fold", toast="Cheers!").status == 400
    assert blind.send("drink").json["error"] == "That is not a move in Dishonest Dice."
    assert blind.do("fold")["turn"] == "Bram"


def test_a_name_that_is_taken_is_refused():
    with pytest.raises(ValueError, match="already a game named"):
        catalogue.register(GAME)
    with pytest.raises(TypeError, match="already belongs to Verdict"):

        class Impostor(Event, kind="dice.verdict"):
            pass
