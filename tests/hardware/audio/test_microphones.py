"""The real arecord, on an ALSA device that gives a file as a card of some fixed form would."""

from contextlib import closing
from itertools import islice

import numpy as np
import pytest

from companion.hearing import decibels
from hardware.audio.microphones import AlsaMicrophone

CARD = """pcm.card {{ type plug; slave {{ format S32_LE; rate {rate}; channels {channels}
    pcm {{ type file; slave.pcm null; file "/dev/null"; infile "{file}"; format "raw" }} }} }}"""


@pytest.fixture
def change_in_db(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))

    def change_in_db(hz, level=0.5, rate=48000, channels=(1,)):
        tone = level * np.sin(2 * np.pi * hz * np.arange(2 * rate) / rate)
        (np.outer(tone, channels) * 2**31).astype("<i4").tofile(file := tmp_path / "sound.raw")
        (tmp_path / ".asoundrc").write_text(CARD.format(rate=rate, channels=len(channels), file=file))
        with closing(AlsaMicrophone("card").pieces()) as pieces:
            return decibels(np.concatenate(list(islice(pieces, 1, 5)))) - decibels(tone)

    return change_in_db


@pytest.mark.parametrize("hz", [9000, 15000])
def test_what_is_too_high_for_the_model_does_not_come_down_as_a_tone(change_in_db, hz):
    assert change_in_db(hz) < -55


@pytest.mark.parametrize(("hz", "rate"), [(300, 48000), (6500, 48000), (1000, 44100), (1000, 16000)])
def test_a_voice_comes_through_at_any_cards_rate(change_in_db, hz, rate):
    assert change_in_db(hz, rate=rate) == pytest.approx(0, abs=0.3)


@pytest.mark.parametrize("channels", [(1, 0), (0, 1), (1, -1)])
def test_a_faint_sound_on_one_half_of_an_i2s_microphone_keeps_its_level(change_in_db, channels):
    assert change_in_db(1000, level=2e-5, channels=channels) == pytest.approx(0, abs=0.3)
