import json
import tracemalloc
from collections import deque

from companion.games.sitting import replayed

WAGER = {"amount": 1, "unit": "gold"}
START = json.dumps({"do": "start", "game": "dishonest_dice", "players": ["A", "B"], "wager": WAGER}) + "\n"
ROUND = '{"do": "fold"}\n{"do": "next_round"}\n'


def most_memory(text):
    tracemalloc.start()
    deque(replayed(text), maxlen=0)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def test_a_long_game_takes_about_as_much_memory_as_its_text(monkeypatch):
    monkeypatch.setattr("companion.games.sitting.STRETCH", 100)
    most_memory(START + ROUND * 120)  # whatever is built on first use
    grown = most_memory(START + ROUND * 600) - most_memory(START + ROUND * 200)
    assert grown < 3 * len(ROUND) * 400


def test_undo_goes_back_through_what_was_packed_away(monkeypatch):
    monkeypatch.setattr("companion.games.sitting.STRETCH", 4)
    views = list(replayed(START + ROUND * 15 + '{"do": "undo"}\n' * 31))
    assert views[31:61] == views[:30][::-1]
    assert "nothing to undo" in views[61]["refused"]
