"""A `Phone` in WebKitGTK, Safari's engine, driven over WebDriver."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.app.browser.phone import UPRIGHT, Phone
from tests.app.event.shop import free_port, until
from tests.desktop import xvfb

DRIVER = shutil.which("WebKitWebDriver")
# Its window has a least width, so the table's room is narrowed to a phone's instead.
NARROW = "([w, h]) => { room.style.cssText = `width:${w}px;height:${h}px`; }"


class WebKitPhone(Phone):
    def __init__(self, session, url):
        self.session, self.url, self.faults = session, url, []
        self.open()

    def ask(self, path, **body):
        answer = self.session.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def go(self):
        self.ask("url", url=self.url)
        until(lambda: self.state != "loading", seconds=180)
        self.run(NARROW, UPRIGHT)
        until(self._is_narrow, seconds=60)  # or a tap would go where a button used to be

    def _is_narrow(self):
        boxes = [each["box"] for each in self.buttons]
        right = max(box["x"] + box["width"] for box in boxes)
        return right - min(box["x"] for box in boxes) <= UPRIGHT[0]

    def run(self, function, argument=None):
        return self.ask(
            "execute/sync", script=f"return ({function})(arguments[0])", args=[argument]
        )

    def touch(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        press = [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        self.ask("actions", actions=[{"type": "pointer", "id": "thumb", "actions": [move, *press]}])

    def type(self, text):
        self.run("(text) => document.execCommand('insertText', false, text)", text)


@contextmanager
def webkit_phone(url):
    port, browser = free_port(), next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    options = {"binary": str(browser), "args": ["--automation"]}
    with (
        xvfb("-screen", "0", "1280x1024x24") as display,
        subprocess.Popen(
            [DRIVER, f"--port={port}"], env=os.environ | {"DISPLAY": display}
        ) as driver,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=180) as client,
    ):

        def begin():
            with suppress(httpx.ConnectError):
                wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
                return client.post("session", json={"capabilities": wanted}).json()["value"]

        try:
            session = client.base_url.join(f"session/{until(begin)['sessionId']}")
            client.base_url = session
            client.post("window/rect", json={"width": 900, "height": 900})
            try:
                yield WebKitPhone(client, url)
            finally:
                client.delete(session)
        finally:
            driver.terminate()
