"""Debian's Firefox and WebKit, which Playwright cannot drive. Both take the commands of W3C WebDriver."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from functools import partial
from itertools import takewhile

from benchmarks.client import Client

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
PATIENCE = 60  # seconds
TIMEOUTS = {"implicit": 25_000}
QUIET_FIREFOX = {
    "network.dns.disabled": True,  # so it can reach only an address that it is given
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "app.normandy.enabled": False,
    "dom.push.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "browser.newtabpage.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


class Browser:
    """One window. Looking for an element waits until there is one."""

    def __init__(self, command):
        self._command = command

    def open(self, address):
        self._command("Navigate", "/url", url=address)

    def find(self, selector):
        look = partial(self._command, "FindElement", "/element", using="css selector", value=selector)
        with suppress(AssertionError):  # a look ends with its page, if that is left meanwhile
            return look()[ELEMENT]
        return look()[ELEMENT]

    def tap(self, selector):
        """Waits until the control takes taps."""
        element = self.find(f"html:not([style*=hidden]) :is({selector}):not([aria-disabled])")
        self._command("ElementClick", f"/element/{element}/click", id=element)

    def text(self, selector):
        script, element = "return arguments[0].innerText", {ELEMENT: self.find(selector)}
        return " ".join(
            self._command("ExecuteScript", "/execute/sync", script=script, args=[element]).split()
        )


@contextmanager
def firefox(folder):
    """Through Marionette, whose messages are JSON after their length and a colon."""
    port = _free_port()
    settings = QUIET_FIREFOX | {"marionette.port": port}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
    (folder / "user.js").write_text("".join(lines))
    words = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder]
    with (
        _running(words, folder, MOZ_CRASHREPORTER_DISABLE="1", MOZ_REMOTE_SETTINGS_DEVTOOLS="1"),
        _connected(port) as wire,
        wire.makefile("rb") as answers,
    ):

        def receive():
            return json.loads(
                answers.read(int(b"".join(takewhile(bytes.isdigit, iter(lambda: answers.read(1), b"")))))
            )

        def command(name, _path, **fields):
            message = json.dumps([0, 0, f"WebDriver:{name}", fields]).encode()
            wire.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            assert not error, (error["message"], fields)
            return result.get("value")

        receive()
        command("NewSession", "", timeouts=TIMEOUTS)
        yield Browser(command)


@contextmanager
def webkit(folder):
    """WebKitGTK's MiniBrowser, on a screen of its own."""
    port = _free_port()
    with _running(["Xvfb", "-displayfd", "1", "-screen", "0", "800x1000x24"], folder) as screen:
        display = f":{int(screen.stdout.readline())}"
        plainly = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1", "no_proxy": "*"}
        with _running(["WebKitWebDriver", f"--port={port}"], folder, DISPLAY=display, **plainly):
            _connected(port).close()
            driver = Client(port)
            wanted = {"capabilities": {"alwaysMatch": {"timeouts": TIMEOUTS}}}
            session = driver.post("/session", wanted).accepted()["value"]["sessionId"]
            yield Browser(
                lambda _, path, **fields: driver.post(f"/session/{session}{path}", fields).accepted()["value"]
            )


@contextmanager
def _running(words, home, **variables):
    environment = os.environ | {"HOME": str(home)} | variables
    with subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, start_new_session=True) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def _connected(port):
    """Neither program says when it is listening."""
    for _ in range(10 * PATIENCE):
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), 2 * PATIENCE)
        time.sleep(0.1)
    raise TimeoutError("The browser did not start.")
