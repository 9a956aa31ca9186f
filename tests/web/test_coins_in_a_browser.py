"""Twelve Coins for five, with the box and one phone, and then with a phone each."""

from playwright.sync_api import expect

from tests.web.looks import assert_for_everyone

FIVE = ["Ada", "Bram", "Cora", "Dov", "Eve"]


def tap(page, name, within="#live"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def claim(page, player, coins):
    page.get_by_label("Whose move").select_option(player)
    page.get_by_label("Coins they call").fill(str(coins))
    tap(page, "Call")


def count(page, **cups):
    for name, coins in cups.items():
        page.locator("#counts").get_by_label(name).fill(str(coins))
    tap(page, "Judge the cups")


def test_a_whole_game_from_start_to_payout(blind, phone):
    page = phone(blind)
    news = page.locator("#news")
    page.fill("#line-up", "\n".join(FIVE))
    expect(page.locator("#laying-out")).to_contain_text("Lay out 100 coins: 20 in each of 5 cups")
    tap(page, "Start Twelve Coins")
    claim(page, "Ada", 20)
    tap(page, "Nobody contests")
    expect(news).to_contain_text("Ada takes 10 from the bank")

    blind.press("robbery")
    expect(page.locator("#countdown")).to_contain_text(".")
    blind.press("dishonesty", "robbery")
    expect(page.locator("#lead")).to_contain_text("It beat “Peeker!” by")
    page.get_by_label("From Ada").fill("-2")
    tap(page, "Work out the fee")
    expect(page.locator("#toast")).to_contain_text("cannot be negative")
    page.get_by_label("From Ada").fill("9")
    assert_for_everyone(page)
    tap(page, "Work out the fee")
    expect(news).to_contain_text("Bram gives back 9 and pays the court 5")

    page.click("#rob")
    page.click("#peeker")
    tap(page, "Eve")
    expect(page.locator("#vote")).to_be_visible()
    assert_for_everyone(page)
    page.get_by_role("group", name="show of hands").get_by_text("Glass cup").click()
    expect(page.locator("#players li").last).to_contain_text("Glass cup")

    claim(page, "Bram", 27)
    tap(page, "Ada")
    tap(page, "Dov")
    count(page, Bram=31, Ada=5, Dov=240)
    expect(page.locator("#toast")).to_contain_text("only 110 coins are in play")
    expect(page.locator("#counts").get_by_label("Bram")).to_have_value("31")
    assert_for_everyone(page)
    count(page, Dov=24)
    expect(news).to_contain_text("Dov is closest: take 13 from the bank.")
    expect(news).to_contain_text("Ada pays the court 5 and is out.")
    expect(page.locator("#players li").nth(3)).to_contain_text("showed 24, +13 since")
    tap(page, "Swap")
    expect(page.locator("#players li").nth(3)).to_contain_text("(stale)")

    claim(page, "Dov", 41)
    tap(page, "Cora")
    count(page, Dov=41, Cora=16)
    expect(page.locator("#turn")).to_have_text("Dov takes the pot")
    expect(page.locator("#players .nets")).to_have_text(["−12 gold"] * 3 + ["+48 gold", "−12 gold"])


def test_players_contest_from_their_own_phones_and_nothing_typed_is_wiped(blind, phone):
    blind.start("twelve_coins", FIVE)
    clerk, cora = phone(blind), phone(blind, "player", "/join")
    cora.get_by_role("button", name="Cora").click()
    blind.do("claim", coins=10)
    blind.do("contest", player="Eve")
    clerk.locator("#counts").get_by_label("Eve").press_sequentially("1")
    tap(cora, "I contest")
    expect(clerk.locator("#counts input")).to_have_count(3)
    clerk.keyboard.type("7")
    expect(clerk.locator("#counts").get_by_label("Eve")).to_have_value("17")
    expect(clerk.locator("#log")).to_contain_text("Cora contests. Cora's phone")


def test_protection_is_counted_on_the_phone_which_sends_nothing(blind, phone):
    blind.start("twelve_coins", ["Ada", "Bram"])
    page = phone(blind, "player")
    sent = []
    page.on("request", lambda request: request.method != "GET" and sent.append(request.url))
    page.get_by_text("Secret deals").click()
    page.click("#protect")
    expect(page.locator("#protection")).to_contain_text("Ada is protected until 2 more")
    for words in ("until 1 more", "protection is over"):
        blind.do("look")
        blind.do("look")
        expect(page.locator("#protection")).to_contain_text(words)
    assert sent == []
