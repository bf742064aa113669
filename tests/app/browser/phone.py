"""The site on a loopback server, under a sub-path, and a phone in Chromium that visits it."""

import base64
import mimetypes
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from kaitenban.storage.database import FILE_NAME, read_database
from kaitenban.storage.journal import Journal
from tests.app.event.shop import until

PATH = "/games/kaitenban/"
UPRIGHT, SIDEWAYS = (360, 640), (640, 360)
SETTLE_SECONDS = 0.42  # a tap on a button that has only just appeared is ignored
BUTTONS = """() => [...document.querySelectorAll("#buttons button")].map((each) => (
  { name: each.name, label: each.ariaLabel, box: each.getBoundingClientRect().toJSON() }
))"""
TWO_FRAMES = """async () => {
  for (const _ of "12") await new Promise((go) => {
    addEventListener("frame", go, { once: true });
    setTimeout(go, 2000);
  });
}"""
STORED = """async (wanted) => {
  const ask = (request) => new Promise((got) => (request.onsuccess = () => got(request.result)));
  const database = await ask(indexedDB.open(`kaitenban ${location.pathname}`));
  const blocks = database.transaction("blocks").objectStore("blocks");
  const parts = await ask(blocks.getAll(IDBKeyRange.bound([wanted, 0], [wanted, Infinity])));
  database.close();
  const reader = new FileReader();
  reader.readAsDataURL(new Blob(parts));
  return new Promise((read) => (reader.onload = () => read(reader.result.split(",")[1] ?? "")));
}"""


class StaticHost(ThreadingHTTPServer):
    """It sets no header but the type. `files` may be changed, and `asked` has every request."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.asked, self.is_up = files, [], True
        self.url = f"http://127.0.0.1:{self.server_port}{PATH}"

    def handle_error(self, *_request):
        """A browser that is killed hangs up."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.partition("?")[0].removeprefix(PATH) or "index.html"
        self.server.asked.append(name)
        if not self.server.is_up:
            return
        if name not in self.server.files:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header(
            "content-type", mimetypes.guess_type(name)[0] or "application/octet-stream"
        )
        self.send_header("content-length", len(self.server.files[name]))
        self.end_headers()
        self.wfile.write(self.server.files[name])

    def log_message(self, *_words):
        pass


@contextmanager
def hosting(files):
    with StaticHost(files) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        yield host
        host.shutdown()


def device(size=UPRIGHT, locale="en-GB", density=2):
    viewport = {"width": size[0], "height": size[1]}
    return {
        "viewport": viewport,
        "locale": locale,
        "device_scale_factor": density,
        "has_touch": True,
    }


class Phone:
    """A thumb on a tab. It finds each button by the name that a screen reader would say."""

    def __init__(self, context, url, state="playing"):
        self.page, self.url, self.faults = context.new_page(), url, []
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        self.open(state)

    # All that another browser's driver must supply.

    def go(self):
        self.page.goto(self.url)
        self.page.wait_for_selector("body:not([data-state=loading])", timeout=120_000)

    def run(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def touch(self, x, y):
        self.page.touchscreen.tap(x, y)

    def type(self, text):
        self.page.keyboard.insert_text(text)

    def open(self, state="playing"):
        self.go()
        assert self.state == state, self.faults

    @property
    def state(self):
        return self.run("() => document.body.dataset.state")

    @property
    def buttons(self):
        return self.run(BUTTONS)

    @property
    def text(self):
        return self.run("() => [...texts.children].map((each) => each.textContent).join(' | ')")

    def button(self, label):
        """By the start of what it is called; or, after #, by its name in the code."""
        found = (
            each
            for each in self.buttons
            if each["label"].startswith(label) or f"#{each['name']}" == label
        )
        return next(found, None)

    def waits(self, holds, what):
        try:
            return until(holds, seconds=30)
        except AssertionError:
            labels = [each["label"] for each in self.buttons]
            raise AssertionError(f"no {what!r} in {labels}, {self.text}, {self.faults}") from None

    def tap(self, *labels):
        for label in labels:
            self.waits(lambda label=label: self.button(label), label)
            time.sleep(SETTLE_SECONDS)
            box = self.waits(lambda label=label: self.button(label), label)["box"]
            assert min(box["width"], box["height"]) >= 44, label
            self.touch(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.run(TWO_FRAMES)

    def sees(self, text):
        self.waits(lambda: text in self.text, text)

    def is_ready_offline(self):
        return (
            self.run("async () => (await navigator.serviceWorker.getRegistration())?.active?.state")
            == "activated"
        )

    def stored(self, folder):
        """Write what the browser's store holds as a data folder, and give its game."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / FILE_NAME).write_bytes(base64.b64decode(self.run(STORED, f"/data/{FILE_NAME}")))
        with read_database(folder / FILE_NAME) as connection:
            (journal := Journal(connection)).verify()
            return journal.game

    def begin(self):
        """From a first visit to the first game's first turn."""
        self.tap("Start", "Start here", "Start game 1")
