"""The shapes that a drawing is a list of. Kivy and SVG each know how to draw these."""

from typing import NamedTuple

from kaitenban_ui.art.figure import Figure, Point
from kaitenban_ui.art.palette import INK, Colour


class Tile(NamedTuple):
    """A rectangle with round corners."""

    centre: Point
    w: float
    h: float
    colour: Colour
    corner: float = 0


class Disc(NamedTuple):
    """A filled circle."""

    centre: Point
    radius: float
    colour: Colour


class Polygon(NamedTuple):
    """A filled outline, every corner of which is in sight of the first."""

    points: tuple[Point, ...]
    colour: Colour


class Line(NamedTuple):
    """A stroke through some points."""

    points: tuple[Point, ...]
    width: float
    colour: Colour


class Label(NamedTuple):
    """One line of text, centred on a point, or starting there if it is given a `room`."""

    at: Point
    size: float
    text: str
    colour: Colour
    room: float = 0


class Stamp(NamedTuple):
    """A figure in one colour. `ground` is the colour under it, which its cuts show."""

    centre: Point
    radius: float
    figure: Figure
    colour: Colour
    ground: Colour = INK


class Decal(NamedTuple):
    """A stamp seen at a slant. Its corners run anticlockwise from the figure's lower left."""

    corners: tuple[Point, ...]
    figure: Figure
    colour: Colour
    ground: Colour = INK


Shape = Tile | Disc | Polygon | Line | Label | Stamp | Decal
