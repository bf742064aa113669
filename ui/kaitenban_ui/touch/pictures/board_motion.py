"""One step of the sugoroku in motion: pieces hop, land changes colour, and points fly."""

import math
from collections.abc import Callable
from functools import partial

from kaitenban_engine.sugoroku.board import BASES, Faction
from kaitenban_engine.sugoroku.events import Fought, Payment
from kaitenban_ui.touch.pictures.board import BoardPicture
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import Point, polar
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import replay

HOME = {faction: square for square, faction in BASES.items()}


def animate(
    pen: Pen, drawing: BoardPicture, step: replay.Step, elapsed: Callable[[], float]
) -> None:
    """Draw over a board that already shows the position after the step."""

    def share() -> float:
        return min(max((elapsed() - step.begins) / step.seconds / 0.85, 0), 1)

    pen.live(share, partial(_draw, pen, drawing, step))


def _draw(pen: Pen, drawing: BoardPicture, step: replay.Step, share: float) -> None:
    square = replay.square_of(step.event)
    if square and share < 1 and step.before.owners.get(square) != step.after.owners.get(square):
        drawing.fade(step.before, square, 1 - share)
    drawing.pieces(step.before, step.after, share)
    if square and share < 1 and isinstance(step.event, Fought):
        for number, payment in enumerate(step.event.payments):
            _coin(pen, drawing, square, payment, max(share - 0.15 * number, 0))


def _coin(pen: Pen, drawing: BoardPicture, square: str, payment: Payment, share: float) -> None:
    """From the payer's base to the payee's; the bank's end is the square of the fight."""

    def end(faction: Faction | None) -> Point:
        return drawing.at(HOME[faction] if faction else square)

    (x0, y0), (x1, y1), eased = end(payment.payer), end(payment.payee), share**2 * (3 - 2 * share)
    at = polar((x0 + (x1 - x0) * eased, y0 + (y1 - y0) * eased), -24 * math.sin(math.pi * share), 0)
    pen.disc(at, 18, colours.GOLD, colours.PAPER, 2)
    pen.glyph(str(payment.amount), at, 21, colours.INK)
