import threading

import pytest

from companion.config import NetworkConfig
from hardware.wifi.network import SEARCH_SECONDS, TRIAL_SECONDS, Network, WifiError, own_hotspot
from tests.hardware.conftest import eventually

HOME = {"connection.id": "preconfigured", "wifi.ssid": "Home", "wifi-sec.psk": "sweet home"}


@pytest.fixture
def network(air, tmp_path, reports):
    return Network(NetworkConfig(enabled=True), tmp_path, reports.__setitem__)


@pytest.fixture
def on_hotspot(network):
    network.use_hotspot()
    network.tend(0)
    return network


@pytest.fixture
def at_home(network, air):
    air.change(profiles={"1": HOME}, active="1", in_range={"Home": "sweet home", **air["in_range"]})
    network.tend(0)
    return network


def test_it_touches_nothing_unless_enabled(air, tmp_path, reports):
    network = Network(NetworkConfig(), tmp_path, reports.__setitem__)
    before = set(threading.enumerate())
    network.start()
    assert set(threading.enumerate()) <= before
    with pytest.raises(WifiError, match="does not manage its Wi-Fi"):
        network.join("The Inn", "ale and pie")


def test_a_known_wifi_is_left_alone(at_home, air):
    at_home.tend(1000)
    assert (at_home.wifi_name, at_home.hotspot(), air.names()) == ("Home", None, ["Home"])


def test_with_no_known_wifi_it_waits_and_then_opens_its_hotspot(network, air):
    network.tend(0)
    network.tend(SEARCH_SECONDS - 1)
    assert air.active() is None
    network.tend(SEARCH_SECONDS)
    expected = {"wifi.ssid": "Tavern", "wifi.mode": "ap", "wifi-sec.psk": network.hotspot().password}
    assert expected.items() <= air.active().items()
    assert network.nearby == ["The Inn"]


def test_a_wifi_that_goes_away_gives_way_to_the_hotspot(at_home, air):
    air.change(active=None)
    at_home.tend(100)
    at_home.tend(100 + SEARCH_SECONDS)
    assert air.active()["wifi.mode"] == "ap"


def test_on_a_cable_the_hotspot_stays_shut_until_the_cable_is_pulled(network, air):
    air.change(cable="connected")
    for now in (0, 1000):
        network.tend(now)
    assert (network.wired, air.active()) == (True, None)
    air.change(cable="unavailable")
    for now in (1001, 1001 + SEARCH_SECONDS):
        network.tend(now)
    assert air.active()["wifi.mode"] == "ap"


@pytest.mark.parametrize(
    ("real", "typed"),
    [
        (("Zoë's", "ale and pie"), ("Zoë’s ", "ale and pie ")),
        (("Inn ", " ale and pie "), ("Inn", " ale and pie ")),
    ],
)
def test_a_stray_space_is_dropped_and_one_that_is_meant_is_kept(network, air, real, typed):
    air.change(in_range=dict([real]))
    network.use_hotspot()
    network.tend(0)
    network.join(*typed)
    network.tend(1)
    assert (network.wifi_name, network.last_failure, air.names()) == (
        real[0],
        None,
        sorted([real[0], "Tavern"]),
    )


def test_a_wifi_that_is_being_joined_gets_longer(network, air):
    air.change(idle_state="70 (connecting (getting IP configuration))")
    network.tend(0)
    network.tend(SEARCH_SECONDS + 1)
    assert air.active() is None


def test_each_box_keeps_a_private_password_of_its_own(tmp_path_factory):
    one, other = tmp_path_factory.mktemp("one"), tmp_path_factory.mktemp("other")
    config = NetworkConfig()
    assert own_hotspot(config, one) == own_hotspot(config, one) != own_hotspot(config, other)
    assert (one / "hotspot.key").stat().st_mode & 0o777 == 0o600
    (one / "hotspot.key").write_bytes(b"")
    assert len(own_hotspot(config, one).password) == 10


@pytest.mark.parametrize(("name", "password"), [("The Inn", "ale and pie"), ("--ask: Zoë's $(inn)\\", "")])
def test_a_new_wifi_is_kept_once_a_phone_gets_through(on_hotspot, air, name, password):
    air.change(in_range={name: password})
    on_hotspot.reached()  # the phone that asks is still on the hotspot, and proves nothing
    on_hotspot.join(name, password)
    on_hotspot.tend(1)
    assert (on_hotspot.wifi_name, air.active()["connection.autoconnect"]) == (name, "no")
    on_hotspot.reached()
    on_hotspot.tend(2 * TRIAL_SECONDS)
    assert (on_hotspot.wifi_name, air.active()["connection.autoconnect"]) == (name, "yes")


def test_a_wifi_on_which_no_phone_gets_through_is_given_up(on_hotspot, air):
    on_hotspot.join("The Inn", "ale and pie")
    on_hotspot.tend(1)
    on_hotspot.tend(1 + TRIAL_SECONDS)
    assert (air.active()["wifi.mode"], air.names()) == ("ap", ["Tavern"])
    assert "No phone reached the box on The Inn" in on_hotspot.last_failure


@pytest.mark.parametrize(
    ("name", "cause"), [("The Inn", "the password is wrong"), ("Nowhere", "check its name")]
)
def test_a_failed_join_falls_back_to_the_hotspot(on_hotspot, air, name, cause):
    on_hotspot.join(name, "wrong password")
    on_hotspot.tend(1)
    assert (air.active()["wifi.mode"], air.names()) == ("ap", ["Tavern"])
    assert cause in on_hotspot.last_failure


def test_a_failed_join_goes_back_to_the_wifi_that_the_host_is_on(at_home, air):
    at_home.join("Home", "a typing slip")
    at_home.tend(1)
    assert air["profiles"] == {"1": HOME}
    assert at_home.wifi_name == "Home"


@pytest.mark.parametrize(
    ("name", "password"),
    [("", ""), ("é" * 17, ""), ("a\nb", ""), ("\ud800", ""), ("Inn", "short"), ("Inn", "x" * 64)],
)
def test_an_impossible_name_or_password_is_refused_at_once(network, name, password):
    with pytest.raises(WifiError, match="A Wi-Fi's"):
        network.join(name, password)
    assert not network.busy


def test_one_change_at_a_time(network):
    network.use_hotspot()
    with pytest.raises(WifiError, match="still changing"):
        network.join("The Inn", "ale and pie")


def test_a_radio_that_is_off_is_reported_until_it_is_on(network, air, reports):
    air.change(idle_state="20 (unavailable)")
    network.start()
    assert "country" in eventually(lambda: reports.get("network"))
    network.close()
    air.change(idle_state="30 (disconnected)")
    network.tend(0)
    assert reports == {"network": None}


def test_a_missing_adapter_is_named(air, tmp_path, reports):
    Network(NetworkConfig(enabled=True, interface="wlan7"), tmp_path, reports.__setitem__).tend(0)
    assert reports == {"network": "This box has no Wi-Fi adapter named wlan7."}
