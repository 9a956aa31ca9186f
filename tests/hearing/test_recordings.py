"""Sound files as people really save them."""

import io
import wave

import av
import numpy as np
import pytest

from companion.hearing import RATE, as_pcm, from_pcm
from companion.hearing.recordings import RecordingError, decode_recording, load_apart


def tone(hz, rate=RATE):
    return (0.3 * np.sin(2 * np.pi * hz * np.arange(rate) / rate)).astype(np.float32)


def wav(weights):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((len(weights), 2, RATE, 0, "NONE", ""))
        sound.writeframes(as_pcm(np.outer(tone(440), weights)))
    return file.getvalue()


def mp3(hz, rate, layout):
    file = io.BytesIO()
    with av.open(file, "w", "mp3") as sound:
        stream = sound.add_stream("mp3", rate=rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(tone(hz, rate)[None], format="flt", layout="mono")
        frame.sample_rate = rate
        sound.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def decoded(data):
    return from_pcm(decode_recording(io.BytesIO(data), "it"))


@pytest.mark.parametrize("weights", [(1, 1), (1, -1), (0, 1), (0, 0, 0, 1, 0, 0), (1, 0) * 4])
def test_the_voice_is_whole_whichever_channels_carry_it(weights):
    assert decoded(wav(weights)) == pytest.approx(tone(440), abs=1e-4)


def test_two_mp3s_of_different_rates_that_were_joined_are_both_there():
    sound = decoded(mp3(440, 44100, "stereo") + mp3(1000, 22050, "mono"))
    halves = sound[RATE // 4 :][: RATE // 2], sound[-RATE * 3 // 4 :][: RATE // 2]
    assert [2 * np.abs(np.fft.rfft(half)).argmax() for half in halves] == [440, 1000]
    assert len(sound) / RATE == pytest.approx(2, abs=0.2)


def test_a_helper_gives_the_same_sound_and_the_same_refusal(tmp_path):
    assert load_apart(wav([1])) == as_pcm(tone(440))
    with pytest.raises(RecordingError, match=r"gone\.wav cannot be read"):
        load_apart(tmp_path / "gone.wav")
