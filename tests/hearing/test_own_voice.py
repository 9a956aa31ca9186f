"""The box's own sound: taken out of the microphone's, and never obeyed."""

import numpy as np
import pytest

from benchmarks.hearing.hearing_echo import robbery
from benchmarks.hearing.rooms import LIVELY
from companion.games.core.phrases import Phrase
from companion.hearing import RATE
from companion.hearing.ear import Ear, Spoken
from companion.hearing.echo import BLOCK, EchoCanceller
from companion.hearing.own_voice import OwnVoice
from tests.hearing.sounds import hum, scene

CALL, OTHER_CALL = Phrase({}, ("five three",)), Phrase({}, ("six three",))
CHALLENGE = Phrase({}, ("dishonesty",), urgent=True)


def at(began, under_the_box=False):
    return Spoken(np.zeros(1), began, began + 0.7, under_the_box)


@pytest.mark.parametrize("gain", [0.5, 0.001])
def test_each_clip_is_cancelled_whatever_its_lag_and_a_voice_over_it_is_kept(gain):
    chance, canceller = np.random.default_rng(0), EchoCanceller()
    played, voice = np.zeros((2, 170 * BLOCK), np.float32)
    for given_at, lag in ((0.5, 0.02), (3.0, 0.13)):
        clip = chance.standard_normal(2 * RATE, np.float32)
        played[round((given_at + lag) * RATE) :][: len(clip)] = clip * gain
        canceller.play(clip, given_at)
    last = slice(4 * RATE, 5 * RATE)
    voice[last] = hum(1, gain)
    heard = LIVELY.echoed(played, chance) + voice
    clean = np.concatenate([canceller.clean(block) for block in heard.reshape(-1, BLOCK)])
    assert np.var(clean[last] - voice[last]) < np.var(played[last]) / 20


def test_the_bell_is_cancelled_though_a_tone_fits_many_lags():
    chance, canceller, (clip,) = np.random.default_rng(0), EchoCanceller(), robbery().clips
    played = np.pad(clip, (RATE + 900, 0))
    heard = LIVELY.echoed(played[: len(played) // BLOCK * BLOCK], chance)
    heard += chance.standard_normal(len(heard), np.float32) * heard.std() / 60
    canceller.play(clip, 1.0)
    clean = np.concatenate([canceller.clean(block) for block in heard.reshape(-1, BLOCK)])
    bell = slice(-RATE // 2, None)
    assert np.var(clean[bell]) < np.var(heard[bell]) / 100


def test_words_are_dated_by_when_they_began_however_late_their_pieces_come():
    ear, sound, late = Ear(), scene(2, hum(0.7), 1), np.random.default_rng(0)
    (spoken,) = [
        each
        for end in range(1600, len(sound), 1600)
        for each in ear.feed(sound[end - 1600 : end], now=100 + end / RATE + late.uniform(0, 0.4))
    ]
    assert (spoken.began, spoken.ended) == pytest.approx((102, 102.7), abs=0.08)


def test_a_phrase_in_the_line_that_is_being_said_is_the_boxs_own():
    own = OwnVoice()
    own.says("Bram opens with five-three?", now=10)
    assert [own.may_have_said(CALL, at(began)) for began in (9.5, 11, 15)] == [False, True, False]
    assert not own.may_have_said(OTHER_CALL, at(11))
    own.box_sounds(2, now=14.5)  # a slow voice
    assert own.may_have_said(CALL, at(15))
    own.says("Cora, six-one.", now=20)
    own.box_sounds(2, now=20)
    assert not own.may_have_said(CALL, at(20.5))


def test_only_what_is_urgent_counts_under_a_screens_voice_or_the_rest_of_an_echo():
    own = OwnVoice()
    own.screen_speaks(5, now=10)
    for spoken in (at(11), at(20, under_the_box=True)):
        assert own.may_have_said(OTHER_CALL, spoken) and not own.may_have_said(CHALLENGE, spoken)
    own.screen_speaks(0, now=12)
    assert not own.may_have_said(OTHER_CALL, at(12.2))
