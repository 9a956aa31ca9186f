"""What the routes can reach."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from flask import current_app

from companion.access.phones import PhoneRegistry
from companion.config import Config
from companion.store.store import Store
from companion.table.writer import Writer
from companion.vision.camera.service import CameraService

if TYPE_CHECKING:
    from hardware.box import Box
    from hardware.cameras.demo import DemoCamera
    from hardware.diagnostics.runner import Diagnostics
    from hardware.wifi.network import Network


@dataclass(frozen=True)
class Parts:
    """`hardware` is named here for its types alone: the objects are handed in, and never imported."""

    config: Config
    store: Store
    writer: Writer
    door: PhoneRegistry
    eye: CameraService
    box: "Box"
    network: "Network"
    examination: "Diagnostics"
    stage: "DemoCamera | None"
    tunes: dict[str, Any]
    address: Callable[[], str]  # of the board, as a phone should type it
    shut_down: Callable[[], None]  # raises Refused where that cannot be done

    @property
    def in_play(self) -> bool:
        """A round is being played, so the camera may be looking at a secret."""
        return self.writer.feed.latest.view["phase"] not in (None, "over")


def parts() -> Parts:
    return cast(Parts, current_app.extensions["parts"])
