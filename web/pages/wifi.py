"""Finding the box: the host's Wi-Fi page, and the table card with its QR codes."""

import ipaddress
from collections.abc import Callable
from urllib.parse import urlsplit

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field
from segno.helpers import make_wifi_data

from companion.games.core.errors import Refused
from companion.games.messages import Message
from hardware.wifi.network import Network
from web.filters import qr
from web.guard import allow, body
from web.parts import Address

blueprint = Blueprint("wifi", __name__)


class WifiLogin(Message):
    """A Wi-Fi's name and password, as the host typed them."""

    name: str = Field(min_length=1, max_length=100)
    password: str = Field(default="", max_length=100)


@blueprint.before_app_request  # type: ignore[type-var]  # create_app supplies the network
def note_a_visitor(network: Network) -> None:
    """Any request from another machine proves that this Wi-Fi lets phones through."""
    if not ipaddress.ip_address(request.remote_addr or "127.0.0.1").is_loopback:
        network.reached()


@blueprint.get("/wifi")
@allow("host")
def page(network: Network, address: Address) -> str:
    return render_template("wifi.html", network=network, address=address())


@blueprint.post("/wifi/join")
@allow("host")
def join(network: Network) -> ResponseReturnValue:
    wifi = body(WifiLogin)
    return _change(lambda: network.join(wifi.name, wifi.password))


@blueprint.post("/wifi/hotspot")
@allow("host")
def use_hotspot(network: Network) -> ResponseReturnValue:
    return _change(network.use_hotspot)


@blueprint.get("/card")
@allow("host")
def card(network: Network, address: Address) -> str:
    port = urlsplit(address()).port
    return render_template(
        "card.html", network=network, address=address(), port=f":{port}" if port else "", joining=_joining
    )


@blueprint.post("/card/code")
@allow("host")
def card_code(network: Network) -> ResponseReturnValue:
    """The box cannot read a venue's password back, so the host types it for the card. It is not kept."""
    wifi = body(WifiLogin)
    name, password = network.name_meant(wifi.name), wifi.password.strip()
    return {"svg": qr(_joining(name, password), "Joins the Wi-Fi"), "name": name, "password": password}


def _joining(name: str, password: str) -> str:
    """The text of a QR code that puts a phone on a Wi-Fi."""
    return make_wifi_data(name, password or None, "WPA" if password else "nopass")


def _change(ask: Callable[[], None]) -> ResponseReturnValue:
    try:
        ask()
    except ValueError as error:
        raise Refused(str(error)) from None
    return {}
