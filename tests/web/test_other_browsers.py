"""A guest's round in the engines of Firefox and Safari."""

import pytest

from tests.web.drivers import firefox, webkit


@pytest.mark.browser
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_guest_sits_down_calls_and_catches_a_liar(live, engine, tmp_path):
    live.phone("host")
    live.start(players=["Ada", "Bram"])
    with engine(tmp_path) as guest:
        guest.open(f"http://127.0.0.1:{live.port}/enter/{live.secret_for('player')}")
        guest.tap("[data-body*='Ada']")
        guest.tap("#bar [data-sheet=calls]")
        guest.tap("#calls[open] #call-53")
        live.until(lambda now: now.view["to_beat"] == "53")

        live.parts.demo_camera.shake((4, 2))
        live.do("call", said="54")
        guest.find(f"#live[data-seq='{live.view['seq']}']")
        guest.tap("#challenge")
        live.until(lambda now: now.view["phase"] == "revealing")
        live.parts.demo_camera.lift()
        assert "Bram called 54 and had 42" in guest.text("#verdict")
        assert guest.text("#turn") == "Ada takes the pot"
