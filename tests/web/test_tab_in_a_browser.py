"""The tab, the chronicle and the host's pages."""

import os
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.live import photo_of
from tests.web.looks import assert_for_everyone
from tests.web.seated import unfold

AWKWARD = ["<img src=x onerror=alert(1)>", 'O\'Hara "Jr" & {{ 7*7 }}', "__proto__", "دوف", "W" * 48]


def win(live, winner):
    for player in live.view["players"]:
        if player["in"] and player["name"] != winner:
            live.do("fold", player=player["name"])


def assert_fit_to_show(page, name):
    if folder := os.environ.get("SHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)
    assert_for_everyone(page)
    assert page.locator("main b:not(.up), img[src=x]").count() == 0


def test_a_payment_shows_on_every_phone_and_the_rest_of_the_plan_stays_put(blind, phone):
    blind.start(players=["Ada", "Bram", "Cora", "Dov", "Eve"], on_tab=True)
    for winner in ("Ada", "Bram", "Cora"):
        win(blind, winner)
        blind.do("next_round")
    one, other = phone(blind, path="/tab"), phone(blind, "scorekeeper", "/tab")
    lines = other.locator(".plan li > span").all_inner_texts()
    stale = other.get_by_role("button", name="Mark paid").last.get_attribute("data-body")
    one.get_by_role("button", name="Mark paid").last.click()
    expect(other.locator(".plan li > span")).to_have_text([*lines[:-1], lines[-1].replace("pays", "paid")])
    assert blind.post("/tab/pay", stale.encode()).status == 409

    unfold(other.get_by_text("Part of a debt"))
    other.get_by_label("Who paid").select_option("Dov")
    other.get_by_label("To whom").select_option("Bram")
    other.get_by_label("How much").fill("3")
    other.get_by_role("button", name="Book it").click()
    expect(one.locator(".plan")).to_contain_text("3 of 10 already paid")
    assert_fit_to_show(other, "tab")
    one.on("dialog", lambda dialog: dialog.accept())
    one.get_by_role("button", name="Take back").last.click()
    expect(other.locator(".plan .settled")).to_have_count(0)


def test_the_books_with_awkward_names_from_a_verdict_to_a_restore(live, phone, tmp_path):
    live.start(players=AWKWARD, unit="<b>ale</b>", on_tab=True)
    live.do("challenge", caller=AWKWARD[0], said="66")
    live.post("/api/photo", photo_of((2, 1))).accepted()
    win(live, AWKWARD[1])
    live.do("end")
    live.phone()
    page = phone(live, path="/tab")
    page.on("dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else page.close())
    assert_fit_to_show(page, "tab-awkward")
    page.goto("/chronicle")
    assert_fit_to_show(page, "chronicle")
    page.locator(".nights a").click()
    page.wait_for_url("**/chronicle/1")
    expect(page.locator("#honours")).to_contain_text(f"{AWKWARD[0]}: called 66 holding 21")
    assert_fit_to_show(page, "night")
    with page.expect_download() as picture:
        page.click("#night-image")
    levels = Image.open(picture.value.path()).convert("L").histogram()
    assert 0.01 < sum(levels[128:]) / sum(levels) < 0.5  # pale words and lines on a dark ground

    (tmp_path / "backup.zip").write_bytes(live.get("/host/backup.zip").data)
    page.get_by_role("button", name="Delete this night").click()
    expect(page.locator("main")).to_contain_text("Nothing is written yet")
    page.goto("/host")
    page.set_input_files("[data-upload='/host/restore']", tmp_path / "backup.zip")
    expect(page.locator("#notice")).to_contain_text("restored: 1 night, 0 payments and 2 pictures")
    assert_fit_to_show(page, "host")
    assert "__proto__" in live.get("/chronicle").text


def test_the_host_names_a_scorekeeper_and_renames_and_merges_regulars(blind, phone):
    for debtor in ("Rob", "Bob"):
        blind.start(players=[debtor, "Ada"], on_tab=True)
        win(blind, "Ada")
    bob = blind.phone()
    bob.post("/join/seat", {"seat": "Bob"}).accepted()
    assert bob.send("undo").status == 409
    page = phone(blind, path="/host")
    page.get_by_role("button", name="Keeps score: Bob's phone").click()
    expect(page.get_by_role("button", name="Keeps score: Bob's phone")).to_have_attribute(
        "aria-pressed", "true"
    )
    assert bob.send("next_round").status == bob.send("undo").status == 200
    page.wait_for_load_state()
    assert blind.phone().send("undo").status == 409

    page.get_by_role("link", name="Rename or merge").click()
    page.wait_for_url("**/host/people")
    page.get_by_label("This entry").select_option(label="Bob")
    page.get_by_label("is really").select_option(label="Rob")
    page.get_by_role("button", name="Merge them").click()
    expect(page.locator(".person summary bdi")).to_have_text(["Ada", "Rob"])
    page.wait_for_load_state()
    unfold(page.locator(".person:last-of-type summary"))
    assert_fit_to_show(page, "people")
    page.locator(".person[open]").get_by_label("Name", exact=True).fill("Robert")
    page.get_by_role("button", name="Rename Rob").click()
    expect(page.locator(".person summary bdi")).to_have_text(["Ada", "Robert"])
    assert blind.get("/chronicle/nights.json").json["tab"][0]["balances"] == {"Ada": 10, "Robert": -10}
