"""A twin of the emulated table, in the tests' own window.

It is played in step with the emulated one. So it knows where each button is, and what the emulated
screen should look like, and the tests need neither coordinates nor stored pictures.
"""

import io
import time

from PIL import Image, ImageChops, ImageFilter

from kaitenban.storage.database import FILE_NAME
from kaitenban_ui.display.kivy.widget import png
from tests.ui.sidetrips import Unplugged

SETTLE_SECONDS = 1.0  # a tap straight after a change of screen is taken for a double tap
# Two processes may space the same letters a pixel apart, and so wrap a button's label differently.
BUTTON_BLUR, SCREEN_BLUR = 8, 2
CHANGED = 32  # of 255: how far apart two pixels are before they count as different
# The share of pixels that may differ. A whole screen has clocks and estimates on it.
BUTTON_LEEWAY, SCREEN_LEEWAY = 0.015, 0.03


class Twin:
    """`screen` is a `tests.ui.finger.Finger`. `rotation` is how the guest's picture is turned."""

    def __init__(self, guest, screen, rotation=0):
        self._guest, self._screen, self._rotation = guest, screen, rotation
        screen.close()
        self._open()

    def tap(self, *names):
        """Wait for each button to be on the guest's screen, and then tap it on both."""
        for name in names:
            self._await(self._area(name), f"the button {name!r}")
            time.sleep(SETTLE_SECONDS)
            (x, y), (width, height) = self.place(name), self._screen.stage.size
            self._guest.tap((x, y))
            self._screen.touch((x * width, (1 - y) * height))  # Kivy turns it, as for a panel
            self._screen.table.wait(seconds=0.6, frame=0.2)

    def place(self, name):
        """Where on the guest's panel this button is, in fractions from the top left."""
        (x, y), (width, height) = self._screen.pixel(name), self._screen.stage.size
        x, y = x / width, 1 - y / height
        for _quarter in range(self._rotation // 90):
            x, y = y, 1 - x
        return x, y

    def looks_the_same(self, name):
        """Wait for the whole screens to agree, and keep the guest's under this name."""
        self._await(None, f"the screen {name!r}")
        self._guest.screenshot(name)

    def take_over_the_games(self):
        """Restart on a copy of the guest's stored games, with the dice that it rolled."""
        table = self._screen.table
        self._screen.close()
        table.close()
        for file in table.folder.glob(f"{FILE_NAME}*"):
            file.unlink()
        (table.folder / FILE_NAME).write_bytes(self._guest.games())
        table.power_on()
        self._open()

    def line_up(self):
        """Give the twin's sensor its zero again, which it lost in taking over a game in play."""
        self._screen.stage.activate("Lined up")
        self._screen.table.wait(seconds=6, frame=0.5)

    def _open(self):
        """With what the real program adds to Set-up: the guided game, and Phones."""
        self._screen.open(network=Unplugged(self._screen.table))
        self._screen.context.begin_guided_game = lambda: None
        self._screen.stage._draw()
        self._screen.table.wait(seconds=0.4, frame=0.2)

    def _area(self, name):
        self._screen.pixel(name)  # which says what there is, if there is no such button
        stage = self._screen.stage
        x, y, w, h = stage.find(name).box
        left, top = stage.pen.to_pixels((x, y))
        right, bottom = stage.pen.to_pixels((x + w, y + h))
        return left, stage.size[1] - top, right, stage.size[1] - bottom

    def _await(self, area, what):
        expected = Image.open(io.BytesIO(png(self._screen.app.widget))).convert("RGB")
        expected.save(self._guest.pictures / "expected.png")

        def agrees():
            seen = self._guest.screenshot().rotate(-self._rotation, expand=True)
            blur, leeway = (BUTTON_BLUR, BUTTON_LEEWAY) if area else (SCREEN_BLUR, SCREEN_LEEWAY)
            return difference(seen.crop(area), expected.crop(area), blur) < leeway

        self._guest.until(agrees, what)


def difference(one, other, blur):
    """The share of pixels that differ."""
    if one.size != other.size:
        return 1
    blurred = (each.filter(ImageFilter.GaussianBlur(blur)) for each in (one, other))
    counts = ImageChops.difference(*blurred).convert("L").histogram()
    return sum(counts[CHANGED:]) / sum(counts)
