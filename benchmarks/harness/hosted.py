"""A whole table in this process, on a loopback port, for those who need its parts to hand."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from flask import Flask

from companion.app import Setup, running
from companion.config import Config
from companion.hearing.microphone import Microphone
from companion.sensors import Sensor
from companion.vision.camera.protocol import Camera
from hardware.cameras.demo import DemoCamera
from web import certificate
from web.app import create_app
from web.parts import Parts
from web.server import listen, serving

_one_certificate = cache(certificate.self_signed)  # which saves each table a helper process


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
        listen("127.0.0.1", 0) as listeners,
        running(
            Setup(config, data, listeners.address, camera, demo, demo_camera, sensors or {}, microphone)
        ) as parts,
    ):
        app = create_app(parts)
        if not (data / certificate.FILE).exists():
            (data / certificate.FILE).write_text(_one_certificate())
        with serving(app, listeners):
            yield parts, app, listeners.address[1]
