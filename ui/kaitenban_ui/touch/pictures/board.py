"""The sugoroku board: a 田 stood on its corner."""

import math
from collections import defaultdict
from itertools import pairwise

from kaitenban_engine.sugoroku import board
from kaitenban_engine.sugoroku.board import Piece
from kaitenban_engine.sugoroku.state import Position
from kaitenban_ui.language import _
from kaitenban_ui.touch.pictures import symbols
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import Box, Point, polar, towards
from kaitenban_ui.touch.toolkit.colours import Colour, mix
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import words
from kaitenban_ui.views.squares import GRID, HALF

LIFT = 0.3  # how far above its square's middle a piece stands, in steps


def _looks(position: Position, square: str) -> tuple[Colour, Colour, str]:
    """A square's colour, its mark's colour, and its mark."""
    if base := board.BASES.get(square):
        return colours.FACTION[base], colours.INK, words.FACTION_KANJI[base]
    if square == board.CENTRE:
        return colours.DRAGON, colours.INK, "黄"
    if square in position.keepers:
        return mix(colours.INK, colours.DRAGON, 0.3), colours.DRAGON, words.KEEPER_KANJI[square]
    if owner := position.owners.get(square):
        fill = mix(colours.INK, colours.FACTION[owner], 0.78)
        return fill, colours.INK, words.FACTION_KANJI[owner]
    return mix(colours.RAISED, colours.SEASON[board.season(position.turn)], 0.12), colours.INK, ""


class BoardPicture:
    def __init__(self, pen: Pen, box: Box) -> None:
        self._pen, self._box = pen, box
        self._step = min(box.w, box.h) / (2 * HALF + 2)

    def at(self, square: str) -> Point:
        return self._point(GRID[square])

    def square_near(self, point: Point) -> str | None:
        nearest = min(GRID, key=lambda square: math.dist(self.at(square), point))
        return nearest if math.dist(self.at(nearest), point) <= 1.5 * self._step else None

    def fade(self, position: Position, square: str, size: float) -> None:
        """The square's colour in an earlier position, shrinking away."""
        self._tile(self.at(square), 0.92 * max(size, 0.1), _looks(position, square)[0])

    def _point(self, steps: Point) -> Point:
        x, y = self._box.centre
        return x + steps[0] * self._step, y + steps[1] * self._step

    def draw(self, position: Position, turns: int, lit: str | None = None) -> None:
        season = colours.SEASON[board.season(position.turn)]
        self._tile(self._box.centre, HALF + 1, mix(colours.INK, season, 0.5))
        for base, faction in board.BASES.items():
            quarter = self._point((GRID[base][0] / 2, GRID[base][1] / 2))
            self._tile(quarter, 2.95, mix(colours.INK, colours.FACTION[faction], 0.07))
            faint = mix(colours.INK, colours.FACTION[faction], 0.3)
            self._pen.glyph(words.GUARDIAN_KANJI[faction], quarter, self._step * 1.5, faint)
        if lit:
            self._tile(self.at(lit), 1.25, colours.GOLD)
        occupied = {position.square_of(piece) for piece in board.PIECES}
        for square in board.SQUARES:
            self._square(position, square, square in occupied)
        self._chains(position)
        self._corners(position, turns, season)

    def _tile(self, centre: Point, reach: float, colour: Colour) -> None:
        side = reach * self._step * math.sqrt(2)
        with self._pen.turned(45, centre):
            self._pen.panel(Box.around(centre, side, side), colour, radius=3)

    def _square(self, position: Position, square: str, occupied: bool) -> None:
        at, (fill, ink, mark) = self.at(square), _looks(position, square)
        if square in board.BASES:
            self._tile(at, 1.02, colours.GOLD)
        self._tile(at, 0.92, fill)
        size = self._step
        if occupied:
            at, size = (at[0], at[1] + size * 0.46), size * 0.68  # make room for the pieces
        if square in position.guards:
            symbols.shield(self._pen, at, size * 1.15, colours.INK)
            ink = colours.PAPER
        if mark:
            self._pen.glyph(mark, at, size * 0.64, ink)

    def _chains(self, position: Position) -> None:
        """A gold link between squares of one area that have one owner."""
        for area in board.AREAS:
            for owner in board.FACTIONS:
                held = [self.at(each) for each in area if position.owners.get(each) == owner]
                for start, end in pairwise(held):
                    bearing = towards(start, end)
                    gap = self._step * 0.48
                    ends = [polar(start, gap, bearing), polar(end, -gap, bearing)]
                    self._pen.line(ends, colours.INK, 7)
                    self._pen.line(ends, colours.GOLD, 4)

    def _corners(self, position: Position, turns: int, season: Colour) -> None:
        pen, (x, y, w, h) = self._pen, self._box
        pen.disc((x + 30, y + 32), 27, colours.INK, season, 2)
        pen.glyph(words.SEASON_KANJI[board.season(position.turn)], (x + 30, y + 32), 30, season)
        if (name := words.season_name(position.turn)) not in words.SEASON_KANJI:
            pen.text(name, Box(x + 64, y + 18, 90, 26), 17, season, "left")
        count = _("Turn {n} of {turns}", n=position.turn, turns=turns)
        pen.text(count, Box(x + w - 160, y + 18, 154, 26), 17, colours.PAPER, "right")

        def key(left: float, row: int, text: str) -> Point:
            at = (left + 12, y + h - 14 - 25 * row)
            pen.text(text, Box(left + 28, at[1] - 10, 76, 20), 13, colours.DIM, "left", False)
            return at

        self._token(key(x, 2, _("Player")), board.PLAYERS[3], 9)
        self._token(key(x, 1, _("Partner")), board.PARTNERS[3], 9)
        self._token(key(x, 0, _("Boss")), board.BOSSES[0], 9)
        pen.glyph("甲", key(x + w - 100, 2, _("Keeper")), 15, colours.DRAGON)
        guard = key(x + w - 100, 1, _("Guard"))
        symbols.shield(pen, guard, 19, colours.PAPER)
        symbols.shield(pen, guard, 14, colours.INK)
        link = key(x + w - 100, 0, _("Chain"))
        pen.line([polar(link, 8, 135), polar(link, -8, 135)], colours.GOLD, 4)

    def pieces(self, before: Position, after: Position, share: float = 1) -> None:
        """The pieces, `share` of the way through their hops from one position to the next."""
        standing: dict[str, list[Piece]] = defaultdict(list)
        hopping = []
        for piece in board.PIECES.values():
            start, end = before.steps[piece.name], after.steps[piece.name]
            done, part = divmod(start + (end - start) * share, 1)
            if part:
                (x0, y0), (x1, y1) = (self.at(piece.square(int(done) + i)) for i in (0, 1))
                lift = self._step * (LIFT + 0.7 * math.sin(part * math.pi))
                hopping.append(((x0 + (x1 - x0) * part, y0 + (y1 - y0) * part - lift), piece))
            else:
                standing[piece.square(int(done))].append(piece)
        for square, here in standing.items():
            x, y = self.at(square)
            spread = self._step * min(0.8, 1.8 / len(here))
            for number, piece in enumerate(here):
                at = (x + (number - (len(here) - 1) / 2) * spread, y - self._step * LIFT)
                self._token(at, piece, self._step * 0.46)
        for at, piece in hopping:
            self._token(at, piece, self._step * 0.46)

    def _token(self, at: Point, piece: Piece, size: float) -> None:
        """A player is a shogi piece, a partner a disc, and a boss a spiked disc."""
        pen, faction = self._pen, piece.faction
        colour = colours.FACTION[faction] if faction else colours.DRAGON
        if piece.role == "player":
            shogi = ((0, -1.2), (0.8, -0.8), (1.05, 1.05), (-1.05, 1.05), (-0.8, -0.8))
            for grow, fill in ((size + 1.8, colours.INK), (size, colour)):
                pen.polygon([(at[0] + x * grow, at[1] + y * grow) for x, y in shogi], fill)
        elif piece.role == "partner":
            pen.disc(at, size, colour, colours.INK)
        else:
            for grow, fill in ((size + 2, colours.INK), (size, colour)):
                spikes = [polar(at, grow * (0.85 if i % 2 else 1.15), i * 22.5) for i in range(17)]
                pen.polygon([at, *spikes], fill)
        mark = words.FACTION_KANJI[faction] if faction else "龍"
        pen.glyph(mark, at, size * (1.25 if piece.role == "player" else 1.05), colours.INK)
