"""Keeps the sensors on the one look that the arbiter has open, and turns what they see into inputs."""

from collections.abc import Callable, Collection

from companion.arbiter.inputs import Input, Reading, Source
from companion.arbiter.pending import Look
from companion.cues import Clock
from companion.sensors import Observation, Sensor

Post = Callable[[Input], None]  # hands an input to the writer, from any thread


class Sensors:
    """The sensors by kind. At most one is watching."""

    def __init__(self, post: Post, clock: Clock) -> None:
        self._post, self._clock = post, clock
        self._sensors: dict[str, Sensor] = {}
        self._watched: Look | None = None

    @property
    def kinds(self) -> Collection[str]:
        return self._sensors.keys()

    def register(self, kind: str, sensor: Sensor | None) -> None:
        self.follow(None)
        self._sensors.pop(kind, None)
        if sensor:
            self._sensors[kind] = sensor

    def follow(self, look: Look | None) -> None:
        """Has a sensor watch for this look, or with None has them all rest."""
        watched, look = self._watched, look if look and look.kind in self._sensors else None
        if (watched and watched.number) == (look and look.number):
            return
        self._watched = look
        if watched:
            self._sensors[watched.kind].rest()
        if look:
            number = look.number

            def tell(seen: Observation) -> None:
                self._post(Input(Source.CAMERA, self._clock(), Reading(number, seen)))

            self._sensors[look.kind].watch(look.question, tell)

    def spend(self, kind: str) -> None:
        self.follow(None)
        if sensor := self._sensors.get(kind):
            sensor.settled()
