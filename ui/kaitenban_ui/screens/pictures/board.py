"""The sugoroku board on a screen."""

import math
from collections.abc import Iterable

from kaitenban_engine.sugoroku.state import Position
from kaitenban_ui.art import board, routes, standing
from kaitenban_ui.art.shapes import Shape, Tile
from kaitenban_ui.screens.pictures.paint import paint
from kaitenban_ui.screens.toolkit import Box, Pen, Point
from kaitenban_ui.views.story.story_reasons import Reason
from kaitenban_ui.views.sugoroku.squares import GRID


class BoardPicture:
    """The board, as large as fits in the middle of a box."""

    def __init__(self, pen: Pen, box: Box) -> None:
        self._pen, self._box = pen, box
        self._step = min(box.w, box.h) / board.SIDE

    def at(self, square: str) -> Point:
        (x, y), (across, down) = self._box.centre, GRID[square]
        return x + across * self._step, y + down * self._step

    def square_near(self, point: Point) -> str | None:
        nearest = min(GRID, key=lambda square: math.dist(self.at(square), point))
        return nearest if math.dist(self.at(nearest), point) <= 1.2 * self._step else None

    def draw(self, position: Position, turns: int, lit: str | None = None) -> None:
        """Draw the board without its pieces."""
        self._paint(board.ground(position, turns, lit))

    def pieces(self, before: Position, after: Position, share: float = 1) -> None:
        """Draw the pieces, `share` of the way through their walks between two positions."""
        self._paint(board.pieces(before, after, share))

    def reason(self, reason: Reason, turns: int) -> None:
        """Draw the board with one piece's way to a lit square."""
        self._paint(routes.shapes(reason, turns))

    def fade(self, position: Position, square: str, size: float) -> None:
        """Draw the square's colour in an earlier position, shrinking away."""
        w, h = (length * max(size, 0.1) for length in standing.tile_size(square))
        self._paint([Tile(GRID[square], w, h, board.tile_colour(position, square), 0.08)])

    def _paint(self, shapes: Iterable[Shape]) -> None:
        paint(self._pen, shapes, self._box.centre, self._step)
