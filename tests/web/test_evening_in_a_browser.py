"""Joining, running the table, the big screen, the tab and the chronicle."""

from PIL import Image
from playwright.sync_api import expect

from tests.live import live_table
from tests.web.looks import assert_for_everyone

AWKWARD = ["<img src=x onerror=alert(1)>", 'O\'Hara "Jr" & {{ 7*7 }}', "__proto__", "دوف", "W" * 48]


def test_a_watcher_is_let_in_on_the_box_takes_a_seat_keeps_it_and_is_removed(blind, phone):
    host = phone(blind, path="/host")
    blind.start()
    page = phone(blind, "watcher")
    page.get_by_role("link", name="Join the table").click()
    page.get_by_role("button", name="Ask to be let in").click()
    code = page.locator("#code").inner_text()
    assert_for_everyone(page)
    blind.press(code[0], seconds=1.2)
    blind.press(*code[1:])
    page.get_by_role("button", name="Ada").click()
    expect(page.locator("#turn")).to_have_text("Your turn, Ada")
    page.reload()
    expect(page.locator("#turn")).to_have_text("Your turn, Ada")

    host.reload()
    host.get_by_role("button", name="Remove Ada's phone").click()
    expect(page.get_by_role("link", name="Join the table")).to_be_visible()
    host.get_by_role("button", name="Lock the table").click()
    page.goto("/join")
    expect(page.locator("h1")).to_have_text("The table is locked")


def test_a_woken_phone_catches_up_unaided(blind, phone):
    blind.start()
    page = phone(blind, "watcher", "/rules")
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
        blind.do("call", said=said)
        assert page.locator("#to-beat").all_inner_texts() != [said]
        wake()
        expect(page.locator("#to-beat")).to_have_text(said)


def test_a_screen_that_gets_no_stream_polls(blind, phone, monkeypatch):
    monkeypatch.setattr("web.streams.MOST_FOR_WATCHERS", 0)
    page = phone(blind, "watcher")
    blind.start()
    expect(page.locator("#pot")).to_have_text("20")


def test_going_back_or_sending_the_start_form_again_leaves_the_game_alone(blind, phone):
    page = phone(blind)
    page.fill("#line-up", "Ada\nBram\nCora")
    with page.expect_request("**/api/commands") as sent:
        page.get_by_role("button", name="Start Dishonest Dice").click()
    page.click("#call-31")
    expect(page.locator("#to-beat")).to_have_text("31")
    view, start = blind.view, sent.value.post_data_json
    page.get_by_role("link", name="Rules").click()
    page.go_back()
    page.reload()
    assert blind.post("/api/commands", start).json == view
    assert blind.post("/api/commands", start | {"id": "another", "seq": view["seq"]}).status == 409
    expect(page.locator("#to-beat")).to_have_text("31")


def test_running_the_table_and_a_new_game_in_two_taps(blind, phone):
    blind.press("3", seconds=1.2)
    page = phone(blind, path="/seats")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("textbox", name="Seat 3").fill("Cora")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Move Cora up").click()
    expect(page.locator("#news")).to_contain_text("Seat 1, Cora and Seat 2")
    for name, words in (("c ora", "same name"), ("Eve", "sits down")):
        page.locator("#latecomer").get_by_label("Name").fill(name)
        page.get_by_role("button", name="Deal them in").click()
        expect(page.locator("main")).to_contain_text(words)
    page.get_by_role("button", name="Seat 2 leaves").click()
    expect(page.locator("#news")).to_contain_text("leaves")
    blind.do("fold")
    page.goto("/")
    page.get_by_text("New game").click()
    page.get_by_role("button", name="Start Twelve Coins").click()
    expect(page.locator("#players .name")).to_have_text(["Seat 1", "Cora", "Eve"])


def test_the_tab_and_the_chronicle_with_awkward_names(live, phone, tmp_path):
    live.start(players=AWKWARD, unit="<b>ale</b>", on_tab=True)
    live.parts.demo_camera.shake((2, 1))
    live.do("call", said="66")
    live.parts.demo_camera.lift()
    live.do("challenge")
    live.until(lambda post: post.view.get("verdict"))
    for _ in range(3):
        live.do("fold")
    page = phone(live)
    page.on("dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else page.close())
    expect(page.locator("#players .name")).to_have_text(AWKWARD)
    paths = [
        "/",
        "/tv",
        "/seats",
        "/join",
        "/invite",
        "/rules",
        "/rules/twelve_coins",
        "/rules/twelve_coins/card",
    ]
    for path in [*paths, "/host", "/nowhere", "/chronicle", "/chronicle/1", "/tab"]:
        page.goto(path)
        assert_for_everyone(page)
        assert page.locator("main b, img[src=x]").count() == 0

    page.get_by_role("button", name="Mark paid").first.click()
    expect(page.get_by_role("button", name="Mark paid")).to_have_count(3)
    page.goto("/chronicle/1")
    expect(page.locator("#honours")).to_contain_text(f"{AWKWARD[0]}: called 66 holding 21")
    with page.expect_download() as keepsake:
        page.click("#keepsake")
    levels = Image.open(keepsake.value.path()).convert("L").histogram()
    assert 0.01 < sum(levels[128:]) / sum(levels) < 0.5  # pale words and lines on a dark ground

    live.do("end")
    (tmp_path / "backup.zip").write_bytes(live.get("/host/backup.zip").data)
    page.get_by_role("button", name="Delete this night").click()
    expect(page.locator("main")).to_contain_text("Nothing is written yet")
    page.goto("/host")
    page.set_input_files("[data-upload]", tmp_path / "backup.zip")
    expect(page.locator(".nights")).to_contain_text("__proto__")


def test_the_big_screen_stamps_the_verdict_and_can_be_the_speaker(blind, phone):
    blind.start()
    tv = phone(blind, "player", "/tv", size=(1280, 720))
    tv.evaluate("() => { speechSynthesis.speak = (words) => (document.title = words.text); }")
    tv.get_by_label("Be the box's speaker").check()
    blind.do("challenge", caller="Ada", said="53")
    expect(tv.locator(".drumroll")).to_be_visible()
    blind.do("reveal", dice=[5, 2])
    expect(tv.locator("#stamp")).to_be_visible()
    expect(tv).to_have_title("Five-two. Ada lied. Bram opens.")
    blind.do("end")
    blind.press("robbery")
    expect(tv.locator("#countdown")).to_contain_text(".")


def test_a_round_by_keyboard_alone(blind, phone):
    blind.start()
    page = phone(blind, "player")
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == "fold":
            break
    page.keyboard.press("Enter")
    expect(page.locator("#turn")).to_have_text("Bram's turn")
    expect(page.locator("#fold")).to_be_focused()


def test_the_boards_first_load_is_under_150_kilobytes(tmp_path, phone):
    with live_table(tmp_path, camera=None, demo=False) as live:
        live.start("twelve_coins", [f"Player {n}" for n in range(12)])
        page = phone(live)
        sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) < 150_000
