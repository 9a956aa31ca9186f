import re

import trimesh

from hardware.enclosure.checks import check_printable
from hardware.enclosure.openscad import DESIGN
from hardware.enclosure.ready_made import FOLDER, NOTED, checksums


def test_the_print_files_were_made_from_todays_design():
    assert NOTED.read_text() == checksums(), "run ./run enclosure --manual"


def test_every_printed_piece_is_there_and_prints_and_together_they_are_small():
    printed = re.findall(r'\["(\w+)", true,', (DESIGN / "enclosure.scad").read_text())
    files = list(FOLDER.glob("*.stl"))
    assert {file.stem for file in files} == set(printed) >= {"chest", "head"}
    assert all(check_printable(file.stem, trimesh.load_mesh(file), 180).passed for file in files)
    assert sum(file.stat().st_size for file in files) < 5_000_000
