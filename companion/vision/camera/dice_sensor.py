"""The camera service as the table's sensor for dice."""

from companion.table.sensors import Observation, Question, Tell
from companion.vision.camera.service import CameraService
from companion.vision.reading import Picture
from companion.vision.tracking.sighting import Sighting


class DiceSensor:
    """Answers the table's questions about a lifted cup."""

    def __init__(self, camera: CameraService) -> None:
        self._camera = camera

    def watch(self, question: Question, tell: Tell) -> None:
        self._camera.look(question.hidden_at, lambda sighting: tell(_observed(sighting)))

    def rest(self) -> None:
        self._camera.rest()

    def settled(self) -> None:
        self._camera.judged()

    def read_photo(self, picture: Picture) -> Observation:
        return _observed(self._camera.judge_photo(picture))


def _observed(sighting: Sighting) -> Observation:
    return Observation(sighting.dice, sighting.sure, sighting.trouble, sighting.evidence, sighting.plain)
