import shutil

import pytest
from hypothesis import HealthCheck, settings

from tests.live import live_table
from tests.table.bench import Bench
from tests.web import fingers

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

HOST_NAME = "tavern.local"  # not localhost, where browsers allow things that plain http does not
# The first is the same engine with no window, which spares the drawing of a toolbar for each phone.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture
def live(tmp_path):
    """A running demo table. See tests/live.py."""
    with live_table(tmp_path / "data") as table:
        yield table


@pytest.fixture(scope="session")
def launch_chromium():
    """`launch_chromium(*flags)` starts one that can reach nothing but this machine."""
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--no-proxy-server",
    ]
    loopback_only = f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost"
    fake_webcam = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(
            executable_path=program, args=[*quiet, loopback_only, *fake_webcam, *flags]
        )


@pytest.fixture(scope="session")
def chromium(launch_chromium):
    browser = launch_chromium()
    yield browser
    browser.close()


@pytest.fixture
def phone(chromium, monkeypatch):
    """`phone(live, role, path)` opens a page on a phone of its own. A script error or a CSP breach fails."""
    contexts, errors = [], []
    fingers.tap_as_people_do(monkeypatch)

    def open_page(live, role="host", path="/", size=(390, 844), name=HOST_NAME, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = chromium.new_context(base_url=f"http://{name}:{live.port}", viewport=viewport, **options)
        contexts.append(context)
        context.add_init_script(fingers.NOTE_IGNORED_TAPS)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        if role != "watcher":
            cookie, _, value = live.phone(role).headers["Cookie"].partition("=")
            context.add_cookies([{"name": cookie, "value": value, "domain": name, "path": "/"}])
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def pytest_collection_modifyitems(items):
    for item in items:
        if "launch_chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
    if any(item.get_closest_marker("browser") for item in items):
        from playwright.sync_api import expect

        expect.set_options(timeout=20_000)


@pytest.fixture
def bench(tmp_path):
    """A table on a clock that the test moves. See tests/table/bench.py."""
    table = Bench(tmp_path / "bench")
    yield table
    table.close()


@pytest.fixture
def blind(tmp_path):
    """Like `live`, with no camera."""
    with live_table(tmp_path / "data", camera=None) as table:
        yield table
