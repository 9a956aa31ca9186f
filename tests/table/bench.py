"""The real table service and writer on a real store, with the clock and the sensors in the test's hands."""

import json

from benchmarks.harness.bare import BareTable
from companion.access.phones import SCRIPT
from companion.arbiter.inputs import Order
from companion.cues import BUTTONS, Edge
from companion.games.commands import CommandRequest
from companion.sensors import Observation
from companion.table.calendar import Calendar

NOON = 1_800_014_400.0  # 2027-01-15, in UTC


class ScriptedSensor:
    """Sees what the test tells it to."""

    def __init__(self, service):
        self._service = service
        self.question = self.tell = None
        self.looking, self.spent = False, 0

    def watch(self, question, tell):
        self.question, self.tell, self.looking = question, tell, True

    def rest(self):
        self.looking = False

    def settled(self):
        self.spent += 1

    def see(self, *values, sure=True, trouble="", person=None):
        pictures = (b"marked", b"plain") if values else (None, None)
        self.tell(Observation(values, sure, trouble, *pictures, person))
        self._service.catch_up()


class Bench:
    """`table` is the service, and `camera` and `counter` are its sensors for dice and coins."""

    def __init__(self, folder, buttons=BUTTONS):
        self.folder, self.buttons = folder, buttons
        self.now, self.wall_ahead, self.wall_is_set = 100.0, NOON - 100, True
        self._bare = None
        folder.mkdir(exist_ok=True)
        self.restart()

    def restart(self):
        self.close()
        calendar = Calendar(lambda: self.now, lambda: self.now + self.wall_ahead, lambda: self.wall_is_set)
        self._bare = bare = BareTable(self.folder, calendar, self.buttons)
        self.store, self.table, self.phones = bare.store, bare.service, bare.service.phones
        self.cues, self.chores = bare.outputs.cues, bare.outputs.chores
        self.camera, self.counter = ScriptedSensor(self.table), ScriptedSensor(self.table)
        self.table.register_sensor("dice", self.camera)
        self.table.register_sensor("coins", self.counter)
        self.table.catch_up()
        return self

    def close(self):
        if self._bare:
            self._bare.close()
            self._bare = None

    def do(self, do, sender=SCRIPT, **fields):
        self.table.act(Order(CommandRequest.from_json(json.dumps({"do": do, **fields}))), sender)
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
        """Stops the clock at each moment that the writer would wake for."""
        end, due = self.now + seconds, self.table.catch_up()
        while self.now < end:
            self.now = end if due is None else min(end, due)
            due = self.table.catch_up()
        return self

    def edge(self, button, down, ago=0.0):
        self.table.button(Edge(button, down, self.now - ago))
        self.table.catch_up()
        return self

    def press(self, buttons, seconds=0.08, gap=0.6):
        for button in buttons.split():
            self.edge(button, True).wait(seconds).edge(button, False).wait(gap)
        return self

    def hear(self, do, sure=True, ago=0.0, **fields):
        """The words began this long `ago`."""
        self.table.hear({"do": do, **fields}, sure, self.now - ago)
        self.table.catch_up()
        return self

    def sounds(self):
        """Since last asked."""
        sounds = [cue.sound for cue in self.cues]
        self.cues.clear()
        return sounds

    def said(self):
        """Since last asked."""
        words = [cue.words for cue in self.cues if cue.words]
        self.cues.clear()
        return words

    def __getitem__(self, key):
        return (self.view | self.table.snapshot.status)[key]

    @property
    def view(self):
        return self.table.snapshot.view

    @property
    def out(self):
        return [player["name"] for player in self["players"] if not player["in"]]
