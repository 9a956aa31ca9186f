import shutil
from contextlib import closing

import psutil
import pytest

from companion.config import SpeakerConfig
from companion.cues import Sound
from companion.downloads import default_folder
from hardware.audio.speech import Espeak, Piper, choose_voice, with_sayable_names
from hardware.audio.tunes import TUNES
from hardware.audio.waveform import from_wav
from hardware.faults import PartError

needs_espeak = pytest.mark.skipif(shutil.which("espeak-ng") is None, reason="needs espeak-ng")


@needs_espeak
def test_names_are_spoken_and_never_obeyed():
    voice = Espeak("en-gb")
    assert voice.say("--version").startswith(b"RIFF")
    assert voice.say("[[h@'loU]] \x01500S lied") == voice.say("  h@'loU    500S lied")
    assert len(voice.say("Bram lied. Cora opens.")) > len(voice.say("Bram lied.")) > 10_000


@needs_espeak
def test_an_unknown_voice_is_named():
    with pytest.raises(PartError, match="the voice zz-nowhere"):
        Espeak("zz-nowhere").say("Hello")


def test_a_folder_with_no_piper_voice_says_what_it_needs(tmp_path):
    with pytest.raises(PartError, match=r"needs NAME\.onnx and NAME\.onnx\.json"):
        Piper(tmp_path).say("Hello")


def test_the_downloaded_voice_is_used_unless_another_is_asked_for(tmp_path):
    assert choose_voice(SpeakerConfig(), default_folder()).name == "Piper"
    assert choose_voice(SpeakerConfig(natural_voice=False), default_folder()).name == "espeak-ng"
    assert choose_voice(SpeakerConfig(), tmp_path).name == "espeak-ng"


def test_the_natural_voice_says_a_verdict_in_time_and_speaks_again_after_a_crash():
    with closing(choose_voice(SpeakerConfig(), default_folder())) as voice:
        samples, rate = from_wav(voice.say("No lie! Cora's out.\nDov opens."))
        assert 1 < len(samples) / rate <= 3 - TUNES[Sound.TRUTH].seconds
        next(child for child in psutil.Process().children() if "piper" in str(child.cmdline())).kill()
        with pytest.raises(PartError, match="Piper cannot speak"):
            voice.say("Zoë lied.")
        assert len(voice.say("Zoë lied.")) > 10_000


@pytest.mark.parametrize(("names", "said"), [
    (("Ada", "李明", "李"), "Seat 2's out. Seat 3 opens."),
    (("李明's", "Ada"), "Seat 1 out. 李 opens."),
    (("Ada", "Bram"), "李明's out. 李 opens."),
])  # fmt: skip
def test_only_whole_names_of_seats_are_replaced(names, said):
    assert with_sayable_names("李明's out. 李 opens.", names) == said
