"""A table, keypad and door on a real store, with the clock and the camera in the test's hands."""

import json

from companion.access.phones import PhoneRegistry
from companion.cues import BUTTONS, Edge
from companion.games.core.parsing import parse
from companion.inputs.keypad import Chores, Keypad
from companion.inputs.pairing import KeypadPairing
from companion.store.recovery import open_store
from companion.table.board import status_of, view_of
from companion.table.calendar import Calendar
from companion.table.table import Table
from companion.vision.tracking.sighting import Sighting

NOON = 1_800_014_400.0  # 2027-01-15, in UTC


class Eyes:
    def __init__(self):
        self.hidden_at = self.tell = None
        self.looking, self.spent = False, 0

    def look(self, hidden_at, tell):
        self.hidden_at, self.tell, self.looking = hidden_at, tell, True

    def rest(self):
        self.looking = False

    def judged(self):
        self.spent += 1

    def see(self, *dice, sure=True, trouble=""):
        pictures = (b"marked", b"plain") if dice else (None, None)
        self.tell(Sighting(dice, sure, trouble, *pictures))


class Bench:
    def __init__(self, folder, buttons=BUTTONS):
        self.folder, self.buttons = folder, buttons
        self.now, self.wall_ahead, self.wall_is_set = 100.0, NOON - 100, True
        self.store = None
        folder.mkdir(exist_ok=True)
        self.restart()

    def restart(self):
        self.close()
        self.store, self.eyes, self.chores = open_store(self.folder), Eyes(), []
        calendar = Calendar(lambda: self.now, lambda: self.now + self.wall_ahead, lambda: self.wall_is_set)
        self.table = Table(self.store, calendar, self.eyes, lambda job: job())
        self.door = PhoneRegistry(self.store.db, "key", calendar.clock, lambda: None)
        self.table.on_rename = self.door.follow_rename
        chores = Chores(lambda: self.chores.append("read"), lambda: self.chores.append("shut down"))
        self.keypad = Keypad(self.table, KeypadPairing(self.table, self.door, self.buttons), chores)
        return self

    def close(self):
        if self.store:
            self.store.db.close()

    def do(self, do, who="a test", **fields):
        self.table.play(parse(json.dumps({"do": do, **fields})), who)
        return self

    def start(self, game="dishonest_dice", players="Ada Bram Cora Dov", unit="gold", on_tab=False, **rules):
        wager = {"amount": 5, "unit": unit, "on_tab": on_tab}
        return self.do("start", game=game, players=players.split(), wager=wager, rules=rules)

    def win(self, winner):
        for player in self["players"]:
            if player["in"] and player["name"] != winner:
                self.do("fold", player=player["name"])
        return self

    def wait(self, seconds):
        """Stops at each moment that the writer would wake for."""
        end = self.now + seconds
        while self.now < end:
            self.now = min(due for due in (end, self.keypad.due, self.table.timer.due) if due is not None)
            self.keypad.tick()
            self.table.tick()
        return self

    def edge(self, button, down, ago=0.0):
        self.keypad.edge(Edge(button, down, self.now - ago))
        return self

    def press(self, buttons, seconds=0.08, gap=0.6):
        for button in buttons.split():
            self.edge(button, True).wait(seconds).edge(button, False).wait(gap)
        return self

    def sounds(self):
        """Since last asked."""
        cues, self.table.cues = self.table.cues, []
        return [cue.sound for cue in cues]

    def __getitem__(self, key):
        return (self.view | status_of(self.table, self.keypad))[key]

    @property
    def view(self):
        return view_of(self.table.history)

    @property
    def out(self):
        return [player["name"] for player in self["players"] if not player["in"]]
