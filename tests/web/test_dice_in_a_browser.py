"""Dishonest Dice from the mock pins, through the real reader, to a real browser."""

import pytest
from playwright.sync_api import expect

from companion.access.phones import SCRIPT
from companion.games.core.errors import Refused
from companion.table.sensors import Observation
from tests.live import photo_of
from tests.web.looks import assert_for_everyone


def test_a_round_from_the_pins_to_the_phone_without_a_reload(live, phone):
    page, watcher = phone(live, "player"), phone(live, "watcher")
    watcher.evaluate("window.neverReloaded = true")
    live.press("2", seconds=1.2)
    expect(watcher.locator("#pot")).to_have_text("10")
    live.parts.demo_camera.shake((4, 2))
    live.press("5", "3")
    expect(watcher.locator("#to-beat")).to_have_text("53")
    expect(watcher.locator("#ladder li").first).to_have_text("54")
    live.press("dishonesty")
    live.parts.demo_camera.lift()

    expect(page.locator("#verdict")).to_contain_text(
        "Seat 1 called 53 and had 42. Seat 1 is out. Read by the camera."
    )
    expect(page.locator("#evidence")).not_to_have_js_property("naturalWidth", 0)
    expect(watcher.locator("#players li").first).to_contain_text("out: caught lying")
    expect(watcher.locator("#players .nets")).to_have_text(["−5 gold", "+5 gold"])
    assert (
        watcher.evaluate("window.neverReloaded"),
        watcher.locator("#evidence, [data-command]").count(),
    ) == (True, 0)
    assert_for_everyone(page)

    page.get_by_role("group", name="taken for a 4").get_by_role("button", name="5").click()
    expect(page.locator("#verdict")).to_contain_text("had 52")
    page.get_by_role("group", name="taken for a 2").get_by_role("button", name="3").click()
    expect(watcher.locator("#turn")).to_have_text("Seat 1 takes the pot")


def test_a_newcomer_plays_the_demo_on_screen_and_then_with_a_photo(live, phone):
    page = phone(live)
    page.locator("[data-button='4']").click(delay=1400)
    expect(page.locator("#pot")).to_have_text("20")
    for turn, photo in enumerate((None, None, photo_of((6, 1)))):
        if photo:
            page.set_input_files(
                "#own-photo", {"name": "dice.jpg", "mimeType": "image/jpeg", "buffer": photo}
            )
        page.wait_for_timeout(1300 * bool(turn))  # the box ignores digits for a moment after a verdict
        for button in ("6", "1", "dishonesty"):
            page.click(f"[data-button='{button}']")
        expect(page.locator("#players .out")).to_have_count(turn + 1)
        assert live.view["verdict"]["dice"] == sorted(
            (6, 1) if photo else live.parts.demo_camera.peek(), reverse=True
        )
        expect(page.locator("#screen-big")).to_contain_text(
            "HONEST" if live.view["verdict"]["honest"] else "LIAR"
        )


def test_the_demo_takes_its_picture_from_a_webcam(live, phone):
    live.start()
    page = phone(live, name="localhost")
    page.click("#webcam")
    expect(page.locator("#stage-words")).to_contain_text("webcam")
    page.click("#lift")
    expect(page.locator("#stage")).to_have_js_property("naturalWidth", 1280)


def test_a_phone_does_all_that_the_buttons_do(phone, blind):
    page = phone(blind)
    page.fill("#line-up", "Ada\nBram\n\nCora\nDov\nEve ")
    page.get_by_text("House rules").first.click()
    page.get_by_label("A call is honest").select_option(label="the call or better")
    page.get_by_role("button", name="Start Dishonest Dice").click()
    page.click("#call-43")
    page.get_by_label("Show the odds").check()
    expect(page.locator(".odds")).to_be_visible()
    expect(page.locator(".odds")).to_contain_text("24 of the 36")
    page.dblclick("#fold")
    expect(page.locator("#turn")).to_have_text("Cora's turn")

    page.get_by_text("Catch the box up").click()
    page.get_by_label("Who called").select_option("Dov")
    page.check("[name='said#First'][value='1']")
    page.check("[name='said#Second'][value='6']")
    assert_for_everyone(page)
    page.get_by_role("button", name="Record the call").click()
    expect(page.locator("#to-beat")).to_have_text("16")
    page.click("#miscall")
    expect(page.locator("#undo")).to_contain_text("Dov said the lower die first")
    page.click("#undo")
    expect(page.locator("#news")).to_contain_text("Taken back by phone 1")

    page.click("#challenge")
    page.get_by_role("button", name="Judge these").click()
    expect(page.locator("#toast")).to_have_text("Pick one from each row.")
    page.check("[name='dice#First'][value='2']")
    page.check("[name='dice#Second'][value='2']")
    page.get_by_role("button", name="Judge these").click()
    expect(page.locator("#stamp")).to_have_text("Honest")
    assert [player["name"] for player in blind.view["players"] if player["in"]] == ["Ada", "Cora", "Dov"]


def test_a_phone_photographs_the_dice_or_accepts_the_guess(phone, blind):
    blind.start()
    blind.do("challenge", caller="Ada", said="61")
    page = phone(blind)
    page.set_input_files(
        "[data-upload]", {"name": "dice.jpg", "mimeType": "image/jpeg", "buffer": photo_of((6, 1))}
    )
    expect(page.locator("#verdict")).to_contain_text("Read from a photo by phone 1")
    blind.do("challenge", caller="Cora", said="61")
    with pytest.raises(Refused, match="Glare"):
        blind.table.offer_photo(
            blind.table.snapshot.look.number, Observation((5, 2), False, "Glare."), SCRIPT
        )
    page.get_by_role("button", name="Yes, it is 5 and 2").click()
    expect(page.locator("#verdict")).to_contain_text("Cora is out. The camera's guess, accepted on phone 1")
