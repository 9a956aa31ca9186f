"""Phones in a browser that play as one player, and what their owners do with them."""

from playwright.sync_api import expect

PHONE = (390, 664)  # an iPhone's page, under Safari's bars


def seat(phone, live, name, role="player"):
    """The board on a phone that is seated as `name`. A player's does not keep score."""
    page = phone(live, role, size=PHONE)
    took = "(seat) => fetch('/join/seat', {method: 'POST', body: JSON.stringify({seat})}).then(({ok}) => ok)"
    assert page.evaluate(took, name)
    if live.view["game"]:
        expect(page.locator("#players .me .name")).to_have_text(name)
    return page


def line_up(live, page, *names):
    """Puts these in the lobby, and waits until the page shows them."""
    for name in names:
        live.post("/line-up", {"name": name}).accepted()
    expect(page.locator("#line-up .name")).to_have_text(list(names))


def open_sheet(page, name):
    """Opens it from the first screen, or else through More, and gives its locator."""
    sheet = page.locator(f"#{name}")
    expect(sheet).to_be_attached()
    if not page.locator(f".frame [data-sheet='{name}']").count():
        page.click(".frame [data-sheet='more']")
    page.locator(f"[data-sheet='{name}']:visible").first.click()
    expect(sheet).to_be_visible()
    # Playwright scrolls the page between tries at a control that is not taking taps yet, as no finger would.
    expect(sheet.locator("[aria-disabled]:visible")).to_have_count(0)
    return sheet


def unfold(summary):
    """Taps a <summary> once it takes taps. Playwright waits for that by itself only on other controls."""
    expect(summary).not_to_have_attribute("aria-disabled", "true")
    summary.click()


def caught_up(live, *pages):
    """Waits until each page shows the table's latest move."""
    for page in pages:
        expect(page.locator("#live")).to_have_attribute("data-seq", str(live.view["seq"]))
