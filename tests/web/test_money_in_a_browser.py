"""Two phones at the tab, at gaps from 0 to 5 s on a clock that the test moves. No money moves by a slip."""

from playwright.sync_api import expect

from companion.chronicle.standings import purses
from tests.web.seated import unfold
from tests.web.test_tab_in_a_browser import assert_fit_to_show

GAPS_MS = (0, 300, 900, 1800, 5000)


class Hand:
    """A scorekeeper's phone. It says no to every question, and keeps them."""

    def __init__(self, phone, live, path="/tab"):
        self.page, self.questions, self.answer = phone(live, path="/rules", has_touch=True), [], "dismiss"
        self.page.on("dialog", self._asked)
        self.page.clock.install(time=0)
        self.page.goto(path)
        self.page.clock.pause_at(3600)
        self.page.clock.fast_forward(7000)

    def _asked(self, dialog):
        self.questions.append(dialog.message)
        getattr(dialog, self.answer)()

    def aim(self, selector):
        """Where a finger would come down now."""
        self.page.clock.fast_forward(7000)
        button = self.page.locator(selector).first
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, place, after_ms=0):
        self.page.clock.fast_forward(after_ms)
        self.page.touchscreen.tap(*place)

    def enter_a_part(self, amount):
        for label, name in (("Who paid", "Bram"), ("To whom", "Ada")):
            self.page.get_by_label(label).select_option(name)
        self.page.get_by_label("How much").fill(str(amount))
        return self.aim(".other button")

    def open_the_form(self):
        unfold(self.page.get_by_text("Part of a debt"))
        self.page.clock.fast_forward(600)


def bram_owes(live, amount, unit):
    live.start(players=["Bram", "Ada"], amount=amount, unit=unit, on_tab=True)
    live.do("fold")


def owed_by_bram(live):
    return {purse.unit: -purse.balances["Bram"] for purse in purses(live.parts.store)}


def test_a_second_tap_on_a_units_last_debt_pays_nothing_else(blind, phone):
    bram_owes(blind, 3, "ale")
    bram_owes(blind, 7, "gold")
    one, other = Hand(phone, blind), Hand(phone, blind)
    for gap in GAPS_MS:
        places = one.aim("#owed-ale .plan button"), other.aim("#owed-ale .plan button")
        below = other.page.locator("#owed-gold .plan button").bounding_box()
        one.tap(places[0])
        expect(other.page.locator("#owed-ale .plan")).to_contain_text("Paid")
        assert other.page.locator("#owed-gold .plan button").bounding_box() == below
        other.tap(places[1], gap)
        assert (owed_by_bram(blind), other.questions) == ({"gold": 7}, [])
        blind.post("/tab/unpay", {"payment": blind.parts.store.tab.last_payment()}).accepted()
        for hand in (one, other):
            expect(hand.page.locator("#owed-ale .plan button")).to_be_visible()


def test_a_button_that_play_has_slid_under_a_finger_asks_first(blind, phone):
    bram_owes(blind, 7, "gold")
    hand = Hand(phone, blind)
    place = hand.aim("#owed-gold .plan button")
    bram_owes(blind, 3, "ale")
    expect(hand.page.locator("#owed-ale")).to_be_visible()
    for before, gap in zip((0, *GAPS_MS), GAPS_MS, strict=False):
        hand.tap(place, gap - before)
    assert (owed_by_bram(blind), hand.questions) == ({"ale": 3, "gold": 7}, ["Has Bram paid Ada 3 ales?"] * 3)


def test_the_same_part_payment_from_two_phones_is_booked_once_unless_it_is_a_second(blind, phone):
    bram_owes(blind, 99, "gold")
    one, other = Hand(phone, blind), Hand(phone, blind)
    one.open_the_form()
    other.open_the_form()
    paid = 0
    for amount, gap in enumerate(GAPS_MS, start=1):
        places = one.enter_a_part(amount), other.enter_a_part(amount)
        one.tap(places[0])
        paid += amount
        expect(other.page.locator(".plan")).to_contain_text(f"{paid} of 99 already paid")
        other.tap(places[1], gap)
        expect(other.page.locator("#toast")).to_contain_text(f"{amount} gold is already marked")
        assert (owed_by_bram(blind), len(other.questions)) == ({"gold": 99 - paid}, amount)
    other.answer = "accept"
    other.tap(other.aim(".other button"))
    expect(one.page.locator(".plan")).to_contain_text(f"{paid + 5} of 99 already paid")


def test_a_retry_after_a_lost_answer_is_asked_about_and_enter_books_nothing(blind, phone):
    bram_owes(blind, 9, "gold")
    hand = Hand(phone, blind)
    hand.open_the_form()
    place = hand.enter_a_part(2)
    hand.page.get_by_label("How much").press("Enter")
    expect(hand.page.locator("#toast")).to_contain_text("tap Book it")
    assert owed_by_bram(blind) == {"gold": 9}
    hand.page.evaluate("""() => {
        const real = fetch;
        fetch = async (...request) => { fetch = real; await real(...request); throw new Error("lost"); };
    }""")
    hand.tap(place)
    expect(hand.page.locator("#toast")).to_contain_text("did not answer")
    expect(hand.page.locator(".plan")).to_contain_text("2 of 9")
    hand.tap(hand.aim(".other button"))
    expect(hand.page.locator("#toast")).to_contain_text("already marked")
    assert owed_by_bram(blind) == {"gold": 7}


def test_enter_in_seats_asks_which_is_meant(blind, phone):
    bram_owes(blind, 5, "gold")
    page, seq = phone(blind, path="/seats"), blind.view["seq"]
    page.get_by_label("Seat 1").fill("Gus")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Is that Bram spelt anew, or someone else?")
    assert blind.view["seq"] == seq
    page.get_by_role("button", name="Give the seat to them").click()
    expect(page.locator("#news")).to_have_text("Gus takes over Bram's seat.")
    assert owed_by_bram(blind) == {"gold": 5}


def test_a_player_seated_under_a_merged_name_marks_his_own_debt_in_a_merged_unit(blind, phone):
    bram_owes(blind, 5, "gold")
    blind.start(players=["Brma", "Ada"], amount=2, unit="gp", on_tab=True)
    blind.do("fold")
    blind.do("end")
    host = phone(blind, path="/host/people")
    host.get_by_label("This unit").select_option("gp")
    host.get_by_label("is the same as").select_option("gold")
    host.get_by_role("button", name="Merge the units").click()
    expect(host.locator("#units li")).to_contain_text("gp counts as gold")
    assert_fit_to_show(host, "units")
    blind.post("/host/people/merge", {"person": "brma", "into": "bram"}).accepted()
    blind.start(players=["Brma", "Ada"])
    page = phone(blind, "player", "/tab")
    assert page.evaluate(
        """fetch('/join/seat', {method: 'POST', body: '{"seat": "Brma"}'}).then(({ok}) => ok)"""
    )
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Mark paid").click()
    expect(page.locator(".plan")).to_contain_text("Bram paid Ada 7 gold")
    expect(page.locator("#all-square")).to_be_visible()
    assert_fit_to_show(page, "paid-off")


def test_large_sums_and_long_names_stay_inside_the_chart(blind, phone):
    names = ["Bartholomew the Bold", "W" * 48, "酒場の常連さんたち"]
    for unit, amount in (("gold", 1250), ("ale", 1_000_000)):
        blind.start(players=names, amount=amount, unit=unit)
        blind.do("fold")
        blind.do("fold")
    page = phone(blind, path="/chronicle/1")
    ends = page.locator(".chart text").evaluate_all(
        "(all) => all.map((t) => t.getBBox().x + t.getBBox().width)"
    )
    assert (len(ends), max(ends) <= 340) == (6, True), ends
    assert_fit_to_show(page, "large-sums")
