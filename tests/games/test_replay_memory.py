import gc
import json
import tracemalloc
from collections import deque
from itertools import islice

from companion.games.sitting import replayed

WAGER = {"amount": 1, "unit": "gold"}
START = json.dumps({"do": "start", "game": "dishonest_dice", "players": ["A", "B"], "wager": WAGER}) + "\n"
ROUND = '{"do": "fold"}\n{"do": "next_round"}\n'


def held_after(views, moves):
    """The bytes in use. Collecting first empties Python's lists of spare objects, which come and go."""
    deque(islice(views, moves), maxlen=0)
    gc.collect()
    return tracemalloc.get_traced_memory()[0]


def test_a_long_game_takes_about_as_much_memory_as_its_text(monkeypatch):
    monkeypatch.setattr("companion.games.sitting.STRETCH", 100)
    views = replayed(START + ROUND * 700)
    tracemalloc.start()
    early, late = held_after(views, 400), held_after(views, 800)
    tracemalloc.stop()
    assert late - early < 3 * len(ROUND) * 400


def test_undo_goes_back_through_what_was_packed_away(monkeypatch):
    monkeypatch.setattr("companion.games.sitting.STRETCH", 4)
    views = list(replayed(START + ROUND * 15 + '{"do": "undo"}\n' * 31))
    assert views[31:61] == views[:30][::-1]
    assert "nothing to undo" in views[61]["refused"]
