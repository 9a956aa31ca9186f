"""The demo tells the truth: its dice change only when shaken, and a photo that is given is what is judged."""

import re

from playwright.sync_api import expect

from tests.live import photo_of
from tests.web.looks import assert_first_screen, assert_for_everyone
from tests.web.seated import PHONE

PHOTO = {"name": "dice.jpg", "mimeType": "image/jpeg", "buffer": photo_of((6, 1))}


def press(page, *buttons):
    for button in buttons:
        page.click(f"[data-button='{button}']")


def verdict_after(live, seq):
    return live.until(lambda now: now.view["seq"] > seq and now.view["verdict"]).view["verdict"]


def test_after_a_challenge_the_dice_that_are_peeked_at_are_the_dice_that_are_judged(live, phone):
    live.start(players=["Ada", "Bram", "Cora"])
    live.parts.demo_camera.shake((4, 2))
    page = phone(live)
    press(page, "6", "6", "dishonesty")
    expect(page.locator("#screen-big")).to_contain_text("LIAR")
    expect(page.locator("#demo-words")).to_contain_text("The cup is down again")
    page.click("#peek")
    expect(page.locator("#demo-words")).to_have_text("You have 4 and 2.")
    press(page, "4", "2", "dishonesty")
    expect(page.locator("#screen-big")).to_contain_text("HONEST")
    assert_for_everyone(page)


def test_with_two_pages_open_a_photo_is_what_is_judged(live, phone):
    live.start(players=["Ada", "Bram", "Cora"])
    live.parts.demo_camera.shake((4, 2))
    page, other = phone(live), phone(live, "scorekeeper")
    page.set_input_files("#own-photo", PHOTO)
    expect(page.locator("#demo-words")).to_contain_text("under the cup, until")
    seq = live.view["seq"]
    press(page, "5", "3", "dishonesty")
    assert verdict_after(live, seq)["dice"] == [6, 1]

    expect(other.locator("#demo-words")).to_contain_text("The cup is down again")
    live.parts.demo_camera.shake((4, 2))
    page.uncheck("#lifts-itself")
    lifts = []  # the other page's, which is kept waiting until the photo has been reached for
    other.route("**/api/demo/lift", lambda route: lifts.append(route))
    live.do("call", said="53")
    with other.expect_request("**/api/demo/lift"):
        seq = live.do("challenge")["seq"]
    with page.expect_response("**/hold"), page.expect_file_chooser() as chooser:
        page.locator("[data-upload='/api/photo']").click()
    lifts[0].continue_()
    expect(other.locator("#demo-words")).to_contain_text("stays down")
    chooser.value.set_files(PHOTO)
    assert verdict_after(live, seq)["dice"] == [6, 1]


def test_a_photo_that_is_given_before_the_game_goes_under_the_cup_when_it_starts(live, phone):
    page = phone(live)
    with page.expect_response(lambda box: box.url.endswith("/box") and box.json()["scene"]["dice_showing"]):
        page.set_input_files("#own-photo", PHOTO)
    live.start()
    expect(page.locator("#lift")).to_have_text("Lift the cup")
    live.do("call", said="53")
    assert verdict_after(live, live.do("challenge")["seq"])["dice"] == [6, 1]


def test_dice_that_were_left_lying_open_are_covered_before_a_call_and_those_just_lifted_are_not(live):
    live.start()
    live.parts.demo_camera.lift()
    assert live.post("/api/demo/cover", {"only_if_old": True}).json["scene"]["lifted"]
    live.parts.demo_camera.changed_at -= 5
    assert not live.post("/api/demo/cover", {"only_if_old": True}).json["scene"]["lifted"]


def test_the_cup_may_go_up_first_on_a_wobbling_table(live, phone):
    live.start(players=["Ada", "Bram"])
    live.parts.demo_camera.shake((4, 2))
    page = phone(live)
    page.check("#wobble")
    expect(page.locator("#demo-table")).to_have_attribute("src", re.compile(r"\d-\d"))
    page.click("#lift")
    press(page, "dishonesty")
    live.until(lambda now: (now.status["lifted"] or {}).get("held"))
    page.click("#scoop")
    expect(page.locator("#demo-words")).to_have_text("The table is bare.")
    press(page, "4", "2", "1")  # forty-two, by the first seat
    expect(page.locator("#screen-big")).to_contain_text("HONEST")


def test_it_takes_its_picture_from_a_webcam(live, phone):
    live.start()
    page = phone(live, name="localhost")
    page.click("#webcam")
    expect(page.locator("#demo-words")).to_contain_text("webcam")
    page.click("#lift")
    expect(page.locator("#demo-table")).to_have_js_property("naturalWidth", 1280)


def test_a_photo_that_is_given_after_the_drawn_dice_were_seen_replaces_them(live):
    live.start(players=["Ada", "Bram"])
    live.parts.demo_camera.shake((4, 2))
    live.press("dishonesty")
    live.post("/api/demo/lift").accepted()
    live.until(lambda now: (now.status["lifted"] or {}).get("held"))
    assert live.post("/api/demo/hide", PHOTO["buffer"]).status == 200
    assert live.post("/api/demo/peek").json["dice"] == []
    live.do("challenge", caller="Ada", said="53")
    assert live.view["verdict"]["dice"] == [6, 1]


def test_coins_are_tipped_out_and_the_dice_stay_as_they_were(live):
    drawn = live.parts.demo_camera
    dice, covered = drawn.peek(), drawn.picture()
    assert live.post("/api/demo/coins", {"count": 151}).status == 400
    assert live.post("/api/demo/coins", {"count": 12}).json["scene"]["lifted"]
    assert (drawn.picture() != covered).any()
    live.post("/api/demo/cover", {}).accepted()
    assert (drawn.peek(), (drawn.picture() == covered).all()) == (dice, True)


def test_on_a_wide_screen_the_board_stays_in_view_beside_the_last_of_the_demos_buttons(live, phone):
    live.start()
    page = phone(live, size=(1280, 800))
    button = page.get_by_role("button", name="Speak a call")
    button.scroll_into_view_if_needed()
    expect(button).to_be_in_viewport()
    expect(page.locator(".frame")).to_be_in_viewport(ratio=0.99)


def test_a_sheet_that_is_opened_from_a_scrolled_page_comes_into_view(live, phone):
    live.start()
    page = phone(live, size=PHONE)
    page.evaluate("scrollTo(0, 400)")
    assert page.evaluate("scrollY") == 400
    page.locator(".frame [data-sheet='more']").press("Enter")
    expect(page.locator("#more")).to_be_visible()
    assert_first_screen(page)


def test_each_seat_has_a_cup_to_tap_and_the_wrong_one_is_asked_about(live, phone):
    live.start(players=["Ada", "Bram", "Cora", "Dov", "Eve", "Finn"])
    page = phone(live, size=(1280, 900))
    page.uncheck("#tray")
    page.uncheck("#lifts-itself")
    page.get_by_role("button", name="Ada's cup").click()
    dice = live.post("/api/demo/peek", {"player": "Ada"}).json["dice"]
    expect(page.locator("#demo-words")).to_have_text(f"Ada has {dice[0]} and {dice[1]}.")
    live.do("call", said="21")
    with page.expect_response(lambda box: box.url.endswith("/box") and box.json()["scene"]["awaited"]):
        seq = live.do("challenge")["seq"]
    page.get_by_role("button", name="Bram's cup").click()
    live.until(lambda now: "Bram" in now.status["prompt"]["detail"] + now.status["prompt"]["big"])
    assert live.view["verdict"] is None
    page.get_by_role("button", name="Ada's cup").click()
    assert verdict_after(live, seq)["dice"] == sorted(dice, reverse=True)
    assert_for_everyone(page)
