import re

import cv2
import numpy as np
import pytest

from companion.config import Config, NetworkConfig
from tests.hardware.conftest import air, programs  # noqa: F401 (fixtures)
from tests.live import live_table
from tests.web.looks import assert_for_everyone


@pytest.fixture
def box(air, tmp_path, monkeypatch):  # noqa: F811
    """A table on its hotspot, with the stand-in as the only nmcli. The test tends the network itself."""
    monkeypatch.setattr("hardware.wifi.network.Network.start", lambda self: None)
    with live_table(
        tmp_path / "data", camera=None, config=Config(network=NetworkConfig(enabled=True))
    ) as live:
        assert live.post("/wifi/hotspot").status == 200
        live.parts.network.tend(0)
        yield live


def scanned(locator):
    picture = cv2.imdecode(np.frombuffer(locator.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    return cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]


def test_a_wrong_password_comes_back_to_the_hotspot_with_the_reason(phone, box):
    from playwright.sync_api import expect

    page = phone(box, path="/wifi")
    page.get_by_label("Its name").fill("The Inn")
    page.get_by_label("Its password").fill("not the one")
    page.get_by_role("button", name="Join").click()
    expect(page.locator("#moving")).to_be_visible()
    box.parts.network.tend(1)
    page.get_by_role("link", name="Look again").click()
    expect(page.locator("#now")).to_contain_text("could not join The Inn: the password is wrong")
    expect(page.locator("#now")).to_contain_text("On its own hotspot")
    assert_for_everyone(page)


def test_a_new_wifi_is_kept_when_a_phone_calls_but_not_when_the_box_calls_itself(box, air):  # noqa: F811
    box.post("/wifi/join", {"name": "The Inn", "password": "ale and pie"})
    box.parts.network.tend(1)
    for address, kept in (("127.0.0.1", "no"), ("192.0.2.7", "yes")):
        box.app.test_client().get("/api/state", environ_base={"REMOTE_ADDR": address})
        box.parts.network.tend(2)
        assert air.active()["connection.autoconnect"] == kept


@pytest.mark.parametrize("path", ["/wifi", "/card"])
def test_a_phone_may_not_correct_a_wifis_name_or_password(box, air, path):  # noqa: F811
    air.change(cable="connected")
    box.parts.network.tend(1)
    fields = re.findall(r'<input name="(?:name|password)"[^>]*>', box.get(path).text)
    assert ['autocorrect="off"' in field for field in fields] == [True, True]


def test_a_table_that_is_not_installed_leaves_the_wifi_alone(live):
    assert "looks after its own Wi-Fi" in live.get("/wifi").text
    assert live.post("/wifi/join", {"name": "The Inn", "password": "ale and pie"}).status == 409
    assert live.post("/wifi/hotspot").status == 409


def test_the_hotspots_card_scans(phone, box):
    page = phone(box, path="/card", device_scale_factor=2)
    password = box.parts.network.hotspot().password
    assert scanned(page.locator("#hotspot .wifi .qr")) == f"WIFI:T:WPA;S:Tavern;P:{password};;"
    assert scanned(page.locator("#hotspot .board .qr")) == f"http://10.42.0.1:{box.port}"
    assert_for_everyone(page)


def test_a_venues_card_takes_any_name_as_text(phone, live):
    page = phone(live, path="/card", device_scale_factor=2)
    page.get_by_label("Its name").fill("<b>Inn; ")
    page.get_by_label("Its password").fill("ale and pie ")
    page.get_by_role("button", name="Add it").click()
    assert scanned(page.locator("#venue .wifi .qr")) == r"WIFI:T:WPA;S:<b>Inn\;;P:ale and pie;;"
    assert page.locator("#venue .wifi bdi").inner_text() == "<b>Inn;"
    assert scanned(page.locator("#venue .board .qr")) == live.parts.address()
