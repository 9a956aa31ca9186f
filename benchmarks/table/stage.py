"""The real desk, arbiter, rules and store on a simulated clock, under a simulated camera."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from companion.access.entrance import Entrance
from companion.access.phones import SCRIPT
from companion.arbiter import prompts
from companion.arbiter.inputs import Act, Input, Order, Press, Source, Words
from companion.cues import BUTTONS
from companion.games import sitting
from companion.games.commands import CommandRequest
from companion.games.core.keys import Prompt
from companion.games.core.protocol import View
from companion.sensors import Observation, Question, Tell
from companion.store.recovery import open_store
from companion.table.calendar import Calendar
from companion.table.desk import Desk
from companion.table.engine import Engine

STEP = 0.25  # seconds between the camera's frames
TO_READ, TO_GIVE_UP = 0.5, 2.5


@dataclass
class Showing:
    """What lies on the table since `at`, out of this person's cup."""

    person: str
    values: tuple[int, ...]
    at: float
    spent: bool = False


class Camera:
    """Reads without error whatever appeared last. It knows whose that is only if it `has_places`."""

    def __init__(self) -> None:
        self.showing: Showing | None = None
        self.has_places = False
        self._asked: tuple[Question, Tell] | None = None
        self._told: Observation | None = None

    def watch(self, question: Question, tell: Tell) -> None:
        self._asked, self._told = (question, tell), None

    def rest(self) -> None:
        self._asked = None

    def settled(self) -> None:
        if self.showing:
            self.showing.spent = True

    @property
    def is_watching(self) -> bool:
        return self._asked is not None

    def frame(self, now: float) -> None:
        if self._asked and (seen := self._seen(self._asked[0], now)) not in (None, self._told):
            self._told = seen
            assert seen
            self._asked[1](seen)

    def _seen(self, question: Question, now: float) -> Observation | None:
        shown = self.showing
        if shown and not shown.spent and now >= shown.at + TO_READ:
            is_new = shown.at >= question.hidden_at
            if is_new or question.resumed:
                return Observation(shown.values, is_new, person=shown.person if self.has_places else None)
        gives_up = self._told is None and now >= question.asked_at + TO_GIVE_UP
        return Observation(trouble="I see nothing new.") if gives_up else None


class Stage:
    """A table that the simulated players press, speak to and wait at."""

    def __init__(self, folder: Path) -> None:
        self.now, self.camera = 0.0, Camera()
        self.store = open_store(folder)
        self.store.db.run("PRAGMA synchronous = OFF")
        self._later: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()
        self.restart()

    def restart(self) -> None:
        """Whatever was on its way to the box is lost."""
        self._later.clear()
        self.camera.rest()
        engine = Engine(self.store, Calendar(lambda: self.now))
        self.desk = Desk(engine, Entrance(self.store, lambda: self.now), BUTTONS, self._take)
        for kind in ("dice", "coins"):
            self.desk.sensors.register(kind, self.camera)
        self.desk.resume()

    @property
    def view(self) -> View:
        return sitting.view(self.desk.engine.state)

    @property
    def prompt(self) -> Prompt:
        return prompts.prompt(self.desk.facts, self.desk.pending)

    def person(self, name: str) -> str:
        return next(person for person, each in self.desk.facts.names.items() if each == name)

    def do(self, do: str, **fields: Any) -> None:
        """A command from a phone that keeps score."""
        self._take(Input(Source.PHONE, self.now, Order(CommandRequest({"do": do, **fields})), SCRIPT))

    def press(self, *buttons: str, gap: float = 0.4) -> None:
        for button in buttons:
            self._act(Source.BUTTONS, Press(button))
            self.wait(gap)

    def say(self, do: str, sure: bool = True, lag: float = 1.0, **fields: Any) -> None:
        """The words begin now, and reach the table after the `lag`."""
        heard = Input(Source.MICROPHONE, self.now, Words({"do": do, **fields}, sure))
        self.later(lag, lambda: self._take(heard))

    def later(self, seconds: float, what: Callable[[], None]) -> None:
        heapq.heappush(self._later, (self.now + seconds, next(self._order), what))

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        while self.now < end:
            frame = self.now + STEP if self.camera.is_watching else end
            self.now = min(end, frame, self.desk.due or end, self._later[0][0] if self._later else end)
            while self._later and self._later[0][0] <= self.now:
                heapq.heappop(self._later)[2]()
            self.camera.frame(self.now)
            self.desk.tick()
        self.desk.cues.clear()

    def _act(self, source: Source, what: Act) -> None:
        self._take(Input(source, self.now, what))

    def _take(self, input: Input) -> None:
        self.desk.take(input)
