"""The box around the table: its sounds, its display, the watchdog and the power."""

import time
from concurrent.futures import ThreadPoolExecutor

from companion.cues import Chore, Cue, Sound
from companion.games.core.errors import Refused
from companion.games.core.names import listed
from companion.table.feed import Snapshot
from companion.table.screen import screen_of
from companion.table.service import TableService
from companion.vision.camera.service import CameraService
from hardware import system
from hardware.box import Box
from hardware.wifi.network import Network

SLOW_PULSE = 5.0  # between feeding the watchdog and looking up the address
GOODBYE_SECONDS = 2.0


class Appliance:
    """The table's outputs. Slow chores run on a thread of their own."""

    def __init__(
        self,
        table: TableService,
        box: Box,
        camera: CameraService,
        network: Network,
        listening_on: tuple[str, int],
    ) -> None:
        self._table, self._box, self._camera, self._network = table, box, camera, network
        self._listening_on = listening_on
        self._chores = ThreadPoolExecutor(1, "chores")
        self._pulsed_at, self._address = -SLOW_PULSE, ""

    def close(self) -> None:
        self._chores.shutdown(cancel_futures=True)

    def address(self) -> str:
        """Of the board, by number, since some phones cannot find a .local name."""
        host, port = self._listening_on
        if host in ("0.0.0.0", "::"):
            host = next(iter(system.addresses()), "127.0.0.1")
        name = f"[{host}]" if ":" in host else host
        return f"http://{name}" if port == 80 else f"http://{name}:{port}"

    def play(self, cue: Cue) -> None:
        self._box.play(cue)

    def pulse(self, snapshot: Snapshot) -> None:
        if time.monotonic() > self._pulsed_at + SLOW_PULSE:
            self._pulsed_at, self._address = time.monotonic(), self.address().removeprefix("http://")
            system.notify("WATCHDOG=1")
        hotspot = self._network.hotspot()
        wifi = f"Wi-Fi {hotspot.name}, password {hotspot.password}" if hotspot else ""
        screen = screen_of(snapshot, self._address, wifi)
        if screen != self._box.screen:
            self._box.show(screen)

    def do_chore(self, chore: Chore) -> None:
        if chore is Chore.SHUT_DOWN:
            self.shut_down()
        else:
            self._chores.submit(self._read_aloud)

    def shut_down(self) -> None:
        """Raises Refused anywhere but on the installed box."""
        if not system.is_installed_service():
            raise Refused("Only the installed box shuts its machine down: stop this one with Ctrl-C.")
        self._box.play(Cue(Sound.GOODBYE, "Good night."))
        self._chores.submit(self._power_off)

    def _power_off(self) -> None:
        time.sleep(GOODBYE_SECONDS)
        try:
            system.power_off()
        except system.PowerError as error:
            self._table.report("power", str(error))

    def _read_aloud(self) -> None:
        reading = self._camera.read_now()
        faces = sorted((str(die.face) for die in reading.dice), reverse=True) if reading else []
        if reading and reading.sure:
            self._table.announce(Cue(Sound.DONE, f"I see {listed(faces)}."))
        else:
            words = f"Perhaps {listed(faces)}." if faces else "I can't see any dice."
            self._table.announce(Cue(Sound.CANT_SEE, words))
