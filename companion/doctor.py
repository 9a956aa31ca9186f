"""`companion doctor`. One process owns the camera and the pins, so a running box is asked to check itself."""

import http.client
import json
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text

from companion.config import Config
from companion.vision.camera.service import Aim, CameraService
from hardware.audio.checks import sound_checks_alone
from hardware.box import Box
from hardware.cameras import choose
from hardware.diagnostics.checks import Check
from hardware.diagnostics.runner import Diagnostics, Presses
from hardware.wifi.network import Network

SETTLE_SECONDS = 2.0  # for the parts to open, and to fail if they are going to
CAMERA_SECONDS = 10.0
ANSWER_SECONDS = 90.0  # a running box may first have to load its models from a slow card
TRIAL_SECONDS = 3.0
BUTTON_SECONDS = 60.0

_MARKS = {True: ("ok", "green"), False: ("FAULT", "bold red"), None: ("-", "dim")}


class DoctorError(Exception):
    """The doctor cannot go on. The message is one sentence."""


class RunningBox:
    """The `Diagnostics` of the box that is serving on this machine, reached over HTTP."""

    def __init__(self, port: int, key: str) -> None:
        self._port = port
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        self._report = self._ask("GET", "/api/doctor")

    def checks(self) -> list[Check]:
        return [Check(**check) for check in self._report["checks"]]

    def trials(self) -> dict[str, str]:
        return dict(self._report["trials"])

    def try_output(self, output: str) -> None:
        self._ask("POST", "/api/doctor/try", {"output": output})

    def presses(self) -> Presses:
        answer: Presses = self._ask("POST", "/api/doctor/buttons", {})
        return answer

    def _ask(self, method: str, path: str, body: Any = None) -> Any:
        with closing(
            http.client.HTTPConnection("127.0.0.1", self._port, timeout=ANSWER_SECONDS)
        ) as connection:
            connection.request(method, path, None if body is None else json.dumps(body), self._headers)
            reply = connection.getresponse()
            if reply.status != 200:
                raise DoctorError(
                    f"What runs on port {self._port} refuses the doctor: check --data and --port."
                )
            return json.load(reply)


def run(config: Config, data_dir: Path, port: int) -> int:
    """Prints the checks, and gives the exit status. At a terminal, it goes on to try each part."""
    console = Console(markup=False, highlight=False)
    try:
        with _reach_box(config, data_dir, port, console) as box:
            checks = box.checks()
            console.print(_as_table(checks))
            if _at_a_terminal():
                with suppress(KeyboardInterrupt):
                    _try_outputs(box, console)
                    _watch_buttons(box, console)
    except (OSError, http.client.HTTPException, json.JSONDecodeError):
        return _fail(f"What runs on port {port} does not answer as a Tavern Companion.")
    except (DoctorError, ValueError) as error:
        return _fail(str(error))
    faults = [check.name.lower() for check in checks if check.ok is False]
    return _fail(f"These need mending: {', '.join(faults)}.") if faults else 0


def _at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _fail(sentence: str) -> int:
    print(sentence, file=sys.stderr)
    return 1


@contextmanager
def _reach_box(
    config: Config, data_dir: Path, port: int, console: Console
) -> Iterator[Diagnostics | RunningBox]:
    with ExitStack() as parts:
        box: Diagnostics | RunningBox | None = _running_box(data_dir, port)
        if box:
            console.print(f"The box is running on port {port}, and checked itself.")
        else:
            console.print(f"No box with the data in {data_dir} runs on port {port}: opening the parts here.")
        yield box or _open_parts(config, data_dir, parts)


def _running_box(data_dir: Path, port: int) -> RunningBox | None:
    try:
        return RunningBox(port, (data_dir / "host.key").read_text().strip())
    except (FileNotFoundError, NotADirectoryError, ConnectionRefusedError):
        return None
    except PermissionError as error:
        raise DoctorError(f"This user may not read {data_dir}: try sudo.") from error


def _open_parts(config: Config, data_dir: Path, parts: ExitStack) -> Diagnostics:
    def unheard(*_: object) -> None:
        """The checks ask each part for its faults."""

    camera = parts.enter_context(closing(CameraService(choose(config.camera), unheard, Aim())))
    box = parts.enter_context(closing(Box(config, unheard, unheard)))
    camera.start()
    box.start()
    network = Network(config.network, data_dir, unheard)
    diagnostics = Diagnostics(box, camera, network, data_dir, partial(sound_checks_alone, config))
    if "speaker" in diagnostics.trials():  # a speaker shows its faults only by playing
        diagnostics.try_output("speaker")
    time.sleep(SETTLE_SECONDS)
    _await_camera(camera)
    return diagnostics


def _await_camera(camera: CameraService) -> None:
    deadline = time.monotonic() + CAMERA_SECONDS
    while (now := camera.status()).camera and not (now.size or now.fault) and time.monotonic() < deadline:
        time.sleep(0.1)


def _as_table(checks: list[Check]) -> Table:
    table = Table.grid(padding=(0, 2))
    for check in checks:
        finding = Text.assemble(
            check.finding, (f"\nTo mend it: {check.mend}" if check.mend else "", "yellow")
        )
        table.add_row(Text(*_MARKS[check.ok]), check.name, finding)
    return table


def _try_outputs(box: Diagnostics | RunningBox, console: Console) -> None:
    console.print("\nWatch and listen. Ctrl+C ends the tests.")
    for output, sentence in box.trials().items():
        console.print(f"  {sentence}")
        box.try_output(output)
        time.sleep(TRIAL_SECONDS)


def _watch_buttons(box: Diagnostics | RunningBox, console: Console) -> None:
    deadline, counts = time.monotonic() + BUTTON_SECONDS, box.presses()["counts"]
    if not counts:
        return
    console.print("\nPress each button once. The game does not hear them.")
    with Live(console=console) as line:
        while not all(counts.values()) and time.monotonic() < deadline:
            time.sleep(0.1)
            counts = box.presses()["counts"]
            line.update(Text("  ".join(f"[{name}: {count}]" for name, count in counts.items())))
    silent = ", ".join(name for name, count in counts.items() if not count)
    console.print(
        f"Nothing came from {silent}: check both wires of each." if silent else "Every button works."
    )
