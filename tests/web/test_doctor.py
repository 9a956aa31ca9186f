import threading

from tests.hardware.conftest import eventually
from tests.web.looks import assert_for_everyone


def test_the_report_covers_every_part_and_mends_each_fault(live):
    live.parts.box.set_button("2", True)
    checks = {check["name"]: check for check in live.get("/api/doctor").json["checks"]}
    parts = {
        "Camera",
        "Dice reader",
        "Buttons",
        "Buzzer",
        "Lamps",
        "Display",
        "Speaker",
        "Disk",
        "Power",
        "Network",
    }
    assert parts <= set(checks)
    assert checks["Buttons"]["ok"] is False
    assert all(check["mend"] for check in checks.values() if check["ok"] is False)


def test_an_output_that_the_box_lacks_cannot_be_tried(live):
    answer = live.post("/api/doctor/try", {"output": "display"})
    assert (answer.status, answer.json) == (
        409,
        {"error": "The outputs that can be tried are: buzzer, truth, lie."},
    )


def test_the_host_tries_a_button_and_a_lamp_without_disturbing_the_game(live, phone):
    from playwright.sync_api import expect

    live.start()
    before = live.do("call", said="53")["seq"]
    page = phone(live, path="/host")
    page.get_by_role("link", name="Check every part").click()
    page.get_by_role("button", name="Test the buttons").click()
    expect(page.locator("[data-button=dishonesty]")).to_have_text("0")
    live.parts.box.press("dishonesty")
    expect(page.locator("[data-button=dishonesty]")).to_have_text("1")
    assert live.view["seq"] == before
    page.get_by_role("button", name="Try truth").click()
    eventually(lambda: live.parts.box.outputs()["lamps"]["truth"])
    assert_for_everyone(page)


def test_only_an_installed_box_switches_off(live, monkeypatch):
    switched_off = threading.Event()
    monkeypatch.setattr("hardware.system.power_off", switched_off.set)
    monkeypatch.setattr("hardware.system.is_installed_service", lambda: False)
    monkeypatch.setattr("companion.appliance.GOODBYE_SECONDS", 0)
    assert live.post("/host/shut-down").status == 409
    assert not switched_off.is_set()
    monkeypatch.setattr("hardware.system.is_installed_service", lambda: True)
    assert live.post("/host/shut-down").status == 200
    assert switched_off.wait(10)
