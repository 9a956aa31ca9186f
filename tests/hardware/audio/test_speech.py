import io
import shutil
import wave

import pytest

from hardware.audio.speech import Espeak, Piper
from hardware.faults import PartError

needs_espeak = pytest.mark.skipif(shutil.which("espeak-ng") is None, reason="needs espeak-ng")

# Its "sound" is the words themselves, and it crashes on request.
FAKE_PIPER = """
from types import SimpleNamespace
class PiperVoice:
    config = SimpleNamespace(sample_rate=16000)
    load = classmethod(lambda cls, model: cls())
    def synthesize_wav(self, text, file, set_wav_format):
        assert "crash" not in text
        file.writeframes(text.encode("utf-16-le"))
"""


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


def test_piper_speaks_again_after_a_crash(tmp_path, monkeypatch):
    for name, content in {"piper.py": FAKE_PIPER, "cori.onnx": "", "cori.onnx.json": ""}.items():
        (tmp_path / name).write_text(content)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    voice = Piper(tmp_path)
    with pytest.raises(PartError, match="Piper cannot speak"):
        voice.say("crash")
    with wave.open(io.BytesIO(voice.say("Zoë\nlied."))) as sound:
        assert sound.readframes(99).decode("utf-16-le") == "Zoë lied.\n"
    voice.close()
