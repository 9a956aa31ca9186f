"""What routes can be given. A route names the parts that it needs as parameters, and gets no others."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial, update_wrapper
from typing import Any

from companion.characters.cast import Cast
from companion.characters.game_master import GameMaster
from companion.config import Config
from companion.hearing.service import ListeningService
from companion.sensors import Observation
from companion.store.store import Store
from companion.table.service import TableService
from companion.vision.camera.service import CameraService
from companion.vision.reading import Picture
from hardware.box import Box
from hardware.cameras.demo import DemoCamera
from hardware.diagnostics.runner import Diagnostics
from hardware.wifi.network import Network

Address = Callable[[], str]  # of the board, as a phone should type it
PhotoReaders = Mapping[str, Callable[[Picture], Observation]]  # by the kind of sensor


@dataclass(frozen=True)
class Parts:
    """The running product. Routes read the `store`, and change it only through the `table`."""

    config: Config
    table: TableService
    store: Store
    cast: Cast
    game_master: GameMaster
    camera: CameraService
    photo_readers: PhotoReaders
    box: Box
    listening: ListeningService
    network: Network
    diagnostics: Diagnostics
    demo_camera: DemoCamera | None
    address: Address
    shut_down: Callable[[], None]  # raises Refused where that cannot be done


def supplied(route: Callable[..., Any], parts: Mapping[str, object]) -> Callable[..., Any]:
    """The route with each parameter that is named after a part filled in."""
    wanted = {name: parts[name] for name in inspect.signature(route).parameters if name in parts}
    return update_wrapper(partial(route, **wanted), route)
