"""Puts the parts together. With `cli`, this is the only place that knows them all."""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from companion.access.phones import PhoneRegistry, host_key
from companion.config import Config
from companion.cues import Cue, Sound
from companion.games.core.errors import Refused
from companion.games.core.names import listed
from companion.inputs.keypad import Chores, Keypad
from companion.inputs.pairing import KeypadPairing
from companion.store.database import NotStored
from companion.store.recovery import open_store, sole_use
from companion.store.spare_copy import SpareCopier
from companion.store.store import Store
from companion.table.board import screen_of
from companion.table.calendar import Calendar
from companion.table.feed import Snapshot
from companion.table.table import Table
from companion.table.writer import Inbox, Outputs, Writer
from companion.vision.camera.protocol import Camera
from companion.vision.camera.service import Aim, CameraService
from hardware import system
from hardware.audio import tunes
from hardware.box import Box
from hardware.cameras.demo import DemoCamera
from hardware.diagnostics.runner import Diagnostics
from hardware.wifi.network import Network
from web.parts import Parts

log = logging.getLogger(__name__)
AIM = "aim"  # the setting that holds the camera's set-up
SLOW_PULSE = 5.0  # between feeding the watchdog and looking up the address
GOODBYE_SECONDS = 2.0


@dataclass(frozen=True)
class Setup:
    config: Config
    data: Path
    address: tuple[str, int]  # where the server listens
    camera: Callable[[], Camera] | None = None
    demo: bool = False
    stage: DemoCamera | None = None


class Companion:
    """Making one opens nothing but the key: `start` does."""

    def __init__(self, setup: Setup, store: Store) -> None:
        self._setup, self._inbox = setup, Inbox()
        self._errands = ThreadPoolExecutor(1, "errand")
        self._pulsed_at, self._address = -SLOW_PULSE, ""
        calendar, post = Calendar(), self._inbox.post
        self.eye = CameraService(setup.camera, self._report, Aim.model_validate(store.db.setting(AIM, {})))
        self.table = Table(store, calendar, self.eye if setup.camera else None, post)
        self.door = PhoneRegistry(
            store.db, host_key(setup.data), calendar.clock, lambda: self.writer.refresh()
        )
        self.table.on_rename = self._follow_rename
        porter = KeypadPairing(self.table, self.door, setup.config.buttons)
        keypad = Keypad(self.table, porter, Chores(self._read_aloud, self.shut_down))
        self.box = Box(setup.config, lambda edge: post(lambda: keypad.edge(edge)), self._report, setup.demo)
        self.network = Network(setup.config.network, setup.data, self._report)
        self.writer: Writer = Writer(
            self.table, keypad, self._inbox, Outputs(self.box.play, self._pulse, _die)
        )
        self._keeper = SpareCopier(store, self._report)

    @property
    def parts(self) -> Parts:
        return Parts(
            config=self._setup.config,
            store=self.table.store,
            writer=self.writer,
            door=self.door,
            eye=self.eye,
            box=self.box,
            network=self.network,
            examination=Diagnostics(self.box, self.eye, self.network, self._setup.data),
            stage=self._setup.stage,
            tunes=tunes.as_data(),
            address=self.address,
            shut_down=self.shut_down,
        )

    def start(self, stack: ExitStack) -> None:
        for part in (self._keeper, self.box, self.eye, self.network, self.writer):
            stack.callback(part.close)
            part.start()
        stack.callback(self._errands.shutdown, cancel_futures=True)

    def address(self) -> str:
        """By number, since some phones cannot find a .local name."""
        host, port = self._setup.address
        if host in ("0.0.0.0", "::"):
            host = next(iter(system.addresses()), "127.0.0.1")
        return f"http://{f'[{host}]' if ':' in host else host}{f':{port}' * (port != 80)}"

    def shut_down(self) -> None:
        if not system.is_installed_service():
            raise Refused("Only the installed box shuts its machine down: stop this one with Ctrl-C.")
        self.box.play(Cue(Sound.GOODBYE, "Good night."))
        self._errands.submit(self._power_off)

    def _power_off(self) -> None:
        time.sleep(GOODBYE_SECONDS)
        try:
            system.power_off()
        except system.PowerError as error:
            self._report("power", str(error))

    def _report(self, part: str, fault: str | None) -> None:
        if fault:
            log.warning("%s", fault)
        self._inbox.post(lambda: self.table.report(part, fault))

    def _follow_rename(self, old: str, new: str) -> None:
        with suppress(NotStored):  # the rename itself is stored, and a phone can pick its seat again
            self.door.follow_rename(old, new)

    def _read_aloud(self) -> None:
        def announce(sound: Sound, words: str) -> None:
            if self.table.state is None:  # a game may have begun meanwhile, and these be somebody's dice
                self.table.say(sound, words)

        def read() -> None:
            reading = self.eye.read_now()
            faces = sorted((str(die.face) for die in reading.dice), reverse=True) if reading else []
            if reading and reading.sure:
                told = Sound.DONE, f"I see {listed(faces)}."
            else:
                told = Sound.CANT_SEE, f"Perhaps {listed(faces)}." if faces else "I can't see any dice."
            self._inbox.post(lambda: announce(*told))

        self._errands.submit(read)

    def _pulse(self, post: Snapshot) -> None:
        if time.monotonic() > self._pulsed_at + SLOW_PULSE:
            self._pulsed_at, self._address = time.monotonic(), self.address().removeprefix("http://")
            system.notify("WATCHDOG=1")
        hotspot = self.network.hotspot()
        wifi = f"Wi-Fi {hotspot.name}, password {hotspot.password}" if hotspot else ""
        screen = screen_of(post.view, post.status, self._address, wifi)
        if screen != self.box.screen:
            self.box.show(screen)


@contextmanager
def running(setup: Setup) -> Iterator[Companion]:
    """Raises CannotOpen."""
    sys.setswitchinterval(0.001)  # keeps the bell punctual among many busy threads
    system.share_heaps()
    with ExitStack() as stack:
        stack.enter_context(sole_use(setup.data))
        store = open_store(setup.data)
        stack.enter_context(closing(store.db))
        companion = Companion(setup, store)
        companion.start(stack)
        yield companion


def _die() -> None:
    """Without its writer the table is worthless, and the store has everything: let systemd start it again."""
    os._exit(70)
