"""A whole table in this process, on a loopback port, for those who need its parts to hand."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import Flask
from waitress import wasyncore

from companion.app import Setup, running
from companion.config import Config
from companion.hearing.microphone import Microphone
from companion.sensors import Sensor
from companion.vision.camera.protocol import Camera
from hardware.cameras.demo import DemoCamera
from web.app import create_app
from web.parts import Parts
from web.server import listen, make_server


@contextmanager
def hosted(
    data: Path,
    config: Config,
    camera: Callable[[], Camera] | None = None,
    demo: bool = True,
    demo_camera: DemoCamera | None = None,
    sensors: Mapping[str, Sensor] | None = None,
    microphone: Microphone | None = None,
) -> Iterator[tuple[Parts, Flask, int]]:
    with (
        listen("127.0.0.1", 0) as listener,
        running(
            Setup(config, data, listener.getsockname(), camera, demo, demo_camera, sensors or {}, microphone)
        ) as parts,
    ):
        app = create_app(parts)
        server = make_server(app, listener)
        serving = threading.Thread(target=server.run, daemon=True)
        serving.start()
        try:
            yield parts, app, listener.getsockname()[1]
        finally:
            parts.table.feed.close()
            _stop(server)
            serving.join(5)


def _stop(server: Any) -> None:
    """Closes the sockets on the server's own thread, and not before the pipe that wakes it is written."""
    pulled = threading.Event()

    def close() -> None:
        pulled.wait()
        wasyncore.close_all(server._map)

    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(close)
    pulled.set()
