import numpy as np
import pytest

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


@pytest.mark.parametrize("seconds", [0.05, 3.0], ids=["a thump", "a sentence"])
def test_what_is_too_short_or_too_long_for_a_command_never_reaches_the_model(seconds):
    assert spans(scene(4, hum(seconds), 1)) == []


def test_a_word_goes_out_at_once_and_again_with_one_that_follows_after_a_pause():
    assert spans(scene(2, hum(0.3), 0.5, hum(0.3), 1)) == [(2.0, 2.3), (2.0, 3.1), (2.8, 3.1)]
    assert spans(scene(2, hum(0.3), 0.5, hum(0.9), 1)) == [(2.0, 2.3), (2.8, 3.7)]


def test_a_voice_is_cut_out_of_a_neighbours_talk_that_never_pauses():
    neighbour = np.tile(np.concatenate([hum(0.2, 0.03), np.zeros(1600)]), 20)
    ((start, end),) = spans(neighbour + scene(3, hum(0.7), 2.3))[:1]
    assert (start, end) == pytest.approx((3.0, 3.7), abs=0.11)


def test_a_steady_noise_that_begins_becomes_the_room():
    assert spans(scene(3, hum(12, 0.02) + scene(10, hum(0.7, 0.3), 1.3)))[-1:] == [(13.0, 13.7)]


def test_a_voice_that_the_end_of_a_file_cuts_off_is_kept():
    assert spans(scene(1.5, hum(0.7))) == [(1.5, 2.2)]
