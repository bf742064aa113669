"""The board as it tells one story: a piece, the way that it comes, and the square that matters."""

from collections.abc import Iterator
from itertools import pairwise

from kaitenban_engine.sugoroku.board import PIECES
from kaitenban_ui.art import board, marks, palette, standing
from kaitenban_ui.art.shapes import Disc, Line, Shape
from kaitenban_ui.views.story.story_reasons import Reason
from kaitenban_ui.views.sugoroku.squares import GRID


def shapes(reason: Reason, turns: int) -> Iterator[Shape]:
    """The board with no other piece on it, and the reason's square lit."""
    assert reason.position
    yield from board.ground(reason.position, turns, reason.square)
    if (walk := reason.walk) is None:
        return
    piece = PIECES[walk.piece]
    colour, points = (
        palette.of_beast(piece.faction),
        [GRID[piece.square(step)] for step in range(walk.start, walk.end + 1)],
    )
    for width, ink in ((0.24, palette.INK), (0.13, colour)):
        yield from (Line(segment, width, ink) for segment in pairwise(points))
        yield from (Disc(point, width / 2, ink) for point in points)
    yield Disc(points[0], 0.2, colour)
    square = piece.square(walk.end)
    (spot,) = standing.piece_spots(square, 1, standing.is_marked(reason.position, square))
    yield from board.mark(reason.position, square)
    yield from marks.token(spot.centre, spot.side, piece)
