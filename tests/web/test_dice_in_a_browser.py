"""Dishonest Dice on several phones at once, from the mock pins and through the real reader."""

import pytest
from playwright.sync_api import expect

from companion.access.phones import SCRIPT
from companion.arbiter.inputs import Reading
from companion.games.core.errors import Refused
from companion.sensors import Observation
from tests.live import photo_of
from tests.web.looks import assert_first_screen, assert_for_everyone
from tests.web.seated import PHONE, caught_up, line_up, open_sheet, seat, unfold

SIX = ["Ada", "Bram", "Cora", "Dov", "Eve", "Finn"]
PHOTO = {"name": "dice.jpg", "mimeType": "image/jpeg"}


def all_fit(live, *pages):
    caught_up(live, *pages)
    for page in pages:
        assert_first_screen(page)


def bar(page):
    return page.locator("#bar > *")


def pick_dice(sheet, first, second):
    sheet.get_by_role("group", name="First die").get_by_label(str(first)).check()
    sheet.get_by_role("group", name="Second die").get_by_label(str(second)).check()


def test_six_play_a_round_each_from_their_own_phone(live, phone):
    live.start(players=SIX)
    ada, bram, cora = (seat(phone, live, name) for name in SIX[:3])
    watcher = phone(live, "watcher", size=PHONE)
    bram.evaluate("window.buzzes = 0; navigator.vibrate = () => ++buzzes; null")
    expect(ada.locator("#turn")).to_have_text("Your turn, Ada")
    expect(bar(bram)).to_have_text(["Dishonesty!", "More"])
    all_fit(live, ada)

    live.parts.demo_camera.shake((4, 2))
    open_sheet(ada, "calls").get_by_label("Show the odds").check()
    assert_first_screen(ada)
    ada.click("#call-53")
    expect(ada.locator("#calls")).to_be_hidden()
    expect(ada.locator(".odds")).to_be_visible()
    expect(watcher.locator("#ladder li").first).to_have_text("54")
    expect(bar(bram)).to_have_text(["Miscall", "Fold", "Dishonesty!", "Call…", "More"])
    expect(bar(cora)).to_have_text(["Miscall", "More"])
    assert bram.evaluate("buzzes") == 1
    all_fit(live, bram, cora, watcher)

    bram.click("#challenge")
    expect(bar(bram)).to_contain_text(["Photo", "Key the dice"])
    all_fit(live, bram)
    live.parts.demo_camera.lift()
    expect(ada.locator("#verdict")).to_contain_text(
        "Ada called 53 and had 42. Ada is out. Read by the camera."
    )
    expect(ada.locator("#evidence")).not_to_have_js_property("naturalWidth", 0)
    expect(bar(ada)).to_have_text(["More"])
    expect(watcher.locator("#players li").first).to_contain_text("out: caught lying")
    expect(ada.locator("#correct .main")).to_have_text("Ask to have it judged again")
    assert cora.locator("#correct").count() == watcher.locator("#evidence, [data-command]").count() == 0
    all_fit(live, ada, watcher)
    assert_for_everyone(ada)

    bram.click("#fold")
    expect(cora.locator("#turn")).to_have_text("Your turn, Cora")
    for _ in range(3):
        live.do("fold", player=[each["name"] for each in live.view["players"] if each["in"]][-1])
    expect(watcher.locator("#players .nets")).to_have_text(["−5 gold"] * 2 + ["+25 gold"] + ["−5 gold"] * 3)
    all_fit(live, ada)
    ada.click("#next-round")
    expect(bram.locator("#turn")).to_have_text("Your turn, Bram")


def test_a_cup_is_lifted_first_and_the_verdict_is_mended_in_one_step(live, phone):
    live.start(players=SIX)
    host, cora = phone(live, size=PHONE), seat(phone, live, "Cora")
    live.parts.demo_camera.shake((6, 1))
    cora.click("#challenge")
    live.parts.demo_camera.lift()
    expect(cora.locator("#held")).to_contain_text("The camera has the dice")
    expect(host.locator("#lifted").get_by_label("Ada")).to_be_checked()
    all_fit(live, host, cora)
    assert_for_everyone(host)
    cora.get_by_role("dialog", name="What did Bram call?").get_by_label("62").check()
    cora.get_by_role("button", name="Judge that call").click()
    expect(host.locator("#verdict")).to_contain_text("Bram called 62 and had 61. Bram is out.")
    expect(host.locator("#lifted")).to_be_hidden()
    all_fit(live, host)

    sheet = open_sheet(host, "correct")
    sheet.get_by_label("The call").select_option("61")
    all_fit(live, host)
    sheet.get_by_role("button", name="Judge it again").click()
    expect(cora.locator("#verdict")).to_contain_text("Bram called 61 and had 61. Cora is out.")
    expect(cora.locator("#evidence")).not_to_have_js_property("naturalWidth", 0)

    seq = live.view["seq"]
    pick_dice(open_sheet(host, "correct"), 2, 1)
    assert live.view["seq"] == seq
    sheet.get_by_role("button", name="Judge it again").click()
    expect(cora.locator("#verdict")).to_contain_text("had 21")
    assert live.view["seq"] == seq + 1

    place = host.locator("#undo").bounding_box()
    host.click("#undo")
    expect(host.locator("#verdict")).to_contain_text("had 61")
    assert host.locator("#undo").bounding_box() == place
    expect(open_sheet(host, "more").locator("#log li:has(s) small")).to_contain_text(["undone", "corrected"])


def test_one_phone_passed_round_runs_the_table(plain, phone):
    page = phone(plain, size=PHONE)
    line_up(plain, page, "Ada", "Bram", "Cora", "Dov", "Eve", "Finn")
    unfold(page.get_by_text("House rules").first)
    page.get_by_label("A call is honest").select_option(label="the call or better")
    page.get_by_role("button", name="Start Dishonest Dice").click()
    expect(page.locator("#pot")).to_be_in_viewport()

    calls = open_sheet(page, "calls")
    calls.get_by_label("Cora").check()
    page.click("#call-53")
    page.click("#open-call-out")
    all_fit(plain, page)
    page.get_by_role("button", name="Cora said the lower die first").click()
    expect(page.locator("#players .out .name")).to_have_text(["Cora"])
    expect(open_sheet(page, "calls").get_by_label("Dov")).to_be_checked()
    page.click("#call-31")
    open_sheet(page, "call-out").get_by_role("button", name="Ada", exact=True).click()
    expect(page.locator("#players .out .name")).to_have_text(["Ada", "Cora"])

    page.click("#challenge")
    sheet = open_sheet(page, "reveal")
    sheet.get_by_role("button", name="Judge these").click()
    expect(page.locator("#toast")).to_have_text("First die: pick one.")
    page.click("#toast")
    pick_dice(sheet, 2, 2)
    all_fit(plain, page)
    sheet.get_by_role("button", name="Judge these").click()
    expect(page.locator("#stamp")).to_have_text("Honest")
    assert [player["name"] for player in plain.view["players"] if player["in"]] == ["Bram", "Dov", "Finn"]


def test_a_phone_photographs_the_dice_or_accepts_the_guess_beside_its_picture(plain, phone):
    plain.start()
    plain.do("challenge", caller="Ada", said="61")
    page = phone(plain, size=PHONE)
    page.set_input_files("[data-upload]", PHOTO | {"buffer": photo_of((6, 1))})
    expect(page.locator("#verdict")).to_contain_text("Read from a photo by the host's phone")
    plain.do("challenge", caller="Cora", said="61")
    unsure = Observation((5, 2), False, "Glare.", photo_of((5, 2)), photo_of((5, 2)))
    with pytest.raises(Refused, match="Glare"):
        plain.table.act(Reading(plain.table.snapshot.look.number, unsure), SCRIPT)
    expect(page.locator("#guess-picture")).not_to_have_js_property("naturalWidth", 0)
    all_fit(plain, page)
    page.get_by_role("button", name="It is 5 and 2").click()
    expect(page.locator("#verdict")).to_contain_text(
        "Cora is out. The camera's guess, accepted on the host's phone"
    )


def test_with_only_challenges_keyed_a_phone_folds_for_its_owner_and_answers_the_box(blind, phone):
    blind.start(keying="challenges_only")
    host, cora = seat(phone, blind, "Bram", "host"), seat(phone, blind, "Cora")
    cora.click("#fold")
    expect(host.locator("#players .out .name")).to_have_text(["Cora"])
    blind.press("dishonesty")
    sheet = host.locator("#lifted")
    sheet.get_by_label("Dov").check()
    sheet.get_by_label("44").check()
    sheet.get_by_role("button", name="Judge that call").click()
    expect(cora.locator("#turn")).to_have_text("Ada lifts the cup")
    all_fit(blind, host)
