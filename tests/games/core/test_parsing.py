import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.commands import CommandRequest
from companion.games.core.errors import Malformed
from companion.games.sitting import replayed
from tests.games.playing import Playing

START = {
    "do": "start",
    "game": "twelve_coins",
    "players": ["Ada", "Bram"],
    "wager": {"amount": 5, "unit": "gp"},
}


@pytest.mark.parametrize(("sent", "why"), [
    ("", "not JSON"), ("[]", "JSON object"), ("{}", '"do" is missing'), (b"\xff\xfe\xfd", "UTF-8"),
    ("[" * 9000, "JSON"), ('{"do": "fold", "do": "end"}', "given twice"), (" " * 20_000, "at most"),
    ({"do": "dance"}, "no command 'dance'"), ({"do": ["call"]}, "no command"),
    ({"do": "call"}, '"said" is missing'), ({"do": "call", "said": 53}, '"said" must be text'),
    ({"do": "call", "said": "57"}, "two digits"), ({"do": "call", "said": "53\n"}, "two digits"),
    ({"do": "fold", "plaier": "Ada"}, '"plaier" is not a known field'),
    ({"do": "reveal", "dice": [1]}, "two faces"), ({"do": "reveal", "dice": [True, 2]}, "dice.0"),
    ({"do": "reveal", "counts": {"Ada": 1.5}}, "counts.Ada"), ({"do": "swap"}, '"with" is missing'),
    ({"do": "undo", "seq": "3"}, "seq"), ({"do": "undo", "id": ""}, "id"),
    ({"do": "join", "player": " \u200b"}, "empty"), ({"do": "join", "player": "a" * 49}, "at most 48"),
    ({"do": "join", "player": "a\x00"}, "control"), ({"do": "join", "player": "\ud800"}, "player"),
    (START | {"game": "chess"}, "no game 'chess'"), (START | {"rules": {"half": "round"}}, "rules.half"),
    (START | {"rules": {"target": 20}}, "more than the coins"),
    (START | {"rules": {"honest": "exact"}}, "rules.honest"),
    (START | {"rules": {"robbery_seconds": float("nan")}}, "robbery_seconds"),
    (START | {"wager": {"amount": 0, "unit": "gp"}}, "wager.amount"),
])  # fmt: skip
def test_a_malformed_command_is_told_what_is_wrong(sent, why):
    with pytest.raises(Malformed, match=why):
        CommandRequest.from_json(json.dumps(sent) if isinstance(sent, dict) else sent).command(None)


@pytest.mark.parametrize("twin", ["mary ann", "MaryAnn", " Mary  Ann ", "Ｍary Ann", "Mary\u200bAnn"])
def test_names_that_differ_only_in_case_or_spaces_are_the_same(twin):
    game = Playing("dishonest_dice").do("rename", player="Ada", to="Mary Ann")
    game.refuses("same name", "join", player=twin).refuses("same name", "rename", player="Bram", to=twin)
    game.do("end").refuses("same name", **START | {"players": ["Mary Ann", twin]})


@pytest.mark.parametrize("count", [0, 1, 13])
def test_two_to_twelve_play(count):
    Playing("dishonest_dice").do("end").refuses(
        "2 to 12", **START | {"players": [f"P{n}" for n in range(count)]}
    )


WORDS = st.sampled_from(["Ada", "Bram", "53", "blindfold", "twelve_coins", "dishonest_dice"])
FIELDS = [
    "player",
    "players",
    "said",
    "dice",
    "counts",
    "coins",
    "with",
    "for",
    "by",
    "stolen",
    "court",
    "to",
    "after",
]
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)
DOS = [
    "start",
    "undo",
    "join",
    "leave",
    "rename",
    "reorder",
    "call",
    "reveal",
    "claim",
    "rob",
    "thief",
    "settle",
    "show",
]
COMMANDS = st.builds(
    lambda do, fields: {"do": do, **fields},
    st.sampled_from(DOS),
    st.dictionaries(st.sampled_from(FIELDS), JUNK, max_size=2),
)


@settings(max_examples=80)
@given(st.sampled_from(["twelve_coins", "dishonest_dice"]), st.lists(COMMANDS | JUNK, max_size=12))
def test_junk_gets_a_view_or_one_sentence(game, junk):
    answers = list(replayed("\n".join(map(json.dumps, [START | {"game": game}, *junk]))))
    assert len(answers) == 1 + len(junk)
    for answer in answers:
        if "refused" in answer:
            assert answer["refused"].endswith(".")
        else:
            assert answer["pot"] + sum(player["net"] for player in answer["players"]) == 0
