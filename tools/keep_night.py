"""Stores a night with every kind of event in it, for later releases to be tested against.

Run it once for each new format of the store: `python -m tools.keep_night`.
"""

import json
import shutil
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.harness.bare import BareTable
from benchmarks.served import Served, served
from companion.games.core.protocol import Event
from companion.store.schema import VERSION
from companion.store.store import LIVE
from companion.vision.pictures import jpeg
from hardware.cameras.demo import DemoCamera

FOLDER = Path(__file__).parent.parent / "tests" / "release" / f"format-{VERSION}"
SEEDS, LONGEST = 500, 400
KEPT = {
    "view.json": "/api/state",
    "nights.json": "/chronicle/nights.json",
    "nights.csv": "/chronicle/nights.csv",
    "backup.zip": "/host/backup.zip",
}


def plays_every_event(data: Path, seed: int) -> bool:
    data.mkdir()
    table, chance, unseen = BareTable(data), Random(seed), set(Event.kinds)
    with closing(table):
        while unseen and table.view["seq"] < LONGEST:
            table.play_one(chance)
            if state := table.service.snapshot.state:
                unseen -= {event.kind for event in state.last}
    return not unseen


def last_game(table: Served) -> None:
    """A corrected verdict with its picture, a debt that is part paid, and a round left in play."""
    table.send("end")
    table.start(players=["Ada", "Bram"], amount=7, unit="crowns", on_tab=True)
    table.do("challenge", caller="Ada", said="53")
    stage = DemoCamera(Random(0))
    stage.shake((5, 2))
    stage.lift()
    table.post("/api/photo", jpeg(stage.picture())).accepted()
    table.do("correct", dice=[5, 3])
    table.post("/tab/pay", {"payer": "Bram", "payee": "Ada", "unit": "crowns", "amount": 2}).accepted()
    table.do("next_round")
    table.do("call", said="35")


def main() -> str | None:
    if FOLDER.exists():
        return f"{FOLDER.name} is already kept, and a released one must never change."
    with TemporaryDirectory() as scratch:
        folders = (Path(scratch, str(seed)) for seed in range(SEEDS))
        data = next(folder for folder in folders if plays_every_event(folder, int(folder.name)))
        with served("demo", "--camera", "none", data=data) as table:
            last_game(table)
            kept = {name: table.get(path).data for name, path in KEPT.items()}
            kept["cookie.json"] = json.dumps(table.phone().headers).encode()
        shutil.copytree(data / "evidence", FOLDER / "data" / "evidence")
        shutil.copy(data / LIVE, FOLDER / "data")
    for name, content in kept.items():
        (FOLDER / name).write_bytes(content)
    return None


if __name__ == "__main__":
    sys.exit(main())
