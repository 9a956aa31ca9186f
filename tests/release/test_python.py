"""The modules that the manual promises, as a program uses them."""

import json
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion import cli
from companion.games import dishonest_dice, sitting, twelve_coins
from companion.games.core.errors import Refused
from companion.games.dishonest_dice.messages import Call, Challenge, Fold, Reveal
from companion.games.messages import Start, Wager
from companion.vision import reading
from companion.vision.reader import Reader
from tests.live import photo_of
from tests.release.promise import kept

HERE = Path(__file__).parent
START = Start(game="dishonest_dice", players=["Ada", "Bram", "Cora"], wager=Wager(amount=5, unit="gold"))


def test_main_runs_the_command(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["companion", "replay", str(HERE / "commands.jsonl")])
    with pytest.raises(SystemExit) as stopped:
        cli.main()
    assert stopped.value.code == 0
    assert json.loads(capsys.readouterr().out.splitlines()[0]).keys() >= {"game", "players", "pot"}


def test_the_reader_gives_a_reading():
    read = Reader().read(cv2.imdecode(np.frombuffer(photo_of((6, 2)), np.uint8), cv2.IMREAD_COLOR))
    assert isinstance(read, reading.Reading)
    assert (sorted(die.face for die in read.dice), read.doubts, read.sure) == ([2, 6], (), True)
    die = reading.Die(5, 0.9, (0, 0, 9, 9), True)
    assert reading.Reading((die,)).sure
    assert not reading.Reading((die,), ((20, 20, 29, 29),)).sure


def test_a_sitting_plays_commands_and_refuses_others():
    table = sitting.Sitting()
    for command in (START, Call(said="53"), Challenge()):
        table.play(command)
    assert table.play(Reveal(dice=[5, 2]))["verdict"]["honest"] is False
    assert table.play(Fold())["winner"] == "Cora"
    with pytest.raises(Refused):
        table.play(Challenge())


def test_the_pure_functions_and_a_replay():
    events = sitting.decide(None, START)
    state = sitting.apply(None, events)
    assert (sitting.view(state)["pot"], sitting.awaiting(state), sitting.running(state)) == (15, None, state)
    assert "Ada" in sitting.tell(None, events).words
    views = [json.loads(line) for line in (HERE / "views.jsonl").read_text().splitlines()]
    assert kept(
        views, json.loads(json.dumps([*sitting.replayed((HERE / "commands.jsonl").read_text("utf-8"))]))
    )


def test_each_package_gives_its_game():
    dice, coins = dishonest_dice.GAME, twelve_coins.GAME
    assert (dice.name, coins.name, coins.title) == ("dishonest_dice", "twelve_coins", "Twelve Coins")
    state = sitting.apply(None, sitting.decide(None, START))
    assert dice.keys(state, ("5", "3")) == Call(said="53")
    assert dice.view(sitting.apply(state, dice.decide(state, Call(said="53"))))["to_beat"] == "53"
