"""The machine that the box runs on: its service manager, its power and its addresses."""

import ctypes
import ipaddress
import os
import re
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import ifaddr

UNIT = "tavern-companion.service"
HOTSPOT_ADDRESS = "10.42.0.1"  # fixed, so that a printed card stays true
_CGROUP = Path("/proc/self/cgroup")
_MODEL = Path("/proc/device-tree/model")
_M_ARENA_MAX = -8
# By the names that Linux, macOS and Windows give them
_VIRTUAL_ADAPTER = re.compile(
    r"(?i)^(docker|br-|bridge|veth|virbr|u?tun|tailscale|wg|wireguard|vm)|virtual|vpn"
)
_WIFI_ADAPTER = re.compile(r"(?i)^wl|wi-?fi|wireless")


class PowerError(RuntimeError):
    """The box will not switch off. The message is one sentence."""


def pi_model() -> str | None:
    """Such as "Raspberry Pi 4 Model B Rev 1.4", or None on any other machine."""
    model = _read(_MODEL).rstrip("\0")
    return model if model.startswith("Raspberry Pi") else None


def share_heaps() -> None:
    """glibc gives threads up to eight heaps a core, and each keeps the megabytes of its last picture."""
    with suppress(AttributeError, TypeError):  # another C library
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)


def notify(state: str) -> None:
    """Tells systemd "READY=1", "WATCHDOG=1" or "STOPPING=1". Does nothing elsewhere, and never blocks."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(state.encode(), "\0" + address[1:] if address.startswith("@") else address)


def is_installed_service() -> bool:
    """Whether systemd started this process as the box's own unit. No setting or variable can say so."""
    return any(line.endswith(f"/system.slice/{UNIT}") for line in _read(_CGROUP).splitlines())


def power_off() -> None:
    """Shuts the Pi down. Anywhere but in the installed service it refuses, so a demo cannot stop a laptop."""
    if not is_installed_service():
        raise PowerError("Only an installed box switches itself off: stop this one with Ctrl+C.")
    try:
        done = subprocess.run(["systemctl", "--no-ask-password", "poweroff"], capture_output=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise PowerError("The system did not answer the request to switch off.") from error
    if done.returncode:
        raise PowerError("The system does not let the box switch off: run the installer again.")


def addresses() -> list[str]:
    """This machine's IPv4 addresses that a phone might reach, the likeliest first. Sends no packet.

    The hotspot's comes last: a phone on the hotspot reaches a cable's address too, but not the other way.
    """
    adapters = [a for a in ifaddr.get_adapters() if not _VIRTUAL_ADAPTER.search(a.nice_name)]
    adapters.sort(key=lambda adapter: not _WIFI_ADAPTER.search(adapter.nice_name))
    found = [ipaddress.IPv4Address(ip.ip) for adapter in adapters for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: address == HOTSPOT_ADDRESS)


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""
