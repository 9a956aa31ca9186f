"""The robbery's six seconds, as heard on the buzzer's mock pin, while the reader and 50 phones keep busy.

The reader reads 1920 × 1080 pictures without a pause. The phones, in a second process, each hold a stream
and load the whole board twice a second.
"""

import multiprocessing
import threading
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from benchmarks.client import Client
from benchmarks.harness.figures import spread
from benchmarks.harness.hosted import hosted
from benchmarks.harness.phones import Phones
from companion.config import Config
from hardware.cameras.demo import DemoCamera
from web.parts import Parts

PHONES, ROBBERIES, SECONDS = 50, 12, 6


def pester(port: int) -> None:
    def reload() -> None:
        while Client(port).get("/").status == 200:
            time.sleep(0.5)

    with closing(Phones(Client(port).ask_for("/live/board") for _ in range(PHONES))):
        for _ in range(PHONES - 1):
            threading.Thread(target=reload, daemon=True).start()
        reload()


def keep_reading(parts: Parts, done: threading.Event) -> None:
    drawn = DemoCamera()
    drawn.lift()
    picture = cv2.resize(drawn.picture(), (1920, 1080))
    while not done.is_set():
        assert parts.camera.read(picture)


def error_of_a_robbery(parts: Parts, table: Client) -> float:
    table.press("robbery")
    time.sleep(SECONDS + 4)  # the count-in, and the two seconds in which only "Thief!" counts
    heard = parts.box.robbery_heard()
    assert heard and heard[0] > time.monotonic() - SECONDS - 4, "the bell did not ring"
    return abs(heard[1] - heard[0] - SECONDS)


def main() -> None:
    with TemporaryDirectory() as data, hosted(Path(data), Config()) as (parts, _, port):
        table, done = Client(port, Path(data, "host.key").read_text()), threading.Event()
        table.start("twelve_coins")
        phones = multiprocessing.get_context("spawn").Process(target=pester, args=(port,), daemon=True)
        reader = threading.Thread(target=keep_reading, args=(parts, done), daemon=True)
        phones.start()
        reader.start()
        time.sleep(3)
        began, worked = time.monotonic(), time.process_time()
        errors = [error_of_a_robbery(parts, table) for _ in range(ROBBERIES)]
        load = (time.process_time() - worked) / (time.monotonic() - began)
        assert phones.is_alive() and reader.is_alive(), "the machine was not kept busy"
        phones.kill()
        done.set()
        reader.join()
    print(f"Off six seconds by: {spread(errors)}; the table kept {load:.1f} cores busy")


if __name__ == "__main__":
    main()
