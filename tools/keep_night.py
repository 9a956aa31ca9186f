"""Stores a night with every kind of event in it, for later releases to be tested against.

Run it once for each new format of the store: `python -m tools.keep_night`.
"""

import json
import shutil
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.harness.bare import BareTable
from benchmarks.served import Served, served
from companion.arbiter.inputs import Input, Order, Source
from companion.characters.seats import Seats
from companion.games.commands import CommandRequest
from companion.games.core.protocol import Event
from companion.store.schema import VERSION
from companion.store.store import LIVE
from companion.vision.pictures import jpeg
from hardware.cameras.demo import DemoCamera

FOLDER = Path(__file__).parent.parent / "tests" / "release" / f"format-{VERSION}"
SEEDS, STRETCH = 200, 40
KEPT = {
    "view.json": "/api/state",
    "nights.json": "/chronicle/nights.json",
    "nights.csv": "/chronicle/nights.csv",
    "backup.zip": "/host/backup.zip",
}


def play_a_character(data: Path) -> set[str]:
    """A cheat is caught. It gives the kinds of event that it stored, which random play never leads to."""
    seats = {"players": ["Wick", "Ada"], "characters": {"Wick": "cutpurse"}}
    cheat = {"do": "play", "player": "Wick", "dice": [5, 2], "turned": [5, 5], "move": "55", "line": "Ha!"}
    with closing(BareTable(data)) as table:
        table.service.attach(partial(Seats, data=data))
        table.play({"do": "start", "game": "dishonest_dice", "wager": {"amount": 1, "unit": "ale"}, **seats})
        table.service.post(Input(Source.CHARACTER, 0, Order(CommandRequest(cheat))))
        table.play({"do": "foul", "player": "Wick", "by": "Ada"})
        table.play({"do": "end"})
        return {event.kind for row in table.store.log.of_night(1) for event in row.events}


def play_every_event(data: Path) -> None:
    """Random play in short stretches. Most of those that show no new kind of event are thrown away."""
    data.mkdir()
    unseen, trial = set(Event.kinds) - play_a_character(data), data.with_name("trial")
    for seed in range(SEEDS):
        shutil.rmtree(trial, ignore_errors=True)
        shutil.copytree(data, trial)
        seen, chance = set[str](), Random(seed)
        with closing(BareTable(trial)) as table:
            table.store.db.run("PRAGMA synchronous = OFF")
            for _ in range(STRETCH):
                table.play_one(chance)
                seen |= {event.kind for event in table.service.snapshot.state.last}  # type: ignore[union-attr]
        if seen & unseen or seed % 25 == 0:
            unseen -= seen
            shutil.rmtree(data)
            trial.rename(data)
        if not unseen:
            return
    raise SystemExit(f"Random play never led to {', '.join(sorted(unseen))}.")


def last_game(table: Served) -> None:
    """Merged people and units, a corrected verdict with its picture, a part payment, and a round in play."""
    table.send("end")
    table.start(players=["Seat 1", "Bram"], amount=3, on_tab=True)
    table.do("fold")
    table.do("rename", player="Seat 1", to="Ada", act="hand_over")
    table.start(players=["Ada", "Bram"], amount=7, unit="crowns", on_tab=True)
    table.do("challenge", caller="Ada", said="53")
    stage = DemoCamera(Random(0))
    stage.shake((5, 2))
    stage.lift()
    table.post("/api/photo", jpeg(stage.picture())).accepted()
    table.do("correct", dice=[5, 3])
    table.post("/tab/pay", {"payer": "Bram", "payee": "Ada", "unit": "crowns", "amount": 2}).accepted()
    table.post("/host/people/merge-units", {"unit": "gold", "into": "crowns"}).accepted()
    table.do("next_round")
    table.do("call", said="35")


def main() -> str | None:
    if FOLDER.exists():
        return f"{FOLDER.name} is already kept, and a released one must never change."
    with TemporaryDirectory() as scratch:
        play_every_event(data := Path(scratch, "data"))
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
