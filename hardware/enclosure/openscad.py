"""Runs OpenSCAD on the design."""

import json
import os
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path

from hardware.enclosure.measures import Measures

DESIGN = Path(__file__).with_name("scad")


class DesignError(Exception):
    """The design cannot be built. The message says why."""


def read_measures(changes: Mapping[str, str], folder: Path) -> Measures:
    """`changes` replace measures of scad/measures.scad, and their values are OpenSCAD expressions."""
    known = re.findall(r"^(\w+) =", (DESIGN / "measures.scad").read_text(encoding="utf-8"), re.MULTILINE)
    if unknown := sorted(changes.keys() - known):
        raise DesignError(f"{DESIGN / 'measures.scad'} has no measure named {unknown[0]}.")
    report = folder / "measures.echo"
    export("measures", changes, report)
    text = report.read_text(encoding="utf-8")
    if not text.startswith("ECHO: "):
        raise DesignError(f"OpenSCAD says: {text.splitlines()[0]}")
    measures = dict(json.loads(text.removeprefix("ECHO: ")))
    return Measures.model_validate(measures | {"head": dict(measures["head"])})


def export(piece: str, changes: Mapping[str, str], to: Path) -> None:
    settings = [f"-D{name}={value}" for name, value in {**changes, "piece": f'"{piece}"'}.items()]
    compact = ["--export-format=binstl"] if to.suffix == ".stl" else []
    _run(["openscad", "--hardwarnings", *settings, *compact, "-o", str(to), str(DESIGN / "enclosure.scad")])


def photograph(scene: Path, camera: list[float], size: tuple[int, int], to: Path) -> None:
    """`camera` is the point to look from, then the point to look at. OpenSCAD needs a screen to draw."""
    screen = [] if os.environ.get("DISPLAY") else ["xvfb-run", "--auto-servernum"]
    view = [f"--camera={','.join(map(str, camera))}", f"--imgsize={size[0]},{size[1]}"]
    _run([*screen, "openscad", *view, "--projection=p", "--colorscheme=Nature", "-o", str(to), str(scene)])


def _run(command: list[str]) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True)
    except FileNotFoundError as error:
        raise DesignError(f"{command[0]} is not installed.") from error
    if done.returncode:
        raise DesignError(f"OpenSCAD failed: {done.stderr.strip()}")
