"""What the routes can reach."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from flask import current_app

from companion.config import Config
from companion.store.store import Store
from companion.table.access import Door
from companion.table.writer import Writer
from companion.vision.eye import Eye

if TYPE_CHECKING:
    from hardware.box import Box
    from hardware.cameras.stage import Stage
    from hardware.examination import Examination
    from hardware.network import Network


@dataclass(frozen=True)
class Parts:
    """`hardware` is named here for its types alone: the objects are handed in, and never imported."""

    config: Config
    store: Store
    writer: Writer
    door: Door
    eye: Eye
    box: "Box"
    network: "Network"
    examination: "Examination"
    stage: "Stage | None"
    tunes: dict[str, Any]
    address: Callable[[], str]  # of the board, as a phone should type it
    shut_down: Callable[[], None]  # raises Refused where that cannot be done

    @property
    def in_play(self) -> bool:
        """A round is being played, so the camera may be looking at a secret."""
        return self.writer.feed.latest.view["phase"] not in (None, "over")


def parts() -> Parts:
    return cast(Parts, current_app.extensions["parts"])
