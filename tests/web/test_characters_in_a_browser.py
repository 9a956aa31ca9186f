import re

from playwright.sync_api import expect

from tests.web.seated import PHONE, caught_up, line_up, open_sheet, unfold


def test_one_tap_seats_a_visitor_whose_own_dice_the_camera_judges(live, phone):
    page = phone(live, "host", size=PHONE)
    page.click("#sit-down")
    expect(page.locator("#players .name")).to_have_text(["Traveller", "Odile", "Wick", "Brakka"])
    expect(page.locator("#lesson")).to_contain_text("You open")
    for stage in ("Peek", "You have"):
        page.click("#my-cup")
        expect(page.locator("#my-cup")).to_contain_text(stage)
    held = re.search(r"\d\d", page.locator("#my-cup").inner_text())[0]
    live.post("/api/characters/order", {"player": "Odile", "move": "challenge"}).accepted()
    open_sheet(page, "calls").locator(".truth").click()
    expect(page.locator("#verdict")).to_contain_text(
        f"Traveller called {held} and had {held}", timeout=30_000
    )
    assert live.view["evidence"]["by"] == "camera"


def test_a_host_deals_in_a_character_of_their_own_and_plays_it_as_game_master(live, phone):
    live.parts.cast.folder.mkdir()
    (live.data / "characters" / "tom.txt").write_text("name: <i>Tom</i>\ncall: <img src=x> {call}")
    page = phone(live, "host", size=PHONE)
    line_up(live, page, "Ada")
    unfold(page.locator("#cast summary"))
    page.click("#cast [data-about=tom]")
    expect(page.locator("#line-up .name")).to_have_text(["Ada", "<i>Tom</i>"])
    page.click("#start-dishonest_dice button.main")
    expect(page.locator("#players .portrait")).to_have_count(1)

    master = phone(live, "scorekeeper", "/game-master", size=PHONE)
    master.check("#look")
    expect(master.locator("output")).to_have_text(re.compile(r"^\d\d$"))
    master.get_by_text("I choose its moves").click()
    expect(master.locator(".mastered")).to_contain_text("waits for you")
    live.do("call", said="53")
    expect(page.locator("#speaker")).to_contain_text("waits for the game master")
    caught_up(live, master)
    master.click(".moves [data-about='61']")
    expect(page.locator("#speaker q")).to_have_text("<img src=x> six-one")
    expect(page.locator("#seen")).to_be_visible()
