"""What every page must pass, in a real browser. With SHOTS=FOLDER, each checked layout is saved there."""

import itertools
import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

_shots = itertools.count()

# What is wrong with the elements that `selector` finds: off the screen, on top of another, or cut short.
_LAYOUT = """([selector, mustFit]) => {
  const name = (element) => `${element.id || element.className || element.tagName} "${element.textContent.trim().slice(0, 30)}"`;
  const boxes = [...document.querySelectorAll(selector)].map((element) => [element, element.getBoundingClientRect()]);
  const faults = [];
  for (const [index, [element, box]] of boxes.entries()) {
    if (!box.width || !box.height) faults.push(`${name(element)} is not shown`);
    if (box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1) faults.push(`${name(element)} is off the screen`);
    for (const [other, its] of boxes.slice(index + 1)) {
      const wide = Math.min(box.right, its.right) - Math.max(box.left, its.left);
      const high = Math.min(box.bottom, its.bottom) - Math.max(box.top, its.top);
      if (wide > 1 && high > 1 && !element.contains(other)) faults.push(`${name(element)} overlaps ${name(other)}`);
    }
  }
  for (const element of document.querySelectorAll(mustFit)) {
    if (element.scrollHeight > element.clientHeight + 2 || element.scrollWidth > element.clientWidth + 2) faults.push(`${name(element)} is cut short`);
  }
  return faults;
}"""  # noqa: E501


def assert_for_everyone(page):
    """No serious axe-core finding, and nothing wider than a 320 px phone."""
    page.emulate_media(reduced_motion="reduce")
    findings = Axe().run(page).response["violations"]
    serious = [(f["id"], f["nodes"][0]["html"]) for f in findings if f["impact"] in ("serious", "critical")]
    assert not serious, serious
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.set_viewport_size(size)


def assert_first_screen(page):
    """The pot, turn, scene, every player, the bar and any open sheet are in view, whole and apart."""
    _save(page)
    shown = "#turn, #pot, #faults, #scene, #players li, #players .name, #players .nets, #news, #bar > *"
    _assert_layout(page, shown, "#turn, #scene, #news, #bar > *, #players .nets")
    _assert_layout(page, ".sheet[open] .panel", ".sheet[open] .names bdi")
    assert page.locator("#players li").count() == len(_seated(page))


def assert_big_screen(page):
    """Nothing overlaps or leaves the screen, and every name is whole."""
    _save(page)
    shown = (
        "#turn, #pot, #scene, #news, #players li, #players li > :not(small), #corner .qr, #corner > :not(.qr)"
    )
    _assert_layout(page, shown, "#turn, #scene, #news, #players .name, #players small, #corner")
    assert page.locator("#players .name").all_text_contents() == _seated(page)


def _assert_layout(page, apart, whole):
    faults = page.evaluate(_LAYOUT, [apart, whole])
    assert not faults, faults


def _seated(page):
    players = page.evaluate("fetch('/api/state').then((answer) => answer.json())")["players"]
    return [player["name"] for player in players if player["seat"]]


def _save(page):
    if folder := os.environ.get("SHOTS"):
        test = re.search(r"::(\w+)", os.environ["PYTEST_CURRENT_TEST"])[1][5:45]
        page.screenshot(path=Path(folder) / f"{test}-{next(_shots):02}.png", animations="disabled")
