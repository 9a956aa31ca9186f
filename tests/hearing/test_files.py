import io
import json
import os
import struct
import wave

import av
import numpy as np
import pytest

from companion.hearing.recordings import decode_recording
from tests.command import run
from tests.hearing.sounds import scene, wav


def as_a_phone_saves_it(sound, path):
    with av.open(path, "w") as file:
        stream = file.add_stream("aac", rate=44100, layout="stereo")
        frame = av.AudioFrame.from_ndarray(sound[None], format="flt", layout="mono")
        frame.sample_rate = 16000
        file.mux([*stream.encode(frame), *stream.encode(None)])


def test_each_file_gets_a_line_and_a_bad_one_stops_none_of_the_others(tmp_path):
    parts = 1, "forty-two", 1, "Your turn", 1, "Dishonesty!", 1
    (tmp_path / "clean.wav").write_bytes(wav(*parts))
    as_a_phone_saves_it(scene(*parts), tmp_path / "phone.m4a")
    (tmp_path / "cut short.wav").write_bytes(wav(*parts)[:80_001])
    (tmp_path / "empty.wav").touch()
    (tmp_path / "list.m3u8").write_text("#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\nclean.wav\n")
    with wave.open(str(tmp_path / "long.wav"), "wb") as long:
        long.setparams((1, 1, 2000, 0, "NONE", ""))
        long.writeframes(np.full(2000 * 601, 128, np.uint8).tobytes())
    names = ["clean.wav", "empty.wav", "list.m3u8", "long.wav", "gone.wav", "phone.m4a", "cut short.wav"]

    done = run("hear", "--json", *names, cwd=tmp_path)

    clean, *bad, phone, cut_short = lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, [line["file"] for line in lines]) == (1, names)
    call, challenge = {"do": "call", "said": "42"}, {"do": "challenge"}
    assert (
        clean["heard"][0] == {"at": pytest.approx(1, abs=0.1), "command": call, "sure": True}
        and clean["ms"] > 0
    )
    for line, commands in ((clean, [call, challenge]), (phone, [call, challenge]), (cut_short, [call])):
        assert [heard["command"] for heard in line["heard"]] == commands
    assert [line["error"] for line in bad] == [
        "empty.wav is not a sound file that can be read, such as WAV or MP3.",
        "list.m3u8 is not a sound file that can be read, such as WAV or MP3.",
        "long.wav is longer than the limit of 10 minutes.",
        "gone.wav cannot be read: No such file or directory.",
    ]


def test_the_game_that_is_named_is_heard_and_no_other(tmp_path):
    (tmp_path / "coins.wav").write_bytes(wav(1, "I call twenty-three", 1, "Dishonesty!", 1, "Thief!", 1))
    line = json.loads(run("hear", "--json", "--game", "twelve_coins", tmp_path / "coins.wav").stdout)
    sure = [heard["command"] for heard in line["heard"] if heard["sure"]]
    assert sure == [{"do": "claim", "coins": 23}, {"do": "thief"}]


def test_a_title_in_the_windows_code_page_does_not_spoil_a_recording():
    clean = wav(1, "forty-two", 1)
    title = "Café!\0".encode("cp1252")
    tags = b"INFOINAM" + struct.pack("<I", len(title)) + title
    body = clean[8:36] + b"LIST" + struct.pack("<I", len(tags)) + tags + clean[36:]
    tagged = b"RIFF" + struct.pack("<I", len(body)) + body

    assert decode_recording(io.BytesIO(tagged), "tagged.wav") == clean[44:]


def test_with_no_model_it_says_how_to_get_one(tmp_path):
    done = run("hear", "any.wav", env=os.environ | {"TAVERN_MODELS": str(tmp_path)})
    assert (done.returncode, done.stdout) == (1, "") and "companion download hearing" in done.stderr
