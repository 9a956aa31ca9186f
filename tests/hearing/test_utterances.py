import numpy as np
import pytest

from companion.hearing import RATE
from companion.hearing.own_sound import OwnSound
from companion.hearing.utterances import FRAME, UtteranceCutter
from tests.hearing.sounds import hum, scene


def spans(sound, piece=FRAME):
    cutter = UtteranceCutter()
    found = [each for at in range(0, len(sound), piece) for each in cutter.feed(sound[at : at + piece])]
    return [(round(each.start, 1), round(each.end, 1)) for each in found + cutter.finish()]


@pytest.mark.parametrize("piece", [100, FRAME, 50_000])
@pytest.mark.parametrize("hiss", [0, 0.002, 0.03])
def test_a_voice_is_cut_out_whatever_the_room_and_the_size_of_the_pieces(piece, hiss):
    assert spans(scene(2, hum(0.7), 1, hum(1.0), 1, hiss=hiss), piece) == [(2.0, 2.7), (3.7, 4.7)]


@pytest.mark.parametrize("seconds", [0.05, 0.2, 3.0], ids=["a thump", "one word", "a sentence"])
def test_what_is_too_short_or_too_long_for_a_command_never_reaches_the_model(seconds):
    assert spans(scene(4, hum(seconds), 1)) == []


def test_two_words_with_a_pause_between_are_one_call_but_a_word_before_a_call_is_not_part_of_it():
    assert spans(scene(2, hum(0.3), 0.5, hum(0.3), 1)) == [(2.0, 3.1)]
    assert spans(scene(2, hum(0.3), 0.5, hum(0.7), 1)) == [(2.8, 3.5)]


def test_a_steady_noise_that_begins_becomes_the_room():
    assert spans(scene(3, hum(12, 0.02) + scene(10, hum(0.7, 0.3), 1.3)))[-1:] == [(13.0, 13.7)]


def test_a_voice_that_the_end_of_a_file_cuts_off_is_kept():
    assert spans(scene(1.5, hum(0.7))) == [(1.5, 2.2)]


def heard_over_the_box(*lines):
    """Each line is what the microphone picks up while the speaker plays, and that speaker's gain."""
    cutter, own, heard = UtteranceCutter(), OwnSound(), []
    for number, (line, gain) in enumerate(lines):
        echo = hum(0.2) * np.linspace(1, 0, RATE // 5)
        sound = scene(2, line, echo, 1)
        for at in range(0, len(sound), FRAME):
            piece, playing = sound[at : at + FRAME], 2 * RATE - FRAME < at < 2 * RATE + len(line)
            heard += [number for _ in cutter.feed(piece, own.may_explain(piece, gain if playing else 0))]
    return heard


def test_the_box_never_hears_its_own_speaker_even_when_it_is_turned_up():
    assert heard_over_the_box((hum(1), 0.2), (hum(1, 0.3), 0.2), (hum(1, 0.9), 1.0), (hum(1, 0.9), 1.0)) == []


def test_a_shout_gets_through_once_the_box_knows_how_loud_it_is_itself():
    shouted_over = hum(1.5) + scene(0.4, hum(0.7, 0.5), 0.4)
    assert heard_over_the_box((shouted_over, 1.0)) == []
    assert heard_over_the_box((hum(1.5), 1.0), (shouted_over, 1.0)) == [1]
