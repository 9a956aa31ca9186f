"""Getting in, taking a seat, changing seats, and a phone that sleeps."""

from playwright.sync_api import expect

from tests.web.looks import assert_for_everyone
from tests.web.seated import PHONE, line_up, open_sheet, seat


def test_a_watcher_is_let_in_on_the_box_takes_a_seat_keeps_it_and_is_removed(blind, phone):
    blind.phone("host")
    blind.start()
    page = phone(blind, "watcher")
    page.get_by_role("link", name="Join the table").click()
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("button", name="Ask to be let in").click()
    expect(page.locator("#code")).to_be_visible()
    code = page.locator("#code").inner_text()
    assert_for_everyone(page)
    blind.press(code[0], seconds=1.2)
    blind.press(*code[1:])
    expect(page.locator("#turn")).to_have_text("Your turn, Ada")
    page.reload()
    expect(page.locator("#turn")).to_have_text("Your turn, Ada")

    host, questions = phone(blind, path="/host"), []
    host.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    host.get_by_role("button", name="Remove Ada's phone").click()
    page.get_by_role("link", name="Join the table").click()
    expect(page.locator("#lapsed")).to_have_text("The host has removed this phone.")
    assert questions[0].startswith("Remove Ada's phone?")
    blind.table.lock(True)
    page.goto("/join")
    expect(page.locator("h1")).to_have_text("The table is locked")


def test_a_code_that_runs_out_says_so(plain, phone, monkeypatch):
    monkeypatch.setattr("companion.access.entrance.CODE_SECONDS", 3)
    page = phone(plain, "watcher", "/join")
    page.get_by_label("Your name").fill("Ada")
    page.keyboard.press("Enter")
    expect(page.locator("#lapsed")).to_contain_text("Nobody let this phone in")
    expect(page.locator("#asking")).to_be_hidden()


def test_a_new_name_is_dealt_in_and_a_seat_that_is_taken_is_asked_about(plain, phone):
    plain.start()
    first = phone(plain, "player", "/join")
    first.get_by_role("button", name="Take my seat").click()
    expect(first.locator("#toast")).to_have_text("Your name must not be empty.")
    first.get_by_label("Your name").fill("Dora")
    first.keyboard.press("Enter")
    expect(first.locator("#players .me")).to_contain_text("in next round")

    second = phone(plain, "player", "/join")
    second.get_by_role("button", name="Dora").click()
    expect(second.locator("#asks")).to_contain_text("Waiting for Dora or a scorekeeper")
    first.locator("#asks").get_by_role("button", name="Yes").click()
    second.get_by_role("link", name="To the table").click()
    expect(second.locator("#players .me .name")).to_have_text("Dora")
    assert [each.seat for each in plain.table.phones.phones] == [None, None, "Dora"]


def test_the_seats_page_and_a_new_game_in_two_taps(blind, phone):
    blind.press("3", seconds=1.2)
    page = phone(blind, path="/seats", size=PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("textbox", name="Seat 3:").fill("Cora")
    page.get_by_role("button", name="That is who sits here").last.click()
    page.get_by_role("button", name="Move Cora up").click()
    expect(page.locator("#news")).to_contain_text("Seat 1, Cora and Seat 2")
    for name, words in (("c ora", "same name"), ("Eve", "sits down")):
        page.locator("#latecomer").get_by_label("Name").fill(name)
        page.get_by_role("button", name="Deal them in").click()
        expect(page.locator("main")).to_contain_text(words)
    page.get_by_role("button", name="Seat 2 leaves").click()
    expect(page.locator("#news")).to_contain_text("leaves")

    cora = seat(phone, blind, "Cora")
    cora.goto("/seats")
    expect(cora.locator("#live button")).to_have_text(["Mend the spelling", "Leave"])

    blind.do("fold")
    page.goto("/")
    open_sheet(page, "new-game").get_by_role("button", name="Start Twelve Coins").click()
    expect(page.locator("#players .name")).to_have_text(["Seat 1", "Cora", "Eve"])


def test_going_back_or_sending_the_start_form_again_leaves_the_game_alone(plain, phone):
    page = phone(plain)
    line_up(plain, page, "Ada", "Bram", "Cora")
    with page.expect_request("**/api/commands") as sent:
        page.get_by_role("button", name="Start Dishonest Dice").click()
    expect(page.locator("#pot")).to_have_text("15")
    view, start = plain.do("call", said="31"), sent.value.post_data_json
    page.get_by_role("link", name="Rules").click()
    page.go_back()
    page.reload()
    assert plain.post("/api/commands", start).json == view
    assert plain.post("/api/commands", start | {"id": "another", "seq": view["seq"]}).status == 409
    expect(page.locator("#to-beat")).to_have_text("31")


def test_a_woken_phone_catches_up_unaided(plain, phone):
    plain.start()
    page = phone(plain, "watcher", "/rules")
    page.clock.install()
    page.add_init_script("""
        const Real = EventSource;
        window.EventSource = class extends Real { constructor(url) { super(url); window.stream = this; } };
    """)
    page.goto("/")
    for said, wake in (
        ("31", lambda: page.clock.fast_forward(20_000)),
        ("41", lambda: page.dispatch_event("body", "visibilitychange")),
    ):
        page.evaluate("stream.onmessage = null")
        plain.do("call", said=said)
        assert page.locator("#to-beat").all_inner_texts() != [said]
        wake()
        expect(page.locator("#to-beat")).to_have_text(said)


def test_a_screen_that_gets_no_stream_polls(plain, phone, monkeypatch):
    monkeypatch.setattr("web.streams.MOST_FOR_WATCHERS", 0)
    page = phone(plain, "watcher")
    plain.start()
    expect(page.locator("#pot")).to_have_text("20")


def test_on_slow_wifi_no_button_is_offered_before_it_works(plain, phone):
    page = phone(plain, "watcher", "/rules")
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.setCacheDisabled", {"cacheDisabled": True})
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)

    page.goto("/join", wait_until="commit")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("button", name="Ask to be let in").click()

    expect(page.locator("#asking")).to_be_visible()
