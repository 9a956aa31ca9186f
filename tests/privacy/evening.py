"""Plays, listens and speaks under strace. It is run in a network namespace of its own, given a folder."""

import socket
import sys
from pathlib import Path

from benchmarks.client import messages
from benchmarks.served import served
from tests.hardware.conftest import eventually
from tests.hearing.sounds import wav
from tests.live import photo_of
from tools.stand_in_systemd import raise_loopback

SWITCHES = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY")
CALLS = "%network,execve,open,openat,creat,mkdir,mkdirat,rename,renameat,renameat2"
# Keeps each clip in a file of its own.
SPEAKER = 'pcm.kept {{ type file; slave.pcm null; file "{}"; truncate false }}'


def play(folder):
    (clips := folder / "clips").mkdir()
    (folder / ".asoundrc").write_text(SPEAKER.format(clips / "clip"))
    (folder / "config.toml").write_text('[speaker]\ndevice = "kept"\n')
    (folder / "calls.wav").write_bytes(wav(*[3, "forty-two"] * 60))
    (folder / "dice.jpg").write_bytes(photo_of((6, 5)))
    flags = ["--config", "config.toml", "--microphone", "calls.wav", "--camera", "dice.jpg"]
    unaided = ["env", *(f"--unset={name}" for name in SWITCHES)]  # the product has to set them itself
    traced = ["strace", "-D", "-f", "--seccomp-bpf", "-qq", "-y", "-o", "trace", "-e", f"trace={CALLS}"]
    with served("serve", *flags, data=folder / "data", under=(*unaided, *traced)) as table:
        eventually(lambda: len(list(clips.iterdir())) > 1, 120)  # the chime, and then its words
        table.start()
        views = messages(table.stream())
        next(view for view in views if view["to_beat"] == "42")
        (folder / "dice.jpg").write_bytes(photo_of((3, 1)))
        table.do("challenge")
        next(view for view in views if view["verdict"])


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "this must have no other network"
    raise_loopback()
    play(Path(sys.argv[1]))
