"""The print files that come with the project, and the checksums that tie them to the design."""

import hashlib
import shutil
from pathlib import Path

from hardware.enclosure.openscad import DESIGN

FOLDER = Path(__file__).with_name("stl")
NOTED = FOLDER / "made-from.txt"


def renew(built: Path) -> None:
    """Replaces the files with those in `built`, which were made from the design as it is now."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    for file in built.glob("*.stl"):
        shutil.copyfile(file, FOLDER / file.name)
    NOTED.write_text(checksums(), encoding="utf-8")


def checksums() -> str:
    """A line for each file of the design, whatever its line endings, and for each print file."""
    files = {file.name: file.read_text(encoding="utf-8").encode() for file in DESIGN.glob("*.scad")}
    files |= {file.name: file.read_bytes() for file in FOLDER.glob("*.stl")}
    return "".join(f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
