import json

import pytest

from benchmarks.harness.play import Model

WAGER = {"amount": 1, "unit": "gold"}
MENDED_THE_LONG_WAY = [
    {"do": "start", "game": "dishonest_dice", "players": ["Ada", "Bram", "Cora"], "wager": WAGER},
    {"do": "call", "said": "41"},
    {"do": "challenge"},
    {"do": "reveal", "dice": [6, 1]},
    {"do": "undo"},
    {"do": "undo"},
    {"do": "challenge", "caller": "Bram", "said": "61"},
]


@pytest.mark.parametrize(("told", "agrees"), [([6, 1], True), ([6, 2], False)])
def test_the_model_follows_a_table_that_kept_the_dice_only_if_they_are_the_same(bench, told, agrees):
    model = Model()
    for command in MENDED_THE_LONG_WAY:
        view = json.loads(json.dumps(bench.do(**command).view))
        model.play(json.dumps(command | {"dice": told} if "dice" in command else command))
    if agrees:
        model.check(view)
        assert (model.seq, view["verdict"]["dice"]) == (8, [6, 1])
    else:
        with pytest.raises(AssertionError, match="disagree"):
            model.check(view)
