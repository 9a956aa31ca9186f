"""The one seam to the cameras, and how the host has aimed theirs."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, Protocol

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from companion.vision.reading import Box, Picture

Zone = tuple[float, float, float, float]  # left, top, right and bottom, as fractions of the picture
Share = Annotated[float, Field(ge=0, le=1)]  # of the picture's width or height
MOST_PLACES = 32
SMALLEST_ZONE = 0.1  # of the picture's width and of its height


class CameraError(RuntimeError):
    """The camera cannot give a picture. The message is one sentence for the host."""


@dataclass(frozen=True)
class Frame:
    """What the camera saw `at` a time on the monotonic clock. Nobody writes to the picture afterwards.

    A `cut` is a scene swapped for another at exactly that time, as when a picture file is replaced:
    dice that vanish in a cut are gone, where in front of a lens they may only be under an arm.
    A drawn table knows its own `places`, which then stand for the aim's.
    """

    picture: Picture
    at: float
    cut: bool = False
    places: Mapping[str, tuple[float, float]] | None = None


def check_zone(zone: Zone) -> Zone:
    left, top, right, bottom = zone
    if not all(0 <= edge <= 1 for edge in zone):
        raise ValueError("The zone must lie inside the picture.")
    if round(min(right - left, bottom - top), 6) < SMALLEST_ZONE:
        raise ValueError("The zone must be at least a tenth of the picture's width and height.")
    return zone


class Aim(BaseModel):
    """How the host has set the camera up.

    The reveal zone, the kept focus in dioptres, the frequency at which the lamps flicker, and the `places`:
    where in the whole picture each person's cup stands, if cups are lifted where they stand.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    zone: Annotated[Zone, AfterValidator(check_zone)] = (0.0, 0.0, 1.0, 1.0)
    lens_position: float | None = Field(default=None, ge=0, le=32)
    mains_hz: Literal[50, 60] = 50
    places: dict[str, tuple[Share, Share]] = Field(default={}, max_length=MOST_PLACES)

    def sees(self, place: tuple[float, float]) -> bool:
        """Whether a place is inside the zone."""
        left, top, right, bottom = self.zone
        return left <= place[0] <= right and top <= place[1] <= bottom

    def with_place(self, person: str, place: tuple[float, float], displacing: Collection[str] = ()) -> "Aim":
        """The aim with this place in it. If there are then too many, the one set longest ago goes."""
        x, y = (round(min(max(share, 0.0), 1.0), 4) for share in place)
        kept = [(other, at) for other, at in self.places.items() if other not in (person, *displacing)]
        return self.model_copy(update={"places": dict([*kept, (person, (x, y))][-MOST_PLACES:])})

    def box(self, picture: Picture) -> Box:
        """The zone in this picture's pixels."""
        height, width = picture.shape[:2]
        left, top, right, bottom = self.zone
        x0, y0 = int(left * width), int(top * height)
        return x0, y0, max(round(right * width), x0 + 1), max(round(bottom * height), y0 + 1)

    def crop(self, picture: Picture) -> Picture:
        x0, y0, x1, y1 = self.box(picture)
        return picture[y0:y1, x0:x1]


class Camera(Protocol):
    """A source of frames, used by one thread at a time. Subclass it to inherit the defaults."""

    name: str
    interval: float = 0.2  # seconds between captures while no challenge is open

    def capture(self) -> Frame:
        """The scene as it is now, never a buffered one. Raises CameraError rather than wait for ever."""

    def adjust(self, aim: Aim) -> None:
        """Take the focus and the mains frequency, as far as this camera can."""
        return

    def focus(self) -> float:
        """Focus once, and return the lens position to keep."""
        raise CameraError("This camera's focus cannot be set from here.")

    def close(self) -> None:
        return
