import shutil

import pytest

from hardware.audio.speech import Espeak, Piper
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
