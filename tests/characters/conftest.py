from functools import partial

import pytest

from companion.access.phones import SCRIPT
from companion.characters.luck import KEY_FILE
from companion.characters.seats import Seats
from tests.table.bench import Bench

KINDS = {"Brakka": "soldier", "Odile": "merchant", "Wick": "cutpurse", "Vesper": "cardsharp"}


class Tavern(Bench):
    """A bench with characters, whose luck is fixed."""

    def __init__(self, folder, luck="luck"):
        folder.mkdir(exist_ok=True)
        (folder / KEY_FILE).write_text(luck)
        super().__init__(folder)

    def restart(self):
        super().restart()
        self.seats = self.table.attach(partial(Seats, data=self.folder))
        self.table.catch_up()
        return self

    def sit(self, players, kinds=KINDS, **rules):
        characters = {name: kinds[name] for name in players.split() if name in kinds}
        seats = {"players": players.split(), "characters": characters}
        return self.do(
            "start", game="dishonest_dice", wager={"amount": 5, "unit": "gold"}, rules=rules, **seats
        )

    def order(self, name, move):
        self.seats.game_master.order(SCRIPT, self.table.snapshot.state, name, move)
        self.table.catch_up()
        return self

    def dice(self):
        return self.seats.game_master.look(SCRIPT, self.table.snapshot.state, self["started"])

    def until_a_move(self):
        seq = self["seq"]
        while self["seq"] == seq:
            self.wait(self.table.catch_up() - self.now + 0.001)
        return self


@pytest.fixture
def tavern(tmp_path):
    tavern = Tavern(tmp_path / "data")
    yield tavern
    tavern.close()
