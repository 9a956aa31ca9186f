"""Trials of the Wi-Fi code against the real NetworkManager, with simulated radios for a phone and an inn.

Each of those two lives in a network namespace, so that it can reach the box only over the air.
"""

import html
import re
import sys
from pathlib import Path

from tools.boot.guest import DATA, ask, fetch, run, wait_for

_INN, _INN_PASSWORD = "Zoë's Inn: 1", "ale and pie"
_GET = "import sys, urllib.request; print(urllib.request.urlopen(sys.argv[1], timeout=60).status)"
# Asks over multicast DNS for the address of tavern.local. It is the last four bytes of the answer.
_LOOK_UP = r"""
import socket
channel = socket.socket(type=socket.SOCK_DGRAM)
channel.settimeout(20)
channel.sendto(b"\0\1\0\0\0\1" + bytes(6) + b"\6tavern\5local\0\0\1\0\1", ("224.0.0.251", 5353))
print(socket.inet_ntoa(channel.recv(512)[-4:]))
"""


def set_up() -> None:
    for place, radio in (("phone", 1), ("inn", 2)):
        run("ip", "netns", "add", place)
        run("iw", "phy", f"phy{radio}", "set", "netns", "name", place)
    _start_radio("inn", "wlan2", _INN, _INN_PASSWORD, "mode=2\nfrequency=2437")
    _at("inn", "ip", "address", "add", "192.168.7.1/24", "dev", "wlan2")
    _at(
        "inn",
        "dnsmasq",
        "--port=0",
        "--dhcp-range=192.168.7.50,192.168.7.50",
        "--leasefile-ro",
        "--pid-file=",
    )


def hotspot_takes_a_phone() -> str:
    wait_for("the hotspot", lambda: "On its own hotspot" in _page())
    _start_radio("phone", "wlan1", "Tavern", (DATA / "hotspot.key").read_text().strip())
    _at("phone", "udhcpc", "--interface=wlan1", "--quit", "--now", "--retries=20")
    assert _at("phone", sys.executable, "-c", _GET, "http://10.42.0.1/") == "200"
    assert _at("phone", sys.executable, "-c", _LOOK_UP) == "10.42.0.1"
    return "with no known Wi-Fi it opens its hotspot, where a phone finds tavern.local and gets the board"


def wrong_password_goes_back() -> str:
    assert _INN in _page(), "the inn is not among the networks nearby"
    ask("/wifi/join", {"name": _INN, "password": "not the password"})
    page = wait_for("the join to fail", lambda: "The box is moving" not in (page := _page()) and page, 150)
    assert "the password is wrong" in str(page) and "On its own hotspot" in str(page), page
    return "after a wrong password it says so, and goes back to its hotspot"


def joins_the_inn() -> str:
    ask("/wifi/join", {"name": _INN, "password": _INN_PASSWORD})
    _reach_it_from_the_inn()
    wait_for("the Wi-Fi to be kept", lambda: _kept_profile())
    run("nmcli", "connection", "modify", "uuid", _kept_profile(), "connection.id", "preconfigured")
    run("sync")  # as Imager would have left it
    return "it joins a Wi-Fi, and keeps it once a visitor gets through"


def rejoins_the_inn() -> str:
    _reach_it_from_the_inn()
    return 'after a boot it rejoins that Wi-Fi, and names it rightly though its profile is "preconfigured"'


def _reach_it_from_the_inn() -> None:
    wait_for("the inn's Wi-Fi", lambda: f"On <bdi>{_INN}</bdi>" in _page())
    assert _at("inn", sys.executable, "-c", _GET, "http://192.168.7.50/") == "200"


def _kept_profile() -> str:
    rows = run("nmcli", "-g", "UUID,TYPE,AUTOCONNECT", "connection", "show")
    return "".join(re.findall(r"(.+):802-11-wireless:yes", rows))


def _page() -> str:
    return html.unescape(fetch("/wifi"))


def _start_radio(place: str, interface: str, name: str, password: str, more: str = "") -> None:
    settings = Path(f"/run/{place}.conf")
    wpa2 = f'proto=RSN\nkey_mgmt=WPA-PSK\npairwise=CCMP\npsk="{password}"'
    settings.write_text(f"network={{\nssid={name.encode().hex()}\n{wpa2}\n{more}\n}}\n")
    _at(place, "wpa_supplicant", "-B", "-i", interface, "-c", str(settings))


def _at(place: str, *command: str) -> str:
    return run("ip", "netns", "exec", place, *command)
