"""Makes a test's taps behave as a person's do: one that the page has ignored is made again.

A page ignores a tap on a control that has just moved (core/taps.js). Playwright waits for that to pass, but a
drawing can move the control again between its check and its tap. The tests of that guard touch the screen at
a point, which is never repeated.
"""

from contextlib import suppress
from functools import wraps

from playwright.sync_api import Error, Locator, Page

# A mouse's click follows its release at once, and a name that is dragged has acted, and changed, by then.
NOTE_IGNORED_TAPS = """{
const note = ({ type, target, pointerType }) => {
  const control = target.closest("label")?.control ?? target;
  if (type === "pointerdown") window.wasIgnored = false;
  if (type !== "click" || pointerType === "touch") window.wasIgnored ||= !!control.closest("[aria-disabled]");
};
for (const type of ["pointerdown", "pointerup", "click"]) addEventListener(type, note, true);
}"""
MOST_TRIES = 5


def was_ignored(page):
    with suppress(Error):  # the tap has led to another page
        return page.evaluate("[window.wasIgnored, window.wasIgnored = false][0]")


def again_if_ignored(tap):
    @wraps(tap)
    def keep_tapping(where, *args, **options):
        page = where.page if isinstance(where, Locator) else where
        for _ in range(MOST_TRIES):
            try:
                tap(where, *args, **options)
            except Error:  # as from a box that was not ticked
                if not was_ignored(page):
                    raise
            else:
                if not was_ignored(page):
                    return
        raise AssertionError(f"{MOST_TRIES} taps in a row were ignored: the page does not come to rest.")

    return keep_tapping


def tap_as_people_do(monkeypatch):
    for kind in (Page, Locator):
        for name in ("click", "tap", "check", "uncheck"):
            monkeypatch.setattr(kind, name, again_if_ignored(getattr(kind, name)))
