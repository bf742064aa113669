"""The factions' points, turn by turn."""

from itertools import pairwise

from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.touch.pictures import symbols
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import Box, Point, polar
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views.chart_scale import graph

# The corners of each faction's mark, so that lines can be followed without their colours.
MARKS = dict(zip(FACTIONS, ((45, 135, 225, 315), (60, 180, 300), (0, 120, 240), ()), strict=True))


def draw(pen: Pen, box: Box, campaign: Campaign, size: float = 13) -> None:
    plot = Box(box.x + 3 * size, box.y + 2 * size, box.w - 6 * size, box.h - 5.2 * size)
    found = graph(campaign, plot.w, plot.h, crest=size - 1)

    def at(x: float, y: float) -> Point:
        return plot.x + x, plot.y + y

    pen.text(_("Points"), box.top(size + 3)[0], size, colours.DIM, "left", bold=False)
    pen.text(_("Sugoroku turn"), box.bottom(size + 3)[0], size, colours.DIM, bold=False)
    for points, y in found.rungs.items():
        pen.line([at(0, y), at(plot.w, y)], colours.RAISED)
        pen.glyph(str(points), at(-1.7 * size, y), size, colours.DIM)
    for turn, x in found.turns.items():
        pen.glyph(str(turn), at(x, plot.h + size + 1), size, colours.DIM)
    for faction, line in found.lines.items():
        for segment in pairwise(at(*point) for point in line):
            pen.line(segment, colours.FACTION[faction], size / 4.3)
        for point in line[1:] or line:
            if corners := [polar(at(*point), size / 2.1, each) for each in MARKS[faction]]:
                pen.polygon(corners, colours.FACTION[faction])
            else:
                pen.disc(at(*point), size / 2.8, colours.PANEL, colours.FACTION[faction], size / 7)
    for faction, point in found.crests.items():
        symbols.crest(pen, at(*point), size - 1, faction)
