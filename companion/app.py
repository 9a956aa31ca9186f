"""Puts the parts together. With `cli`, this is the only place that knows them all."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from companion.appliance import Appliance
from companion.characters.seats import Seats
from companion.config import Config
from companion.cues import BUTTONS
from companion.downloads import models_folder
from companion.hearing.microphone import Microphone
from companion.hearing.service import ListeningService
from companion.sensors import Sensor
from companion.store.recovery import open_store, sole_use
from companion.store.spare_copy import SpareCopier
from companion.store.store import Store
from companion.table.calendar import Calendar
from companion.table.service import TableService
from companion.vision.camera.protocol import Aim, Camera
from companion.vision.camera.service import CameraService
from companion.vision.reader.shared import load_reader
from companion.vision.watching.watcher import COINS, DICE
from hardware import system
from hardware.absence import only_real_faults
from hardware.audio import waveform
from hardware.audio.checks import sound_checks
from hardware.audio.settings import stored_settings
from hardware.box import Box
from hardware.cameras.demo import DemoCamera
from hardware.diagnostics.runner import Diagnostics
from hardware.wifi.network import Network
from web.parts import Parts


@dataclass(frozen=True)
class Setup:
    """What a table is run with. `sensors` are those of games that bring their own, by kind."""

    config: Config
    data: Path
    address: tuple[str, int]  # where the server listens
    camera: Callable[[], Camera] | None = None
    demo: bool = False
    demo_camera: DemoCamera | None = None
    sensors: Mapping[str, Sensor] = field(default_factory=dict)
    microphone: Microphone | None = None


@contextmanager
def running(setup: Setup) -> Iterator[Parts]:
    """The whole product but its web server, until the block ends. Raises CannotOpen."""
    sys.setswitchinterval(0.001)  # keeps the bell punctual among many busy threads
    system.share_heaps()
    with ExitStack() as stack:
        stack.enter_context(sole_use(setup.data))
        store = open_store(setup.data)
        stack.enter_context(closing(store.db))
        yield _started(setup, store, stack)


def _started(setup: Setup, store: Store, stack: ExitStack) -> Parts:
    config = setup.config
    table = TableService(store, Calendar(), config.buttons or BUTTONS)  # with none, the big screen has all
    report = only_real_faults(table.report)
    characters = table.attach(partial(Seats, data=setup.data))
    aim = Aim.model_validate(table.setting("aim", {}))
    dice_model = Path(config.dice_model) if config.dice_model else None
    camera = CameraService(setup.camera, report, aim, partial(load_reader, dice_model))
    box = Box(config, table.button, report, setup.demo, partial(stored_settings, table))
    listening = _listening(setup, table, box)
    network = Network(config.network, setup.data, table.report)
    appliance = stack.enter_context(closing(Appliance(table, box, camera, network, setup.address)))

    camera.when_placed = table.note_places
    camera.when_moved = lambda moved: table.change_setting("aim", moved.model_dump(mode="json"))
    for kind, sensor in {**(camera.sensors if setup.camera else {}), **setup.sensors}.items():
        table.register_sensor(kind, sensor)

    for part in (SpareCopier(store, table.report), box, camera, network, listening):
        stack.callback(part.close)
        part.start()
    stack.callback(table.close)
    table.note("buttons", [] if box.faults.keys() & {"pins", "buttons"} else list(config.buttons))
    table.start(appliance)
    table.catch_up()
    return Parts(
        config=config,
        table=table,
        store=store,
        cast=characters.cast,
        game_master=characters.game_master,
        camera=camera,
        photo_readers={DICE: camera.read_photo, COINS: camera.count_photo},
        box=box,
        listening=listening,
        network=network,
        diagnostics=Diagnostics(box, camera, network, setup.data, partial(sound_checks, listening)),
        demo_camera=setup.demo_camera,
        address=appliance.address,
        shut_down=appliance.shut_down,
    )


def _listening(setup: Setup, table: TableService, box: Box) -> ListeningService:
    listening = ListeningService(table, models_folder(setup.config.models), setup.microphone)
    if box.speaker:
        box.speaker.on_play = partial(listening.speaker_plays, rate=waveform.RATE)
    return listening
