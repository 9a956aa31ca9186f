"""Full tables with long names, on a phone and on the big screen, and the rules on paper."""

import re

from playwright.sync_api import expect

from companion.games.catalogue import GAMES
from tests.web.looks import assert_big_screen, assert_first_screen, assert_for_everyone
from tests.web.seated import caught_up, open_sheet, seat

LONG = [
    "Bartholomew Thistlewood the Elder",
    "Bartholomew Thistlewood the Younger",
    "Wilhelmina Featherstonehaugh-Cholmondeley of Eld",
    "W" * 48,
    "دوف بن يعقوب",
    "<img src=x onerror=alert(1)>",
    *(f"Captain {name}" for name in ("Gwendolyn", "Hieronymus", "Isadora", "Jo", "Kassandra", "Lysander")),
]
SCREENS = [(1920, 1080), (1280, 720), (1024, 768), (768, 1024)]


def test_twelve_long_names_and_a_fault_fit_a_phone(plain, phone):
    plain.start(players=LONG, amount=1000, unit="drink")
    page = seat(phone, plain, LONG[2], "host")
    plain.table.report("camera", "The camera is unplugged.")
    expect(page.locator("#faults")).to_contain_text("The camera is unplugged.")
    expect(page.locator(".pot")).to_have_text("Pot 12000 drinks")
    for do, fields in (("call", {"said": "53"}), ("challenge", {}), ("reveal", {"dice": [5, 3]})):
        plain.do(do, **fields)
        caught_up(plain, page)
        assert_first_screen(page)
    open_sheet(page, "calls")
    assert_first_screen(page)
    expect(page.locator("#call-66")).to_be_in_viewport(ratio=1)
    assert page.locator("img[src=x]").count() == 0


def test_long_names_are_whole_on_the_buttons_that_accuse_them(plain, phone):
    plain.start("twelve_coins", LONG[::-1])
    page = seat(phone, plain, LONG[-1])
    plain.do("rob")
    plain.do("peeker")
    expect(page.locator(".sheet[open] .names bdi")).to_have_count(11)
    assert_first_screen(page)


def test_the_big_screen_fits_two_to_twelve_long_names(plain, phone):
    tv = phone(plain, "player", "/tv", size=SCREENS[0])
    for count in (2, 5, 7, 12):
        plain.start(players=LONG[:count])
        plain.do("call", said="21")
        caught_up(plain, tv)
        assert_big_screen(tv)
        clockwise = [seat.bounding_box() for seat in tv.locator("#players li").all()]
        top, bottom = clockwise[: (count + 1) // 2], clockwise[(count + 1) // 2 :]
        assert [box["x"] for box in top] == sorted(box["x"] for box in top if box["y"] < 100)
        assert [box["x"] for box in bottom] == sorted(
            (box["x"] for box in bottom if box["y"] > 800), reverse=True
        )
        plain.do("end")
    plain.do("undo")
    plain.do("challenge")
    plain.do("reveal", dice=[6, 6])
    caught_up(plain, tv)
    for width, height in SCREENS:
        tv.set_viewport_size({"width": width, "height": height})
        tv.evaluate("new Promise(requestAnimationFrame)")
        assert_big_screen(tv)
    assert_for_everyone(tv)


def test_awkward_names_stay_text_and_every_page_is_for_everyone(plain, phone):
    awkward = ["<img src=x onerror=alert(1)>", 'O\'Hara "Jr" & {{ 7*7 }}', "__proto__", "دوف", "W" * 48]
    plain.start(players=awkward, unit="<b>ale</b>")
    page = phone(plain)
    open_sheet(page, "call-out").get_by_role("button", name=awkward[1]).click()
    expect(page.locator("#players .out .name")).to_have_text([awkward[1]])
    expect(page.locator("#players .name")).to_have_text(awkward)
    for path in ("/", "/tv", "/seats", "/join", "/invite", "/rules", "/rules/twelve_coins/card", "/nowhere"):
        page.goto(path)
        assert_for_everyone(page)
        assert page.locator("main b:not(#faults b), img[src=x]").count() == 0, path


def test_each_rules_card_is_one_page_with_this_tables_rules(plain, phone):
    plain.start(keying="challenges_only", honest="at_least")
    page = phone(plain, "watcher", "/rules")
    expect(page.locator("ol").first).to_contain_text("If the dice show the call or better")
    expect(page.locator(".pairs")).to_contain_text("Calls are not keyed")
    for game in GAMES:
        page.goto(f"/rules/{game}/card")
        for paper in ("Letter", "A4"):
            pdf = page.pdf(format=paper, margin=dict.fromkeys(("top", "bottom", "left", "right"), "15mm"))
            assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, (game, paper)


def test_the_boards_first_load_is_under_150_kilobytes(plain, phone):
    plain.start("twelve_coins", [f"Player {n}" for n in range(12)])
    sizes = phone(plain).evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) < 150_000
