"""The last few pictures of the zone at rest, from which a count learns what lay there before."""

from collections import deque

import cv2
import numpy as np

from companion.vision.pictures import jpeg
from companion.vision.reading import Picture
from companion.vision.tracking.scene import Glance

STILL_SECONDS = 0.6
MOST_STILLS = 20  # as JPEG, about 8 MB from a 1920 × 1080 camera


def quiet_seconds(glance: Glance) -> float:
    """For how long nothing in the zone has moved."""
    return glance.frame.at - glance.changes.latest


class RecentStills:
    """One picture for each spell of rest. They stay in memory, and are never shown."""

    def __init__(self) -> None:
        self._stills: deque[tuple[float, bytes]] = deque(maxlen=MOST_STILLS)

    def see(self, glance: Glance) -> None:
        """The very first frame is kept even if it is not still, so that there is always one."""
        since = glance.changes.latest
        if not self._stills or (quiet_seconds(glance) >= STILL_SECONDS and since > self._stills[-1][0]):
            self._stills.append((since, jpeg(glance.frame.steadied(), quality=92)))

    def at(self, moment: float) -> Picture:
        """The zone as it last lay at rest by that moment, or else the oldest picture that is left."""
        data = next((data for since, data in reversed(self._stills) if since <= moment), self._stills[0][1])
        return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))

    def clear(self) -> None:
        self._stills.clear()
