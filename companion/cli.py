"""The `companion` command. Each subcommand imports only what it needs, so that small ones start quickly."""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Any

import click

from companion.files import home_folder

DEFAULT_PORT = 8000
LARGEST_REPLAY = 64_000_000
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _data_option(name: str = "table") -> Decorator:
    return click.option(
        "--data",
        type=click.Path(file_okay=False, path_type=Path),
        default=home_folder() / name,
        show_default=True,
        metavar="DIR",
        help="Where the nights and host.key are kept.",
    )


_config = click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="Pins and parts, in TOML."
)
_host = click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
_port = click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
_camera = click.option(
    "--camera", metavar="auto|pi|usb:N|phone|none|PATH", help="PATH is a video or a picture."
)
_microphone = click.option(
    "--microphone", metavar="auto|none|DEVICE|PATH", help="PATH is a sound file, played in real time."
)
_images = click.argument("images", nargs=-1, required=True)
_json_lines = click.option("--json", "as_json", is_flag=True, help="One line of JSON for each file.")
_annotate = click.option(
    "--annotate",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save each picture there, with what was found marked.",
)
_models = click.option(
    "--models",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A model to use in place of the packaged one.",
)


@click.group()
@click.version_option(package_name="tavern-companion")
def companion() -> None:
    """A referee and scorekeeper for Dishonest Dice and Twelve Coins."""


@companion.command()
@_config
@_host
@_port
@_data_option()
@_camera
@_microphone
def serve(
    config: Path | None, host: str, port: int, data: Path, camera: str | None, microphone: str | None
) -> None:
    """Run the table, on whatever hardware there is."""
    from companion.serving import run

    run(config, host, port, data, camera, microphone, demo=False)


@companion.command()
@_config
@_host
@_port
@_data_option("demo")
@_camera
@_microphone
def demo(
    config: Path | None, host: str, port: int, data: Path, camera: str | None, microphone: str | None
) -> None:
    """Run the table with an on-screen box and drawn dice."""
    from companion.serving import run

    run(config, host, port, data, camera, microphone, demo=True)


@companion.command()
@_images
@_json_lines
@_annotate
@_models
def read(images: tuple[str, ...], as_json: bool, annotate: Path | None, models: Path | None) -> None:
    """Read the dice in pictures."""
    from companion.vision.files import in_words, read_files

    _print_records(read_files(images, annotate, models), as_json, in_words)


@companion.command()
@_images
@_json_lines
@_annotate
@_models
def count(images: tuple[str, ...], as_json: bool, annotate: Path | None, models: Path | None) -> None:
    """Count the coins, tokens, chips, beads or stones in pictures."""
    from companion.vision.counter.records import count_files, count_in_words

    _print_records(count_files(images, annotate, models), as_json, count_in_words)


def _print_records(
    records: Iterable[dict[str, Any]], as_json: bool, in_words: Callable[[dict[str, Any]], str]
) -> None:
    """A line for each file. An unusable one does not stop the rest, and makes the exit status 1."""
    failed = False
    for line in records:
        if "error" in line:
            failed = True
            click.echo(f"Error: {line['error']}", err=True)
        if as_json or "error" not in line:
            click.echo(json.dumps(line) if as_json else in_words(line))
    sys.exit(int(failed))


@companion.command()
@click.argument("audio", nargs=-1, required=True)
@click.option("--game", type=click.Choice(["dishonest_dice", "twelve_coins"]), default="dishonest_dice")
@_json_lines
@_config
def hear(audio: tuple[str, ...], game: str, as_json: bool, config: Path | None) -> None:
    """Hear a game's moves in sound files."""
    from companion.config import load_config
    from companion.downloads import models_folder
    from companion.hearing.files import hear_files, in_words

    _print_records(hear_files(audio, models_folder(load_config(config).models), game), as_json, in_words)


@companion.command()
@click.argument("names", nargs=-1, type=click.Choice(["hearing", "voice"]))
@_config
@click.option("--models", metavar="DIR", help="Where to keep them, if not in the usual folder.")
@click.option("--quiet", is_flag=True, help="Say nothing of a model that is there already.")
def download(names: tuple[str, ...], config: Path | None, models: str | None, quiet: bool) -> None:
    """Fetch and check the models for listening and for the natural voice."""
    from companion import downloads
    from companion.config import load_config

    folder = downloads.models_folder(models or load_config(config).models)
    downloads.download(names or downloads.usable_models(), folder, quiet, click.echo)


@companion.command()
@click.argument("file", type=click.File("rb"))
def replay(file: IO[bytes]) -> None:
    """Play a file of commands, one JSON object a line, through the rules."""
    from companion.games.sitting import replayed
    from companion.text import TextError, decode_text

    data = file.read(LARGEST_REPLAY + 1)
    if len(data) > LARGEST_REPLAY:
        raise click.ClickException(f"A file of commands is at most {LARGEST_REPLAY // 10**6} MB.")
    try:
        text = decode_text(data, file.name)
    except TextError as error:
        raise click.ClickException(str(error)) from None
    for answer in replayed(text):
        click.echo(json.dumps(answer))


@companion.command()
@_data_option()
@click.option("--format", "kind", type=click.Choice(["json", "csv"]), default="json", show_default=True)
def export(data: Path, kind: str) -> None:
    """Write the nights to standard output."""
    from companion.chronicle.export import FORMATS
    from companion.store.recovery import CannotOpen, open_to_read
    from companion.store.schema import Damaged

    try:
        for text in FORMATS[kind](open_to_read(data)):
            click.echo(text.encode(), nl=False)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    except Damaged as error:
        raise click.ClickException(f"The store in {data} is damaged: {error}.") from None


@companion.command()
@_config
@_data_option()
@_port
def doctor(config: Path | None, data: Path, port: int) -> None:
    """Check the set-up, and say how to mend it."""
    from companion import doctor
    from companion.serving import configured

    sys.exit(doctor.run(configured(config), data, port))


def main() -> None:
    try:
        companion(prog_name="companion")
    except Exception as error:  # the last resort: still one sentence, never a traceback
        sys.exit(f"Error: {error or type(error).__name__}")
