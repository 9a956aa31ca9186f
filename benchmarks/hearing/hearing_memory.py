"""The memory of `serve` and all its helper processes, with listening and the natural voice each on and off.

A picture is the camera, a recording is the microphone, and ALSA's null device is the speaker.
"""

import time
from contextlib import suppress
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.hearing.hearing_round import record
from benchmarks.served import Served, served
from companion.vision.pictures import jpeg
from hardware.cameras.demo import DemoCamera

CALLS = [(words, 1.0) for words in ("forty-two", "Your turn.", "I have sixty-one")]


def megabytes(table: Served) -> tuple[float, float]:
    """Proportional memory, in which a shared library counts once, and resident memory, summed."""
    process, sizes = psutil.Process(table.process.pid), []
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):  # a player that has just ended
            sizes.append(each.memory_full_info())
    return sum(size.pss for size in sizes) / 1e6, sum(size.rss for size in sizes) / 1e6


def most_in(table: Served, seconds: float) -> tuple[float, float]:
    end, samples = time.monotonic() + seconds, []
    while time.monotonic() < end:
        samples.append(megabytes(table))
        time.sleep(0.1)
    return max(samples)


def measure(folder: Path, listens: bool, natural: bool) -> tuple[float, float]:
    """The most over some calls and a verdict."""
    recording, config, picture = folder / "calls.wav", folder / "box.toml", folder / "table.jpg"
    seconds = record(CALLS, recording)
    config.write_text(f'[speaker]\ndevice = "null"\nnatural_voice = {str(natural).lower()}\n')
    picture.write_bytes(jpeg(DemoCamera().picture()))
    flags = "--config", str(config), "--camera", str(picture), "--microphone"
    with served("serve", *flags, str(recording) if listens else "none") as table:
        table.start()
        calling = most_in(table, seconds if listens else 2)
        table.do("call", said="66")
        table.do("challenge")
        table.do("reveal", dice=[4, 1])
        return max(calling, most_in(table, 5))


def main() -> None:
    with TemporaryDirectory() as folder:
        for listens, natural in product((True, False), repeat=2):
            proportional, resident = measure(Path(folder), listens, natural)
            print(
                f"Listening {'on' if listens else 'off'}, with {'Piper' if natural else 'espeak-ng'}:"
                f" at most {proportional:.0f} MB ({resident:.0f} if shared libraries count in each process)"
            )


if __name__ == "__main__":
    main()
