"""Keeps the box within reach of phones: on a cable or a Wi-Fi that it knows, or else on its own hotspot."""

import re
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.config import NetworkConfig, wifi_name
from companion.cues import Report
from companion.files import write_secret
from hardware.faults import Faults, PartError
from hardware.system import HOTSPOT_ADDRESS
from hardware.wifi.nmcli import (
    CONNECTED,
    DISCONNECTED,
    HOTSPOT_PROFILE,
    UNAVAILABLE,
    Adapter,
    Link,
    NmcliError,
    is_wired,
)

POLL_SECONDS = 5.0
REPLY_SECONDS = 1.5  # lets the page's answer out before its network goes
SEARCH_SECONDS = 20.0  # for NetworkManager to find a Wi-Fi that it knows
CONNECTING_SECONDS = 60.0  # and to finish joining one
TRIAL_SECONDS = 300.0  # for a phone to show that it can reach the box on a new Wi-Fi

_PASSWORD = re.compile(r"|[ -~]{8,63}|[0-9A-Fa-f]{64}")
_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another


class WifiError(ValueError):
    """The host's request is refused. The message is one sentence."""


@dataclass(frozen=True)
class Hotspot:
    """What a phone needs to join the box's own Wi-Fi and find the box on it."""

    name: str
    password: str
    address: str = HOTSPOT_ADDRESS


@dataclass(frozen=True)
class _UnprovenWifi:
    """A Wi-Fi that has been joined, but not yet shown to carry a phone to the box."""

    name: str
    profile: str
    began: float


def own_hotspot(config: NetworkConfig, data_dir: Path) -> Hotspot:
    """This box's hotspot. Its password is drawn the first time, and kept."""
    path = data_dir / "hotspot.key"
    with suppress(FileNotFoundError):
        if re.fullmatch(r"[ -~]{8,63}", password := path.read_text(errors="replace").strip()):
            return Hotspot(config.hotspot_name, password)
    password = "".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(10))
    write_secret(path, f"{password}\n")
    return Hotspot(config.hotspot_name, password)


def _plain(name: str) -> str:
    return name.strip().translate(str.maketrans("‘’“”", "''\"\""))


class Network:
    """Watches the Wi-Fi on its own thread, joins networks for the host, and opens the hotspot when needed.

    It does nothing unless the configuration enables it, and no caller ever waits for NetworkManager.
    Once the hotspot is open it stays until the host says otherwise, so that no game loses its phones.
    """

    def __init__(self, config: NetworkConfig, data_dir: Path, report: Report) -> None:
        self.enabled = config.enabled
        self.wifi_name: str | None = None
        self.wired = False
        self.nearby: list[str] = []
        self.last_failure: str | None = None
        self.own_hotspot = partial(own_hotspot, config, data_dir)
        self._adapter = Adapter(config.interface)
        self._faults = Faults(report)
        self._link: Link | None = None  # the one that `wifi_name` was looked up for
        self._hotspot: Hotspot | None = None
        self._offline_since: float | None = None
        self._unproven: _UnprovenWifi | None = None
        self._reached = False
        self._request: Callable[[float], None] | None = None
        self._asking = threading.Lock()
        self._wake = threading.Event()
        self._closing = threading.Event()

    @property
    def busy(self) -> bool:
        return self._request is not None

    @property
    def fault(self) -> str | None:
        return self._faults.current.get("network")

    def start(self) -> None:
        if self.enabled:
            threading.Thread(target=self._run, name="network", daemon=True).start()

    def close(self) -> None:
        """Leaves the Wi-Fi as it is, so that phones stay on through a restart."""
        self._closing.set()
        self._wake.set()

    def hotspot(self) -> Hotspot | None:
        """The hotspot, while it is open."""
        return self._hotspot

    def join(self, name: str, password: str) -> None:
        """Tries a Wi-Fi in the background. If it fails, the box goes back and `last_failure` says why.

        Spaces at the ends are mostly slips, but may be meant: a network in range settles the name, and a
        password is tried first without them and then as typed.
        """
        name = self.name_meant(name)
        try:
            wifi_name(name)
        except ValueError as error:
            raise WifiError(f"A Wi-Fi's name {error}.") from error
        passwords = list(filter(_PASSWORD.fullmatch, dict.fromkeys([password.strip(), password])))
        if not passwords:
            raise WifiError("A Wi-Fi's password has 8 to 63 letters, digits or signs, or is left empty.")
        self._ask(partial(self._join, name, passwords))

    def name_meant(self, typed: str) -> str:
        """The known network whose name differs at most in end spaces and quote marks, or else it trimmed."""
        known = [name for name in (self.wifi_name, *self.nearby) if name and _plain(name) == _plain(typed)]
        return typed if typed in known else next(iter(known), typed.strip())

    def use_hotspot(self) -> None:
        """Leaves the Wi-Fi for the hotspot, in the background, until the next boot."""
        self._ask(lambda now: self._open_hotspot())

    def reached(self) -> None:
        """Notes that a phone got through, which a Wi-Fi that keeps its guests apart would not allow."""
        self._reached = True

    def tend(self, now: float) -> None:
        """One round of the thread's work."""
        with self._faults.watching("network"):
            if self._request:
                try:
                    self._request(now)
                finally:
                    self._request = None
            if self._unproven:
                self._keep_or_give_up(self._unproven, now)
            self.wired = is_wired()
            self._stay_reachable(self._adapter.link(), now)

    def _run(self) -> None:
        while not self._closing.is_set():
            self.tend(time.monotonic())
            if self._wake.wait(POLL_SECONDS):
                self._wake.clear()
                self._closing.wait(REPLY_SECONDS)

    def _ask(self, request: Callable[[float], None]) -> None:
        if not self.enabled:
            raise WifiError("This box does not manage its Wi-Fi: only an installed one does.")
        with self._asking:
            if self.busy:
                raise WifiError("The box is still changing its Wi-Fi.")
            self._request, self.last_failure = request, None
        self._wake.set()

    def _stay_reachable(self, link: Link, now: float) -> None:
        online, own = link.state == CONNECTED, link.title == HOTSPOT_PROFILE
        self._hotspot = self.own_hotspot() if online and own else None
        if link != self._link:
            self.wifi_name = self._adapter.wifi_name(link.title) if online and not own else None
            self._link = link
        if online or self.wired:
            self._offline_since = None
            return
        if link.state <= UNAVAILABLE:
            self._offline_since = None
            raise PartError("Wi-Fi is switched off, as it is on a Pi until its country is set.")
        if self._offline_since is None:
            self._offline_since = now
        if now - self._offline_since >= (
            SEARCH_SECONDS if link.state == DISCONNECTED else CONNECTING_SECONDS
        ):
            self._open_hotspot()

    def _open_hotspot(self) -> None:
        self._forget_unproven()
        with suppress(NmcliError):  # a radio that is a hotspot cannot look around, so look first
            self.nearby = self._adapter.nearby() or self.nearby
        hotspot = self.own_hotspot()
        self._adapter.open_hotspot(hotspot.name, hotspot.password)
        self._hotspot, self.wifi_name, self._link = hotspot, None, None

    def _join(self, name: str, passwords: list[str], now: float) -> None:
        before = self._adapter.link()
        for password in passwords:
            self._forget_unproven()
            try:
                profile = self._adapter.add_wifi(name, password, hidden=name not in self.nearby)
                self._unproven = _UnprovenWifi(name, profile, now)
                self._adapter.connect(profile)
                break
            except NmcliError as error:
                cause = "the password is wrong" if "Secrets" in str(error) else "check its name and password"
        else:
            self.last_failure = f"The box could not join {name}: {cause}."
            self._forget_unproven()
            self._go_back(before)
        self._reached = False

    def _go_back(self, before: Link) -> None:
        """To the Wi-Fi where the host's phone is waiting, or else to the hotspot."""
        if before.state == CONNECTED and before.title != HOTSPOT_PROFILE:
            for profile in self._adapter.profiles_named(before.title):
                with suppress(NmcliError):
                    return self._adapter.connect(profile)
        return self._open_hotspot()

    def _keep_or_give_up(self, wifi: _UnprovenWifi, now: float) -> None:
        if self._reached:
            self._adapter.keep_wifi(wifi.name, wifi.profile)
            self._unproven = None
        elif now - wifi.began >= TRIAL_SECONDS:
            self.last_failure = f"No phone reached the box on {wifi.name}, which may keep its guests apart."
            self._open_hotspot()

    def _forget_unproven(self) -> None:
        wifi, self._unproven = self._unproven, None
        if wifi:
            with suppress(NmcliError):
                self._adapter.delete(wifi.profile)
