from collections import Counter
from random import Random

import pytest

from companion.characters.cast import Cast
from companion.characters.mind import Situation, choose, words
from companion.games.dishonest_dice.scores import Score
from companion.games.sitting import view
from tests.games.playing import Playing


@pytest.fixture
def cast(tmp_path):
    return Cast(tmp_path)


def facing(said, dice, lies=0, game=None):
    return Situation(
        view((game or Playing("dishonest_dice")).do("call", said=said).sitting.state), dice, lies
    )


def moves(character, situation):
    random = Random(0)
    return [choose(character.habits, situation, random) for _ in range(300)]


def kinds_of(choices):
    return Counter(
        "cheat" if each.turned else "call" if each.move.isdigit() else each.move for each in choices
    )


def test_cornered_the_soldier_lies_the_merchant_backs_out_and_only_the_cutpurse_cheats(cast):
    cornered = facing("54", (3, 2))
    soldier, merchant, cutpurse, cardsharp = (
        kinds_of(moves(cast[kind], cornered)) for kind in ("soldier", "merchant", "cutpurse", "cardsharp")
    )
    assert soldier["call"] > 2 * merchant["call"]
    assert merchant["fold"] > 50
    assert cutpurse["cheat"] > 50
    assert soldier["cheat"] == merchant["cheat"] == cardsharp["cheat"] == cardsharp["fold"] == 0


def test_a_cheat_always_shows_his_tell_and_nothing_else_does(cast):
    wick, cornered, random = cast["cutpurse"], facing("54", (3, 2)), Random(0)
    for choice in moves(wick, cornered):
        assert ("sleeve" in words(wick, cornered, choice, random)[1]) == bool(choice.turned)
        assert not choice.turned or Score.of(choice.turned) == Score.of(choice.move)


def test_the_soldier_swears_mostly_when_he_lies(cast):
    brakka, situation, random = cast["soldier"], facing("41", (5, 3)), Random(0)
    oaths, calls = Counter(), Counter()
    for choice in (each for each in moves(brakka, situation) if each.move.isdigit()):
        line = words(brakka, situation, choice, random)[0]
        calls[choice.move == "53"] += 1
        oaths[choice.move == "53"] += "on my" in line or "beard" in line
    assert oaths[False] / calls[False] > 0.5 > 0.2 > oaths[True] / calls[True]


def test_a_known_liar_and_whoever_is_ahead_are_doubted_more(cast):
    ada_leads = (
        Playing("dishonest_dice", "Ada Bram", opener="winner").do("fold", player="Bram").do("next_round")
    )
    situations = facing("41", (5, 3)), facing("41", (5, 3), game=ada_leads), facing("41", (5, 3), lies=1)
    stranger, leader, liar = (kinds_of(moves(cast["soldier"], each))["challenge"] for each in situations)
    assert stranger < leader < liar
