"""A hand on a table's screens with no window: touches and keys go straight to the stage."""

import threading
from contextlib import contextmanager
from itertools import count

from kaitenban.table.display import table_screens
from kaitenban_ui.language import _
from kaitenban_ui.screens.toolkit.stage import Stage
from tests.ui.recording import RecordingPen


class Hand:
    """Places are pixels from the bottom left. `tests.ui.finger.Finger` is this in a real window."""

    _fingers = count()

    def __init__(self, table, demo=False):
        self.table = table
        self.open(demo)
        self.context.prefer(intro_seen=True, empty_seat="skip")
        table.wait(seconds=0.04)

    def open(self, demo=False, network=None):
        """`network` stands in for the table's own."""
        table, self.stop = self.table, threading.Event()
        parts = table.parts._replace(network=network or table.network)
        self.screens = table_screens(
            parts, None, self.stop, table.hardware if demo else None, False
        )
        self.context = self.screens.context
        self.put_up(self.screens)

    def put_up(self, screen_set):
        self._show(screen_set)
        self.table.each_frame = self.frame
        self.table.wait(seconds=0.4, frame=0.2)

    def _show(self, screen_set):
        self.stage = Stage(screen_set, lambda _box, scale, pressed: RecordingPen(scale, pressed))

    def frame(self):
        self.stage.tick()

    def close(self):
        self.table.each_frame = lambda: None

    def restart(self, network=None):
        self.close()
        self.table.close()
        self.table.power_on()
        self.open(network=network)

    @property
    def showing(self):
        return self.context.navigation.screen

    @property
    def text(self):
        return " | ".join(self.stage.pen.texts)

    def pixel(self, name):
        target = self.stage.find(name)
        assert target, f"no {name!r} among {[each.name for each in self.stage.pen.targets]}"
        return self.stage.pen.to_pixels(target.box.centre)

    @contextmanager
    def _finger_down(self, pixel):
        """Gives the function that slides the finger. It lifts at the end of the block."""
        finger, (width, height) = next(self._fingers), self.stage.size
        way = [(pixel[0] / width, 1 - pixel[1] / height)]

        def slide(to):
            way.append((to[0] / width, 1 - to[1] / height))
            self.stage.finger_moved(finger, way[-1])

        self.stage.finger_down(finger, way[0])
        yield slide
        self.stage.finger_up(finger, way[-1])

    def touch(self, *pixels):
        """Down at the first, along the others, and up."""
        with self._finger_down(pixels[0]) as slide:
            for pixel in pixels[1:]:
                self.table.wait(seconds=0.02)
                slide(pixel)

    def tap(self, *names):
        """What the menu does not show is looked for behind it, as a person would."""
        for before, name in zip((None, *names), names, strict=False):
            if before == "menu":
                self._look_for(name)
            self.touch(self.pixel(name))
            self.table.wait(seconds=0.6, frame=0.2)

    def _look_for(self, name):
        for door in (_("Settings"), _("More"), _("End the game")):
            if not self.stage.find(name) and self.stage.find(door):
                self.tap(door)
                if not self.stage.find(name):
                    self.tap("close", "menu")

    @contextmanager
    def holding(self, name):
        with self._finger_down(self.pixel(name)):
            yield
        self.table.wait(seconds=0.6, frame=0.2)

    def key(self, *names):
        for name in names:
            self.stage.press_key(name)
            self.table.wait(seconds=1.0, frame=0.2)
            self.stage.release_key(name)

    def type(self, text):
        self.stage.type_text(text)
        self.table.wait(seconds=0.1)

    def knock_out(self, *seats):
        for seat in seats:
            self.tap(f"seat {seat}", "out", "eliminate")
