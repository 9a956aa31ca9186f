"""The few things that the box asks of NetworkManager, through its `nmcli` command."""

import os
import re
import subprocess
from dataclasses import dataclass

from hardware.faults import PartError
from hardware.system import HOTSPOT_ADDRESS

HOTSPOT_PROFILE = "tavern-hotspot"
CONNECT_SECONDS = 40

# NetworkManager's device states.
UNAVAILABLE, DISCONNECTED, CONNECTED = 20, 30, 100

_NOT_RUNNING, _NOT_FOUND = 8, 10  # nmcli's exit statuses
_WIFI_PREFIX = "tavern-wifi "


class NmcliError(PartError):
    """NetworkManager refused, or did not answer. `status` is nmcli's exit status."""

    def __init__(self, sentence: str, status: int | None = None) -> None:
        super().__init__(sentence)
        self.status = status


@dataclass(frozen=True)
class Link:
    """A Wi-Fi adapter's state, and the title of the profile that it is using or trying."""

    state: int
    title: str


class Adapter:
    """One Wi-Fi adapter. Names and passwords travel as single arguments, and never meet a shell."""

    def __init__(self, interface: str) -> None:
        self._interface = interface

    def link(self) -> Link:
        try:
            lines = _nmcli("-g", "GENERAL.STATE,GENERAL.CONNECTION", "device", "show", self._interface)
        except NmcliError as error:
            if error.status == _NOT_FOUND:
                raise NmcliError(f"This box has no Wi-Fi adapter named {self._interface}.") from error
            raise
        return Link(int(lines[0].split()[0]), lines[1])

    def wifi_name(self, title: str) -> str:
        """The network that a profile joins. Imager titles its profile "preconfigured" or "netplan-…"."""
        return _nmcli("-g", "802-11-wireless.ssid", "connection", "show", "id", title)[0]

    def nearby(self) -> list[str]:
        """The names of the networks in range, strongest first."""
        names = _nmcli("-g", "SSID", "device", "wifi", "list", "ifname", self._interface)
        return list(dict.fromkeys(filter(None, names)))

    def open_hotspot(self, name: str, password: str) -> None:
        """Plain WPA2 on 2.4 GHz with protected frames off: what every Pi's radio and every phone can do."""
        self._delete_named(HOTSPOT_PROFILE)
        settings = {
            "wifi.mode": "ap",
            "wifi.band": "bg",
            "ipv4.method": "shared",
            "ipv4.addresses": f"{HOTSPOT_ADDRESS}/24",
            "ipv6.method": "disabled",
            "wifi-sec.proto": "rsn",
            "wifi-sec.pairwise": "ccmp",
            "wifi-sec.group": "ccmp",
            "wifi-sec.pmf": "disable",
        }
        self.connect(self._add(HOTSPOT_PROFILE, name, password, settings))

    def add_wifi(self, name: str, password: str, hidden: bool) -> str:
        """Makes a profile that is not used at boot until it is kept, and gives its UUID."""
        return self._add(_WIFI_PREFIX + name, name, password, {"wifi.hidden": "yes" if hidden else "no"})

    def keep_wifi(self, name: str, profile: str) -> None:
        _nmcli("connection", "modify", "uuid", profile, "connection.autoconnect", "yes")
        self._delete_named(_WIFI_PREFIX + name, but=profile)

    def connect(self, profile: str) -> None:
        _nmcli("--wait", str(CONNECT_SECONDS), "connection", "up", "uuid", profile)

    def delete(self, profile: str) -> None:
        _nmcli("connection", "delete", "uuid", profile)

    def profiles_named(self, title: str) -> list[str]:
        rows = (line.partition(":") for line in _nmcli("-g", "UUID,NAME", "connection", "show"))
        return [profile for profile, _, name in rows if name == title]

    def _delete_named(self, title: str, but: str = "") -> None:
        for profile in self.profiles_named(title):
            if profile != but:
                self.delete(profile)

    def _add(self, title: str, name: str, password: str, extra: dict[str, str]) -> str:
        settings = {
            "connection.id": title,
            "connection.interface-name": self._interface,
            "connection.autoconnect": "no",
            "wifi.ssid": name,
            **({"wifi-sec.key-mgmt": "wpa-psk", "wifi-sec.psk": password} if password else {}),
            **extra,
        }
        said = _nmcli("connection", "add", "type", "wifi", *(w for pair in settings.items() for w in pair))
        return str(re.findall(r"\(([0-9a-f-]{36})\)", "\n".join(said))[-1])


def is_wired() -> bool:
    """Whether a network cable has given the box an address."""
    return "ethernet:connected" in _nmcli("-g", "TYPE,STATE", "device", "status")


def _nmcli(*arguments: str) -> list[str]:
    try:
        done = subprocess.run(
            ["nmcli", "--escape", "no", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            timeout=CONNECT_SECONDS + 10,
        )
    except FileNotFoundError:
        raise NmcliError("NetworkManager is not installed, so the box cannot manage its Wi-Fi.") from None
    except subprocess.TimeoutExpired:  # its text would show the password
        raise NmcliError("NetworkManager does not answer.") from None
    if done.returncode == _NOT_RUNNING:
        raise NmcliError("NetworkManager is not running.", done.returncode)
    if done.returncode:
        said = [line for line in done.stderr.splitlines() if line.startswith("Error: ")] or ["no reason"]
        raise NmcliError(
            f"NetworkManager says: {said[0].removeprefix('Error: ').rstrip('.')}.", done.returncode
        )
    return done.stdout.split("\n")
