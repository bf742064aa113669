"""The one Kivy widget, which shows a `Stage`, and its screenshot."""

import tempfile
from pathlib import Path
from typing import Any

from kivy.graphics import Color, Fbo, InstructionGroup, Rectangle
from kivy.uix.widget import Widget

from kaitenban_ui.display.kivy import backdrop
from kaitenban_ui.display.kivy.pen import KivyPen
from kaitenban_ui.screens.toolkit import Box, Pen, Point
from kaitenban_ui.screens.toolkit.screen_set import ScreenSet
from kaitenban_ui.screens.toolkit.stage import Stage
from kaitenban_ui.state.hardware import SMALLEST


class StageWidget(Widget):  # type: ignore[misc]
    """Shows a stage, and passes touches on to it."""

    def __init__(self, screen_set: ScreenSet, size: Point = SMALLEST) -> None:
        super().__init__(size=size)
        self._ground, self._above = InstructionGroup(), InstructionGroup()
        # Most of a screen stands still, so a frame costs one picture and the parts that move.
        self._buffer, self._picture = Fbo(size=SMALLEST), Rectangle()
        self._buffer.add(self._ground)
        for each in (self._buffer, Color(1, 1, 1), backdrop.opaque(self._picture), self._above):
            self.canvas.add(each)
        self.stage = Stage(screen_set, self._new_pen, size)
        self.bind(size=lambda _widget, size: setattr(self.stage, "size", tuple(size)))

    def _new_pen(self, box: Box, scale: float, pressed: set[str]) -> Pen:
        self._picture.size = self._buffer.size = (max(int(self.width), 1), max(int(self.height), 1))
        self._picture.texture = texture = self._buffer.texture
        texture.min_filter = texture.mag_filter = "nearest"  # it is shown pixel for pixel
        self._ground.clear()
        self._above.clear()
        backdrop.draw(self._ground, tuple(self.size), scale)
        origin = ((self.width - box.w * scale) / 2, (self.height + box.h * scale) / 2)
        return KivyPen(self._ground, self._above, origin, scale, pressed)

    def _place(self, touch: Any) -> Point:
        return touch.x / self.width, 1 - touch.y / self.height

    def on_touch_down(self, touch: Any) -> None:
        if getattr(touch, "button", None) in (None, "left"):
            self.stage.finger_down(touch.uid, self._place(touch))

    def on_touch_move(self, touch: Any) -> None:
        self.stage.finger_moved(touch.uid, self._place(touch))

    def on_touch_up(self, touch: Any) -> None:
        self.stage.finger_up(touch.uid, self._place(touch))


def png(widget: Any) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "picture.png")
        widget.export_to_png(str(path))
        return path.read_bytes()
