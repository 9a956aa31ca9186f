"""A first evening with no box: scanning in, the line-up, and the big screen as the buttons."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from companion.table.line_up import LineUp
from hardware import cameras
from hardware.absence import only_real_faults
from tests.live import live_table, photo_of
from tests.web.looks import assert_big_screen, assert_first_screen, assert_for_everyone
from tests.web.seated import PHONE, seat


def scanned(page):
    """The path in the QR code that the page shows."""
    code = page.locator(".qr:visible")
    page.wait_for_function(
        "(code) => code.complete !== false && code.naturalWidth !== 0", arg=code.element_handle()
    )
    picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    link = cv2.QRCodeDetector().detectAndDecode(cv2.resize(picture, None, fx=3, fy=3))[0]
    assert link.startswith("http://127.0.0.1:")
    return "/" + "/".join(link.split("/")[3:])


def test_guests_scan_in_the_host_arranges_them_and_a_latecomer_is_let_in_with_a_tap(plain, phone):
    host = seat(phone, plain, "Ada", "host")
    tv = phone(plain, "scorekeeper", "/tv", (1280, 720))
    bram = phone(plain, "watcher", scanned(tv), PHONE)
    bram.get_by_label("Your name").fill("Bram")
    bram.keyboard.press("Enter")
    expect(bram.locator("#line-up .name")).to_have_text(["Ada", "Bram"])
    host.get_by_label("Someone with no phone").fill("Cora")
    host.keyboard.press("Enter")
    expect(tv.locator("#line-up .name")).to_have_text(["Ada", "Bram", "Cora"])
    expect(host.locator("#line-up small")).to_have_count(1)
    assert scanned(host).startswith("/enter/")

    host.get_by_role("button", name="Move Cora").drag_to(host.get_by_role("heading", name="Who plays"))
    expect(host.locator("#line-up .name")).to_have_text(["Cora", "Ada", "Bram"])
    host.get_by_role("button", name="Move Bram").press("ArrowUp")
    expect(host.locator("#line-up .name")).to_have_text(["Cora", "Bram", "Ada"])
    assert_for_everyone(host)
    host.get_by_role("button", name="Start Dishonest Dice").click()
    expect(bram.locator("#players .name")).to_have_text(["Cora", "Bram", "Ada"])

    dov = phone(plain, "watcher", "/join", PHONE)
    dov.get_by_label("Your name").fill("Dov")
    dov.keyboard.press("Enter")
    expect(dov.locator("#joining")).to_contain_text("The host has been asked")
    expect(dov.locator("#joining")).not_to_contain_text("box")
    host.get_by_role("button", name="Dov asks to be let in").click()
    assert_first_screen(host)
    host.get_by_role("button", name="Yes").click()
    expect(dov.locator("#players .me")).to_contain_text("in next round")

    tv.keyboard.type("55")
    expect(bram.locator("#to-beat")).to_have_text("55")
    assert_big_screen(tv)
    tv.get_by_role("button", name="Dishonesty").click()
    expect(bram.locator("#bar .main")).to_have_text("Photo")
    assert_first_screen(bram)
    bram.set_input_files(
        "#photo input", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo_of((6, 1))}
    )
    expect(tv.locator("#verdict")).to_contain_text("Cora is out")


def test_only_a_screen_that_is_in_shows_a_code_that_admits(plain, phone):
    assert scanned(phone(plain, "watcher", "/tv", (1280, 720))) == "/"
    plain.table.lock(True)
    assert scanned(phone(plain, "host", "/tv", (1280, 720))) == "/"


def test_what_is_to_be_typed_is_set_as_code_and_stays_text(plain, phone):
    plain.table.report("camera", "Run `<b>this</b>` again.")
    page = phone(plain)
    expect(page.locator("#faults code")).to_have_text("<b>this</b>")
    page.goto("/host")
    expect(page.locator("#listening-summary code").first).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("`")


def test_the_line_up_follows_the_last_game_and_lasts_through_a_restart(bench):
    def names():
        return " ".join(LineUp(bench.store, bench.table.snapshot.state, bench["started"]).names)

    table = bench.start().table
    table.line_up("Eve", 0)
    table.line_up("eve")
    table.stand_down("Bram")
    bench.do("leave", player="Dov").do("join", player="Gil").restart()
    assert names() == "Eve Ada Cora Gil"
    bench.do("end").start(players="Cora Eve")
    assert names() == "Cora Eve"


def test_holding_their_number_on_the_box_starts_a_game_for_those_in_the_lobby(bench):
    for name in ("Ada", "Bram"):
        bench.table.line_up(name)
    bench.press(" ".join(bench.table.entrance.code_of(bench.table.ask_in("a", "Cora"))))
    assert bench.press("3", seconds=1.2).table.snapshot.names == ("Ada", "Bram", "Cora")


def test_serve_with_no_hardware_warns_of_nothing(tmp_path, caplog):
    with live_table(tmp_path, camera=cameras.choose("auto"), demo=False) as live:
        live.start()
        live.do("challenge", caller="Ada", said="53")
        live.until(lambda now: now.status["reveal"]["trouble"])
        status = live.get("/api/status").json
    assert (status["faults"], status["buttons"], caplog.messages) == ({}, [], [])


@pytest.mark.parametrize(("model", "named"), [("Raspberry Pi 4", 4), (None, 1)])
def test_a_missing_part_is_named_only_on_a_pi_and_a_broken_one_anywhere(monkeypatch, model, named):
    monkeypatch.setattr("hardware.system.pi_model", lambda: model)
    faults = []
    report = only_real_faults(lambda _, fault: faults.append(fault))
    for part, fault in [
        ("pins", "No."),
        ("display", "No."),
        ("camera", cameras.NONE_FOUND),
        ("camera", "Stuck."),
    ]:
        report(part, fault)
    assert (len(list(filter(None, faults))), faults[-1]) == (named, "Stuck.")
