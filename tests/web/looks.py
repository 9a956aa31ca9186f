"""What every page must pass, in a real browser."""

from axe_playwright_python.sync_playwright import Axe


def assert_for_everyone(page):
    """No serious axe-core finding, and nothing wider than a 320 px phone."""
    page.emulate_media(reduced_motion="reduce")
    findings = Axe().run(page).response["violations"]
    serious = [(f["id"], f["nodes"][0]["html"]) for f in findings if f["impact"] in ("serious", "critical")]
    assert serious == []
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.set_viewport_size(size)
