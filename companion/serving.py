"""`companion serve` and `companion demo`: from flags to a running table, until it is told to stop."""

import errno
import logging
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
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
from web.server import Listeners, listen, serving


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
    for asked_to_stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(asked_to_stop, lambda *_: sys.exit(0))
    config = configured(config_file)
    drawn = DemoCamera(seats_everybody=True) if demo and camera is None else None
    opener = (lambda: drawn) if drawn else _camera(camera or config.camera)
    ears = _microphone(microphone or ("none" if demo else config.microphone))
    with ExitStack() as stack:
        listeners = _listeners(host, port, stack)
        try:
            with running(
                Setup(config, data, listeners.address, opener, demo, drawn, microphone=ears)
            ) as parts:
                _serve(parts, listeners)
        except CannotOpen as error:
            raise click.ClickException(str(error)) from None


def _serve(parts: Parts, listeners: Listeners) -> None:
    with serving(create_app(parts), listeners) as server:
        _welcome(parts, listeners)
        parts.box.play(Cue(Sound.READY, "The table is ready."))
        system.notify("READY=1")
        while server.is_alive():
            time.sleep(1)  # the one wait that Ctrl-C ends on every system
    raise click.ClickException("The web server has stopped.")


def _welcome(parts: Parts, listeners: Listeners) -> None:
    # The installed service starts before the network, and so has no address yet.
    address = "http://tavern.local" if system.is_installed_service() else parts.address()
    path, (host, port) = f"/enter/{parts.table.entrance.host_link}", listeners.address
    link = address + path
    click.echo("Open this link to sit down as the host:\n")
    if host == "0.0.0.0" and not system.is_installed_service():  # localhost may lend its camera with no https
        click.echo(f"  http://localhost:{port}{path}\n\nor, on a phone:\n")
    click.echo(f"  {link}\n")
    if "utf" in (sys.stdout.encoding or "").lower():
        segno.make_qr(link).terminal(compact=True, border=2)
    click.echo(f"\nAnyone on this network may watch at {address}. Ctrl-C stops the table.")
    click.echo('Any browser can be its camera, microphone or speaker: choose "Eyes and ears" as the host.')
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


def _listeners(host: str, port: int, stack: ExitStack) -> Listeners:
    try:
        return stack.enter_context(listen(host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(f"Port {port} is already in use: pick another with --port.") from None
        why = (error.strerror or str(error)).partition(" (")[0].lower()
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {why}.") from None
