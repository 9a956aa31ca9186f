"""The real model, on synthetic voices."""

import pytest

from companion.downloads import default_folder
from companion.games.dishonest_dice.phrases import PHRASES
from companion.hearing.files import hear_sound
from companion.hearing.grammar import Grammar
from companion.hearing.recogniser import Recogniser
from hardware.audio.tunes import TUNES
from hardware.audio.waveform import tune_samples
from tests.hearing.sounds import said, scene


@pytest.fixture(scope="module")
def sure_of():
    recogniser = Recogniser(default_folder(), PHRASES)

    def sure_of(sound):
        commands = [heard.command for _, heard in hear_sound(recogniser, sound) if heard.sure]
        return [command.get("said", command["do"]) for command in commands]

    return sure_of


@pytest.mark.parametrize(("words", "meaning"), [
    ("six two", "62"), ("two six", "26"), ("fifty-three", "53"), ("double six", "66"),
    ("a pair of sixes", "66"), ("I have sixty-one", "61"), ("Dishonesty!", "challenge"), ("I fold", "fold"),
    ("Next round", "next_round"),
])  # fmt: skip
def test_a_command_is_heard_as_it_was_said(sure_of, words, meaning):
    assert sure_of(scene(1, words, 1)) == [meaning]


@pytest.mark.parametrize("words", [
    "Seventy three", "Five seven", "Six beers", "Fifteen", "A pair of shoes", "Don't fold", "Honestly?",
    "He said forty two", "She had fifty three last time, and nobody believed her",
    "Ada, five-three.", "Ada is out.", "Lift the cup!", "Again?",
])  # fmt: skip
def test_talk_and_the_boxs_own_lines_are_no_command(sure_of, words):
    assert sure_of(scene(1, words, 1)) == []


def test_the_buzzers_tunes_are_no_command(sure_of):
    assert sure_of(scene(2, *(part for tune in TUNES.values() for part in (tune_samples(tune), 0.8)))) == []


def test_neither_the_level_nor_a_clip_trimmed_to_the_voice_matters(sure_of):
    call = said("sixty-four")
    assert sure_of(call) == sure_of(scene(1, call / 50, 1, hiss=0)) == ["64"]
    assert sure_of(scene(1, (call * 4).clip(-1, 1), 1)) == ["64"]


@pytest.mark.parametrize("tokens", [["▁Fif", "ty", "▁three", "."], ["▁fifty", "-", "three"], ["▁", "5", "3"]])
def test_a_phrase_is_found_however_the_model_splits_it(tokens):
    numbers = {text: n for n, text in enumerate([*tokens, "▁beers"])}
    grammar, text = Grammar([({"do": "call"}, ["fifty three", "53"])], numbers), ""
    for token in tokens:
        following = dict(zip(*grammar.continuations(text), strict=True))
        assert numbers["▁beers"] not in following
        text = following[numbers[token]]
    assert grammar.meaning(text) == 0
