"""The small pictures: crests, shields, pile marks, arrows and the die."""

import math
from collections.abc import Iterable

from kaitenban_engine.match.state import Face, Match
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.art import die as die_art
from kaitenban_ui.art import marks, palette
from kaitenban_ui.screens.pictures.paint import paint
from kaitenban_ui.screens.toolkit import Box, Pen, Point, colours
from kaitenban_ui.screens.toolkit.box import arc, polar, towards
from kaitenban_ui.screens.toolkit.colours import Colour
from kaitenban_ui.views import words

PIPS = {
    1: ((0, 0),),
    2: ((1, -1), (-1, 1)),
    3: ((1, -1), (0, 0), (-1, 1)),
    4: ((-1, -1), (1, -1), (-1, 1), (1, 1)),
    5: ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)),
    6: ((-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)),
}


def crest(pen: Pen, centre: Point, radius: float, faction: Faction | None) -> None:
    """Draw a faction's beast. `None` is the Yellow Dragon."""
    paint(pen, marks.crest(centre, radius, faction))


def badge(pen: Pen, centre: Point, radius: float, faction: Faction | None) -> None:
    """Draw a person's crest, or a plain figure if they have no faction."""
    paint(pen, marks.badge(centre, radius, faction))


def crown(pen: Pen, centre: Point, size: float) -> None:
    paint(pen, marks.crown(centre, size))


def coin(pen: Pen, centre: Point, radius: float, text: str = "") -> None:
    paint(pen, marks.coin(centre, radius, text))


def pip_die(
    pen: Pen, centre: Point, size: float, pips: int, faction: Faction | None, share: float = 1
) -> None:
    """Draw a sugoroku die, `share` of the way through its fall. Once down it shows `pips`."""
    left = 1 - min(max(share, 0), 1)
    at = (centre[0], centre[1] - size * 0.9 * left * abs(math.cos(2.5 * math.pi * (1 - left))))
    shown = (pips + int(left * 7) * 5 - 1) % 6 + 1 if left * 7 >= 1 else pips
    with pen.turned(400 * left**2, at):
        edge = palette.of_beast(faction)
        pen.panel(Box.around(at, size, size), colours.PAPER, edge, size * 0.2, size * 0.08)
        if shown not in PIPS:
            pen.glyph(str(shown), at, size * 0.55, colours.INK)
        # The one is large and red, as on a Japanese die.
        radius, ink = (0.17, colours.LACQUER) if shown == 1 else (0.09, colours.INK)
        for x, y in PIPS.get(shown, ()):
            pen.disc((at[0] + x * size * 0.22, at[1] + y * size * 0.22), size * radius, ink)


def shield(pen: Pen, centre: Point, size: float, colour: Colour) -> None:
    outline = ((0, -0.5), (0.42, -0.36), (0.38, 0.16), (0, 0.52), (-0.38, 0.16), (-0.42, -0.36))
    pen.polygon([(centre[0] + x * size, centre[1] + y * size) for x, y in outline], colour)


def pile_colour(match: Match, pile: int) -> Colour:
    """A pile's colour: that of the player in front of whom it began."""
    return colours.of(match.players[pile].faction)


def pile_mark(
    pen: Pen,
    centre: Point,
    size: float,
    faction: Faction | None,
    name: str,
    everyone: Iterable[str],
) -> None:
    """Draw a pile as the crest and the name of the person in front of whom it began."""
    x, y = centre
    badge(pen, (x, y - size * 0.16), size * 0.4, faction)
    label = Box.around((x, y + size * 0.46), size * 1.7, 14)
    pen.text(words.short_or_faction(name, everyone, faction, 8), label, 13, least=8)


def curved_arrow(
    pen: Pen, centre: Point, radius: float, start: float, turn: float, colour: Colour, width: float
) -> None:
    head = min(width * 2.6 * 57.3 / radius, abs(turn)) * (1 if turn > 0 else -1)
    neck = start + turn - head
    if abs(turn - head) > 1:
        pen.line(arc(centre, radius, start, neck + head * 0.2), colour, width)
    wings = (polar(centre, radius + side * width * 1.5, neck) for side in (-1, 1))
    pen.polygon([polar(centre, radius, start + turn), *wings], colour)


def die(pen: Pen, centre: Point, size: float, face: Face) -> None:
    """Draw one face of the dimension die."""
    paint(pen, die_art.flat(centre, size, face))


def mini_card(pen: Pen, centre: Point, faction: Faction | None, owner: str) -> None:
    """Draw a pinned card on the turntable, with its owner's colour and initial."""
    pen.panel(Box.around(centre, 15, 19), colours.of(faction), colours.INK, radius=2)
    pen.glyph(owner[0], centre, 11, colours.INK)


def laurel(pen: Pen, centre: Point, radius: float, faction: Faction | None) -> None:
    """Draw a winner's badge in a wreath, which reaches half as far again."""
    paint(pen, marks.wreath(centre, radius * 1.5))
    badge(pen, centre, radius, faction)


def arrow(pen: Pen, start: Point, end: Point, colour: Colour) -> None:
    bearing = towards(start, end)
    neck = polar(end, -16, bearing)
    pen.line([polar(start, 16, bearing), polar(neck, 2, bearing)], colour, 5)
    pen.polygon([end, polar(neck, 9, bearing + 90), polar(neck, 9, bearing - 90)], colour)
