"""Twelve Coins in a real browser: on seated phones, on one phone passed round, and in the demo."""

from playwright.sync_api import expect

from tests.vision.watching.test_coins_in_the_demo import photo_of
from tests.web.looks import assert_big_screen, assert_first_screen, assert_for_everyone
from tests.web.seated import PHONE, caught_up, line_up, open_sheet, seat

SIX = ["Ada", "Bram", "Cora", "Dov", "Eve", "Finn"]
LONG = [f"{name} the Magnificent" for name in [*SIX, "Gil", "Hal", "Ines", "Jo", "Kit", "Lu"]]
TV = (1920, 1080)


def tap(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def in_view(table, *pages, tv=None):
    caught_up(table, *pages, *([tv] if tv else []))
    for page in pages:
        assert_first_screen(page)
    if tv:
        assert_big_screen(tv)


def test_a_whole_game_on_seated_phones(plain, phone):
    plain.start("twelve_coins", SIX, 12, target=40, robbery_seconds=60)
    ada, bram, cora = (seat(phone, plain, name) for name in SIX[:3])
    tv = phone(plain, "watcher", "/tv", TV)
    in_view(plain, ada, bram, tv=tv)

    ada.click("#rob")
    expect(bram.locator("#peeker")).to_have_count(0)
    ada.click("#peeker")
    tap(ada.locator("#accuse"), "Bram")
    expect(cora.locator("#vote")).to_be_visible()
    in_view(plain, cora, tv=tv)
    for page, choice in ((ada, "Blindfold"), (bram, "Off hand"), (cora, "Blindfold")):
        tap(page.locator("#vote"), choice)
    expect(tv.locator("#votes")).to_contain_text("3 of 6")
    for name, choice in zip(SIX[3:], ("off_hand", "glass_cup", "glass_cup"), strict=True):
        plain.do("vote", player=name, **{"for": choice})
    expect(bram.locator("#tally")).to_contain_text("A tie: the robber's choice wins.")
    in_view(plain, bram, tv=tv)

    tap(open_sheet(cora, "robbers"), "Rob: eyes shut!")  # Bram's look went unkeyed
    expect(ada.locator("#thief")).to_be_enabled()
    in_view(plain, ada, tv=tv)
    expect(bram.locator("#thief")).to_have_count(0)
    ada.click("#thief")
    expect(ada.get_by_label("From the court")).to_have_count(0)
    expect(ada.locator("#work-out-fee")).to_be_disabled()  # it is where "Thief!" was
    ada.get_by_label("From Dov").fill("9")
    in_view(plain, ada, cora, tv=tv)
    assert_for_everyone(ada)
    tap(ada, "Work out the fee")
    expect(ada.locator("#fee")).to_contain_text("Cora gives back 9, and pays the court 5")
    in_view(plain, ada, tv=tv)

    sheet = open_sheet(ada, "claim")
    tap(sheet, "+5")
    in_view(plain, ada)
    tap(sheet, "Call")
    expect(bram.locator("#bar .main")).to_have_text("I pass")
    assert_first_screen(bram)
    bram.click("#contest")
    cora.click("#contest")
    expect(ada.locator("#call")).to_contain_text("Contested by Bram and Cora")
    in_view(plain, ada, tv=tv)
    for name in SIX[3:]:
        plain.do("pass", player=name)
    ada.get_by_label("Photograph the coins").set_input_files(
        {"name": "cup.jpg", "mimeType": "image/jpeg", "buffer": photo_of(24)}
    )
    expect(bram.locator("#offer")).to_have_text("24?")
    expect(bram.locator("#accept")).to_have_count(0)
    in_view(plain, ada, bram, tv=tv)
    open_sheet(ada, "count")
    in_view(plain, ada)
    tap(ada, "That is the count")
    for page, coins in ((cora, "15"), (bram, "6")):
        open_sheet(page, "count").get_by_label("The count").fill(coins)
        tap(page, "That is the count")
    expect(cora.locator("#shown")).to_contain_text("Ada is closest to 25")
    in_view(plain, ada, cora, tv=tv)
    assert_for_everyone(cora)
    expect(open_sheet(cora, "counted").locator("img")).to_have_count(1)
    tap(open_sheet(ada, "quiet"), "Dov")

    expect(tv.locator("#near-target")).to_contain_text("Ada may hold 40")
    in_view(plain, ada, tv=tv)
    ada.click("#show-mine")
    open_sheet(ada, "count").get_by_label("The count").fill("41")
    tap(ada, "That is the count")
    expect(bram.locator("#asks")).to_contain_text("Ada shows 41 coins, for the pot.")
    in_view(plain, ada, bram)
    tap(bram.locator("#asks"), "Yes")
    expect(bram.locator("#players .nets")).to_have_text(["+60 gold"] + ["−12 gold"] * 5)
    in_view(plain, ada, tv=tv)


def test_one_phone_passed_round_keeps_score_for_twelve(plain, phone):
    page, tv = phone(plain, size=PHONE), phone(plain, "watcher", "/tv", TV)
    line_up(plain, page, *LONG)
    expect(page.locator("#laying-out")).to_contain_text("Lay out 240 coins: 20 in each of 12 cups")
    tap(page, "Start Twelve Coins")
    sheet = open_sheet(page, "claim")
    sheet.get_by_label(LONG[1]).check()
    in_view(plain, page, tv=tv)
    tap(sheet, "Call")
    tap(open_sheet(page, "contesters"), LONG[0])
    for name in LONG[2:]:
        plain.do("contest", player=name)
    in_view(plain, page, tv=tv)
    tap(page.locator("#contesters"), "Count cups")
    for name in LONG[1:-1]:
        plain.do("count", player=name, coins=15)
    in_view(plain, page, tv=tv)
    sheet = open_sheet(page, "count")
    tap(sheet, "That is the count")
    expect(page.locator("#toast")).to_have_text("The count is missing.")
    for name, step in ((LONG[-1], "+1"), (LONG[0], "−5")):
        expect(sheet).to_contain_text(f"{name}'s cup")
        tap(sheet, step)
        tap(sheet, "That is the count")
    expect(page.locator("#shown li")).to_have_count(12)
    in_view(plain, page, tv=tv)
    page.click("#undo")
    expect(page.locator("#counts li")).to_have_count(11)
    expect(page.locator("#accept")).to_contain_text("It is 15")
    page.click("#accept")
    page.click("#skip")

    plain.do("rob")
    plain.do("thief")
    plain.do("undo")
    expect(tv.locator("#robbery")).to_contain_text("Press Robbery on the box to run it again")
    in_view(plain, page, tv=tv)
    page.click("#thief")
    tap(open_sheet(page, "robbers"), LONG[4])
    expect(page.locator("#turn")).to_contain_text(LONG[4])
    sheet = open_sheet(page, "settle")
    sheet.get_by_label("From the court").fill("70")
    tap(sheet, "Work out the fee")
    expect(page.locator("#toast")).to_have_text("From the court must be at most 55.")
    sheet.get_by_label("From the court").fill("7")
    tap(sheet, "Work out the fee")
    expect(page.locator("#toast")).to_have_text("Caught by: pick one.")
    sheet.get_by_role("radio", name=LONG[2]).check()
    tap(sheet, "Work out the fee")
    expect(page.locator("#fee strong")).to_have_text("4")
    in_view(plain, page, tv=tv)
    page.click("#undo")
    open_sheet(page, "settle").get_by_role("radio", name=LONG[2]).check()
    in_view(plain, page)
    tap(page, "Nothing: only pretending")
    expect(page.locator("#fee")).to_contain_text("No fee")


def test_protection_follows_the_person_and_the_phone_sends_nothing(plain, phone):
    plain.start("twelve_coins", SIX[:3])
    plain.do("look")
    page, sent = seat(phone, plain, "Ada"), []
    page.on("request", lambda request: request.method != "GET" and sent.append(request.url))
    tap(open_sheet(page, "deals"), "Bram")
    promise = page.locator("#protection")
    in_view(plain, page)
    for command, fields in (("reorder", {"players": ["Bram", "Cora", "Ada"]}), ("undo", {}), ("undo", {})):
        plain.do(command, **fields)
        caught_up(plain, page)
        expect(promise).to_contain_text("Bram is protected until 2 more")
    plain.do("rename", player="Bram", to="Abram")
    for words in ("Abram is protected until 1 more", "Abram's protection is over"):
        for _ in range(3):
            plain.do("look")
        expect(promise).to_contain_text(words)
    assert sent == []


def test_the_demo_tips_out_coins_for_the_real_counter(live, phone):
    live.start("twelve_coins", SIX[:3])
    page = phone(live, size=(1280, 900))
    with page.expect_request("**/api/demo/coins") as tipped:
        live.do("tip", player="Bram")
    coins = tipped.value.post_data_json["count"]
    expect(page.locator("#offer")).to_have_text(f"{coins}?")
    assert_first_screen(page)
    page.click("#accept")
    expect(page.locator("#news")).to_have_text(f"Bram shows {coins}.")


def test_thief_keeps_its_place_past_the_bell_and_then_gives_way(plain, phone):
    plain.start("twelve_coins", SIX[:3], robbery_seconds=0.1)
    page = seat(phone, plain, "Bram")
    plain.do("rob")
    page.wait_for_selector("#frame:has(#turn:has-text('Your turn')) #thief.slot-both:enabled")
    expect(page.locator("#rob")).to_be_visible()
    expect(page.locator("#thief")).to_have_count(0)
