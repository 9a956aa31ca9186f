"""No tap lands on the wrong thing, and a refusal is worded and placed for the form."""

import pytest
from playwright.sync_api import expect

from tests.web.seated import PHONE, caught_up, line_up, open_sheet


@pytest.fixture
def page(plain, phone):
    """The host's board, on which time passes only when the test says so."""
    plain.start()
    page = phone(plain, path="/rules", size=PHONE, has_touch=True)
    page.clock.install(time=0)
    page.goto("/")
    page.clock.pause_at(3600)
    page.clock.run_for(600)
    page.evaluate("""() => {
        const real = fetch;
        window.sent = 0;
        fetch = (route, how) => (route === "/api/commands" && sent++, real(route, how));
    }""")
    return page


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def commands_sent_by_a_tap(page, place):
    before = page.evaluate("sent")
    page.touchscreen.tap(*place)
    return page.evaluate("sent") - before


def test_a_second_tap_and_a_tap_on_what_has_just_changed_do_nothing(plain, page):
    fold = middle(page, "#fold")
    assert commands_sent_by_a_tap(page, fold) == 1
    expect(page.locator("#turn")).to_have_text("Bram's turn")
    page.clock.run_for(300)
    assert commands_sent_by_a_tap(page, fold) == 0

    page.clock.run_for(600)
    plain.do("call", said="53")  # on the box, as the finger comes down: Fold would now be Cora's
    caught_up(plain, page)
    assert commands_sent_by_a_tap(page, fold) == commands_sent_by_a_tap(page, middle(page, "#undo")) == 0

    page.touchscreen.tap(*middle(page, "[data-sheet=more]"))  # which has not changed
    expect(page.locator("#more")).to_be_visible()
    page.keyboard.press("Escape")
    page.clock.run_for(600)
    page.touchscreen.tap(*middle(page, "#open-calls"))
    page.clock.run_for(300)
    assert commands_sent_by_a_tap(page, middle(page, "#call-66")) == 0
    page.clock.run_for(300)
    assert commands_sent_by_a_tap(page, middle(page, "#call-66")) == 1
    expect(page.locator("#to-beat")).to_have_text("66")


def test_a_control_that_has_just_moved_ignores_a_tap(plain, page):
    page.evaluate("document.getElementById('bar').style.marginBottom = '40px'")
    assert commands_sent_by_a_tap(page, middle(page, "#fold")) == 0
    page.clock.run_for(600)
    assert commands_sent_by_a_tap(page, middle(page, "#fold")) == 1


def test_a_name_chosen_by_hand_is_not_kept_for_the_next_turn(plain, phone):
    plain.start()
    page = phone(plain, size=PHONE)
    open_sheet(page, "calls").get_by_label("Dov").check()
    plain.do("call", said="31")
    expect(page.locator("#calls")).to_be_hidden()
    expect(page.locator("#calls").get_by_label("Bram")).to_be_checked()


def test_errors_speak_the_forms_words_beside_the_field(plain, phone):
    page = phone(plain, size=PHONE)
    form = page.locator("#start-dishonest_dice")
    line_up(plain, page, "Ada", "Bram")
    wager, unit = form.locator("[name='wager.amount']"), form.locator("[name='wager.unit']")
    for field, wrong, right, words in (
        (wager, "", "5", "The wager is missing."),
        (wager, "2.5", "5", "The wager must be a whole number."),
        (wager, "0", "5", "The wager must be at least 1."),
        (unit, " ", "ale", "What is wagered must not be empty."),
        (
            page.get_by_label("Someone with no phone"),
            "B" * 49,
            "",
            "The name must be at most 48 characters long.",
        ),
    ):
        field.fill(wrong)
        field.press("Enter")
        expect(page.locator("#toast")).to_have_text(words)
        expect(page.locator("#toast")).to_be_in_viewport(ratio=1)
        expect(field).to_be_in_viewport()
        expect(field).to_have_attribute("aria-invalid", "true")
        field.fill(right)
    assert plain.view["game"] is None


def test_a_round_by_keyboard_alone(plain, phone):
    plain.start()
    page = phone(plain, "scorekeeper")
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == "fold":
            break
    page.keyboard.press("Enter")
    expect(page.locator("#turn")).to_have_text("Bram's turn")
    expect(page.locator("#fold")).to_be_focused()
