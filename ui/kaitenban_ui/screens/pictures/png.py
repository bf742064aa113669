"""A still picture as a PNG, drawn by Pillow, so that it needs no display."""

import io
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NoReturn

from PIL import Image, ImageDraw, ImageFont

from kaitenban_ui.art import raster
from kaitenban_ui.art.figure import Figure
from kaitenban_ui.screens.toolkit import Box, Pen, Point, colours
from kaitenban_ui.screens.toolkit.colours import Colour
from kaitenban_ui.screens.toolkit.text import LEADING, Font

FINE = 2
"""It is drawn this many times larger and then reduced, since Pillow's edges are not smooth."""


def draw_png(sheet: Box, scale: float, draw: Callable[[Pen], None]) -> bytes:
    size = (round(sheet.w * scale * FINE), round(sheet.h * scale * FINE))
    draw(PillowPen(image := Image.new("RGB", size, _ink(colours.INK)[:3]), scale * FINE))
    image.reduce(FINE).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _ink(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in colour)


@lru_cache(maxsize=16)
def _face(font: Font) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font.file, font.pixels)


class PillowPen(Pen):
    """The `Pen` of a saved picture, in which nothing turns or moves."""

    def __init__(self, image: Image.Image, scale: float) -> None:
        super().__init__(scale, set())
        self._image, self._draw = image, ImageDraw.Draw(image, "RGBA")

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self.scale, y * self.scale) for x, y in points]

    @staticmethod
    def measure(line: str, font: Font) -> float:
        return _face(font).getlength(line)

    def text_lines(
        self, lines: Sequence[str], font: Font, colour: Colour, box: Box, spare: Point
    ) -> None:
        (x, y, w, h), step = (each * self.scale for each in box), font.pixels * LEADING
        middle = y + (h - font.pixels - step * (len(lines) - 1)) * spare[1] + font.pixels / 2
        for number, line in enumerate(lines):
            at = (x + (w - self.measure(line, font)) * spare[0], middle + number * step)
            self._draw.text(at, line, _ink(colour), _face(font), anchor="lm")

    def panel(
        self, box: Box, fill: Colour, edge: Colour | None = None, radius: float = 8, line: float = 1
    ) -> None:
        corners = self._pixels([(box.x, box.y), (box.x + box.w, box.y + box.h)])
        outline, width = _ink(edge) if edge else None, round(line * self.scale)
        self._draw.rounded_rectangle(corners, radius * self.scale, _ink(fill), outline, width)

    def circle(self, centre: Point, radius: float, fill: Colour) -> None:
        self._draw.circle(self._pixels([centre])[0], radius * self.scale, _ink(fill))

    def polygon(self, points: Sequence[Point], fill: Colour, smooth: bool = True) -> None:
        self._draw.polygon(self._pixels(points), _ink(fill))

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        self._draw.line(self._pixels(points), _ink(colour), round(width * self.scale), "curve")

    def stamp(self, centre: Point, radius: float, figure: Figure, colour: Colour) -> None:
        side = max(round(2 * radius * self.scale / FINE), 1)
        mask = Image.frombytes("L", (side, side), raster.coverage(figure, side))
        x, y = (round(each * self.scale - side * FINE / 2) for each in centre)
        self._image.paste(_ink(colour)[:3], (x, y), mask.resize((side * FINE, side * FINE)))

    def _not_in_a_still(self, *_arguments: Any, **_named: Any) -> NoReturn:
        raise TypeError("A saved picture has only plain shapes, figures and text.")

    veil = decal = photo = dots = rotation = turning = layer = cover = _not_in_a_still
