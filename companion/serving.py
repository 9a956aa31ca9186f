"""`companion serve` and `companion demo`: from flags to a running table, until it is told to stop."""

import errno
import logging
import signal
import socket
import sys
from collections.abc import Callable
from pathlib import Path

import click
import segno

from companion.app import Setup, running
from companion.config import Config, ConfigError, load_config
from companion.cues import Cue, Sound
from companion.hearing.microphone import Microphone
from companion.hearing.recordings import RecordingError
from companion.store.recovery import NOTICE, CannotOpen
from companion.vision.camera.protocol import Camera
from hardware import cameras, system
from hardware.audio.microphones import choose_microphone
from hardware.cameras.demo import DemoCamera
from web.app import create_app
from web.parts import Parts
from web.server import listen, make_server


def configured(path: Path | None) -> Config:
    try:
        return load_config(path)
    except ConfigError as error:
        raise click.ClickException(str(error)) from None


def run(
    config_file: Path | None,
    host: str,
    port: int,
    data: Path,
    camera: str | None,
    microphone: str | None,
    demo: bool,
) -> None:
    logging.basicConfig(format="%(message)s")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    config = configured(config_file)
    drawn = DemoCamera() if demo and camera is None else None
    opener = (lambda: drawn) if drawn else _camera(camera or config.camera)
    ears = _microphone(microphone or ("none" if demo else config.microphone))
    with _listener(host, port) as listener:
        try:
            with running(
                Setup(config, data, listener.getsockname()[:2], opener, demo, drawn, microphone=ears)
            ) as parts:
                _serve(parts, listener)
        except CannotOpen as error:
            raise click.ClickException(str(error)) from None


def _serve(parts: Parts, listener: socket.socket) -> None:
    server = make_server(create_app(parts), listener)

    def stop(*_: object) -> None:
        parts.table.feed.close()  # ends the streams, which the server would otherwise wait for
        sys.exit(0)

    for asked_to_stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(asked_to_stop, stop)
    _welcome(parts)
    parts.box.play(Cue(Sound.READY, "The table is ready."))
    system.notify("READY=1")
    server.run()


def _welcome(parts: Parts) -> None:
    # The installed service starts before the network, and so has no address yet.
    address = "http://tavern.local" if system.is_installed_service() else parts.address()
    link = f"{address}/enter/{parts.table.phones.host_link}"
    click.echo(f"Open this link to sit down as the host:\n\n  {link}\n")
    if "utf" in (sys.stdout.encoding or "").lower():
        segno.make_qr(link).terminal(compact=True, border=2)
    click.echo(f"\nAnyone on this network may watch at {address}. Ctrl-C stops the table.")
    if parts.listening.microphone or parts.listening.lack():
        click.echo(parts.listening.summary())
    if notice := parts.table.setting(NOTICE):
        click.echo(notice, err=True)


def _camera(spec: str) -> Callable[[], Camera] | None:
    try:
        return cameras.choose(spec)
    except ValueError as error:
        raise click.ClickException(str(error)) from None


def _microphone(spec: str) -> Microphone | None:
    try:
        return choose_microphone(spec)
    except RecordingError as error:
        raise click.ClickException(str(error)) from None


def _listener(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(f"Port {port} is already in use: pick another with --port.") from None
        why = (error.strerror or str(error)).partition(" (")[0].lower()
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {why}.") from None
