"""The Windows zip under Wine, from a double click to an event. Run scripts/wine."""

import os
import shutil
import subprocess
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from PIL import ImageGrab

from tests.app.event.shop import form_in, until
from tests.ui.sidetrips import Unplugged

ZIP = Path(__file__).parents[2] / ".venv/windows.zip"
PICTURES = ZIP.with_name("wine")

pytestmark = pytest.mark.long


class Windows:
    """A Wine prefix on an X display, with the zip unpacked in a folder of a Japanese name."""

    def __init__(self, folder, display):
        self.display, self.opened = display, folder / "opened"
        self.top = folder / "店の PC/Kaitenban"
        self._environment = os.environ | {
            "DISPLAY": display,
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
            "OPENED": f"Z:{self.opened}",
            "LC_ALL": "C.UTF-8",
        }
        self.run("wine", "winecfg", "-v", "win10")
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(self.top.parent)
        (self.top / "runtime/DLLs/_wmi.pyd").unlink()
        packages = self.top / "runtime/Lib/site-packages"
        shutil.copy(Path(__file__).with_name("for_wine.py"), packages / "sitecustomize.py")

    def run(self, *command):
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        return subprocess.run(command, env=self._environment, timeout=200, **quiet).stdout

    @contextmanager
    def double_click(self, program):
        piped = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(["wine", program], env=self._environment, **piped) as process:
            try:
                yield process
            finally:
                process.kill()

    def windows(self, title):
        return self.run("xdotool", "search", "--onlyvisible", "--name", title).split()

    def click(self, window, hand, name):
        """Click where a `Hand` finds this button on its own copy of the screen."""
        x, y = hand.pixel(name)
        hand.tap(name)
        time.sleep(2)
        self.run("xdotool", "mousemove", "--window", window, f"{x:.0f}", f"{480 - y:.0f}")
        self.run("xdotool", "sleep", "0.3", "mousedown", "1", "sleep", "0.1", "mouseup", "1")

    def looks(self, name):
        time.sleep(3)
        PICTURES.mkdir(exist_ok=True)
        ImageGrab.grab(xdisplay=self.display).save(PICTURES / f"{name}.png")


@pytest.fixture(scope="module")
def windows(request, tmp_path_factory):
    machine = Windows(tmp_path_factory.mktemp("wine"), request.getfixturevalue("display"))
    yield machine
    machine.run("wineserver", "--kill")  # this prefix's own


def test_started_from_inside_the_zip_it_says_to_extract_it(windows, tmp_path):
    with windows.double_click(shutil.copy(windows.top / "Kaitenban.exe", tmp_path)):
        until(lambda: windows.windows("回転盤 Kaitenban"))
        windows.looks("not-extracted")
    until(lambda: not windows.windows("Kaitenban"))


def test_a_double_click_and_one_button_begin_an_event(windows, screen):
    # The one change to what a shop would run: its pages are served to this machine alone.
    settings = windows.top / "runtime/Lib/site-packages/kaitenban/web/settings.py"
    settings.write_text(settings.read_text().replace('"0.0.0.0"', '"127.0.0.1"'))
    screen.context.display = screen.context.display._replace(other_screen=tuple)
    screen.context.network = screen.context.network or Unplugged(screen.table)
    screen.context.begin_guided_game = tuple
    screen.stage.redraw()
    screen.table.wait(seconds=0.6)
    with windows.double_click(windows.top / "Kaitenban.exe"):
        (table,) = until(lambda: windows.windows("^Kaitenban$"), seconds=200)
        windows.looks("table")
        windows.click(table, screen, "Run an event")
        url = until(lambda: windows.opened.exists() and windows.opened.read_text(), seconds=100)
        with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as browser:
            page = browser.get(url)
            page = browser.post(page.url, data=form_in(page.text, "event") | {"name": "金曜の会"})
            names = "\n".join(f"選手{number}" for number in range(8))
            browser.post(page.url, data=form_in(page.text, "enter") | {"names": names})
            page = browser.get(page.url.join("/organiser/round"))
            page = browser.post(page.url, data=form_in(page.text, "seat"))
            assert "Table 2" in page.text
            script = browser.get(page.url.join("/static/forms.js"))
            assert script.headers["content-type"].startswith("text/javascript")
        windows.looks("run-an-event")
        screen.context.network.open_kiosk = lambda *_where: None
        windows.click(table, screen, "Scoreboard")
        until(lambda: len(windows.windows("^Kaitenban$")) == 2, seconds=200)
        time.sleep(5)
        windows.looks("kiosk")

        with windows.double_click(windows.top / "Kaitenban.exe"):
            until(lambda: windows.windows("Kaitenban has stopped"), seconds=100)
            windows.looks("second-start")
