"""The real model, on synthetic voices."""

from functools import cache

import numpy as np
import pytest

from benchmarks.hearing import hearing_echo, voices
from benchmarks.hearing.hearing_calls import label
from companion.arbiter.vocabulary import vocabulary_of
from companion.downloads import default_folder
from companion.games.core.phrases import Phrase, Vocabulary
from companion.hearing import as_pcm, from_pcm
from companion.hearing.files import hear_sound
from companion.hearing.grammar import Grammar, Tokens
from companion.hearing.recogniser import Recogniser
from hardware.audio.tunes import TUNES
from hardware.audio.waveform import tune_samples
from tests.hearing.sounds import said, scene

DICE, COINS = "dishonest_dice", "twelve_coins"


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser(default_folder())


@pytest.fixture(scope="module")
def natural():
    with voices.natural_voice() as say:
        yield cache(lambda words: say(words) / 2)


@pytest.fixture(scope="module")
def sure_of(recogniser):
    def sure_of(sound, game=DICE, answers=()):
        grammar = recogniser.grammar(vocabulary_of(game, [{"do": "answer", **each} for each in answers]))
        return [label(heard.command) for _, heard in hear_sound(recogniser, grammar, sound) if heard.sure]

    return sure_of


@pytest.mark.parametrize(("words", "meaning"), [
    ("six two", "62"), ("two six", "26"), ("fifty-three", "53"), ("double six", "66"), ("11", "11"),
    ("33", "33"), ("a pair of sixes", "66"), ("I have sixty-one", "61"),
    ("Sixty-one, you dog", "61"), ("Listen well, five three.", "53"), ("No, six-one", "amend 61"),
    ("Dishonesty!", "challenge"), ("Liar!", "challenge"), ("You lie!", "challenge"), ("I fold", "fold"),
    ("I'm out", "fold"), ("Miscall!", "miscall"), ("Next round", "next_round"), ("Undo", "undo"),
    ("Whose turn is it?", "whose_turn"), ("Roll call", "roll_call"),
])  # fmt: skip
def test_a_command_is_heard_as_it_was_said_in_the_demos_voice(sure_of, natural, words, meaning):
    assert sure_of(scene(1, natural(words), 1)) == [meaning]


@pytest.mark.parametrize("words", ["Dishonesty!", "Liar!"])
def test_a_recording_that_begins_with_the_voice_keeps_its_first_sound(sure_of, natural, words):
    assert sure_of(scene(natural(words), 1, hiss=0)) == ["challenge"]


def test_a_score_may_be_called_by_its_nickname(sure_of):
    assert sure_of(scene(1, said("boxcars", "en-us"), 1, hiss=0)) == ["66"]


@pytest.mark.parametrize(("words", "meaning"), [
    ("Robbery!", "rob"), ("I call twenty-three", "claim 23"), ("I contest", "contest"), ("Thief!", "thief"),
    ("Peeker!", "peeker"), ("The blindfold", "punish blindfold"),
])  # fmt: skip
def test_twelve_coins_is_heard(sure_of, natural, words, meaning):
    assert sure_of(scene(1, natural(words), 1), COINS) == [meaning]


def test_another_games_words_are_talk(sure_of, natural):
    assert sure_of(scene(1, natural("I fold"), 1), COINS) == sure_of(scene(1, natural("Robbery!"), 1)) == []


@pytest.mark.parametrize("words", ["For two?", "Too sick", "For free?", "I'll hold"])
def test_a_remark_that_is_all_but_a_move_is_not_acted_on(sure_of, natural, words):
    assert sure_of(scene(1, natural(words), 1, hiss=0)) == []


@pytest.mark.parametrize(("words", "answer"), [
    ("Yes", {"yes": True}), ("No", {"yes": False}), ("Fourteen", {"number": 14}), ("Zoe", {"player": "Zoë"}),
])  # fmt: skip
def test_an_answer_is_heard_only_while_it_is_asked_for(sure_of, natural, words, answer):
    assert sure_of(scene(1, natural(words), 1), COINS, [answer]) == [label({"do": "answer", **answer})]
    assert sure_of(scene(1, natural(words), 1), COINS) == []


def test_while_a_score_is_asked_for_a_call_is_the_answer(sure_of):
    assert sure_of(scene(1, "No, six-one", 1), DICE, [{"said": "61"}]) == ["answer 61"]


@pytest.mark.parametrize("words", [
    "Seventy three", "Five seven", "Six beers", "Fifteen", "A pair of shoes", "Don't fold", "Honestly?",
    "I'll hold", "I call", "Want one?", "Sixty", "Five to one",
    "He said forty two", "She had fifty three last time, and nobody believed her",
    "Ada, five-three.", "Ada is out.", "Lift the cup!", "Again?",
])  # fmt: skip
def test_talk_and_the_boxs_own_lines_are_no_command(sure_of, words):
    assert sure_of(scene(1, words, 1)) == []


def test_the_buzzers_tunes_are_no_command(sure_of):
    assert sure_of(scene(2, *(part for tune in TUNES.values() for part in (tune_samples(tune), 0.8)))) == []


def test_neither_the_level_nor_a_clip_trimmed_to_the_voice_matters(sure_of):
    call = said("sixty-four")
    faint = scene(1, call / call.std() * 10 ** (-64 / 20), 1, hiss=10 ** (-87 / 20))  # an I²S microphone's
    assert sure_of(call) == sure_of(from_pcm(as_pcm(faint))) == sure_of(faint / 30) == ["64"]
    assert sure_of(scene(1, (call * 4).clip(-1, 1), 1)) == ["64"]


def test_a_call_is_heard_while_a_neighbour_talks_on(sure_of):
    talk = np.tile(
        said("and then we all went down to the river but nobody could find the boat", "en-us+f3"), 2
    )
    call = scene(3, "fifty-three", 2)
    assert sure_of(call + talk[: len(call)] * 10 ** (-15 / 20)) == ["53"]


def test_two_words_with_a_pause_between_are_one_call(sure_of):
    assert sure_of(scene(1, "six", 0.55, "four", 1)) == ["64"]


def test_shouts_are_heard_over_the_boxs_own_sounds_and_its_words_are_not_obeyed(recogniser, natural):
    lines = "Ada, five-three.", "Liar, Bram!", "Cora opens with six-one?"
    cues = [hearing_echo.spoken_cue(said, words) for words in lines]
    cues.append(hearing_echo.spoken_cue(said, "Cora, six-one. Dov next.", said("Dishonesty!")))
    assert hearing_echo.heard_over(recogniser, DICE, cues, shout_db=3) == [[], [], [], ["challenge"]]
    robbery = hearing_echo.robbery(natural("Thief!"))
    assert hearing_echo.heard_over(recogniser, COINS, [robbery], shout_db=6) == [["thief"]]


@pytest.mark.parametrize("tokens", [
    ["▁Fif", "ty", "▁three", "."], ["▁fifty", "-", "three"], ["▁", "5", "3"], ["▁a", "▁53", ",", "▁mate"],
])  # fmt: skip
def test_a_phrase_is_found_however_the_model_splits_it(tokens):
    numbers = {text: n for n, text in enumerate([*tokens, "▁beers"])}
    vocabulary = Vocabulary((Phrase({"do": "call"}, ("fifty three", "53")),), before=("a",), after=("mate",))
    grammar, text = Grammar(vocabulary, Tokens(numbers)), ""
    for token in tokens:
        following = dict(zip(*grammar.continuations(text), strict=True))
        assert numbers["▁beers"] not in following
        text = following[numbers[token]]
    assert grammar.meaning(text) == 0
