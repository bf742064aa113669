"""The sugoroku board, a 田, as shapes. Lengths are in squares, from its centre."""

import math
from collections.abc import Iterator
from itertools import pairwise

from kaitenban_engine.sugoroku import board
from kaitenban_engine.sugoroku.state import Position
from kaitenban_ui.art import beasts, marks, palette, standing
from kaitenban_ui.art.figure import Point
from kaitenban_ui.art.palette import DRAGON, GOLD, INK, PAPER, Colour, mix
from kaitenban_ui.art.seasons import EMBLEMS
from kaitenban_ui.art.shapes import Label, Line, Shape, Stamp, Tile
from kaitenban_ui.language import _
from kaitenban_ui.views import words
from kaitenban_ui.views.sugoroku.squares import GRID, HALF

PALE = board.Faction.BYAKKO  # its land takes dark marks
SIDE = 2 * HALF + 1.2


def ground(position: Position, turns: int, lit: str | None = None) -> Iterator[Shape]:
    """The board's shapes, all but the pieces."""
    season = palette.SEASON[board.season(position.turn)]
    earth = mix(INK, season, 0.1)
    yield Tile((0, 0), SIDE, SIDE, mix(INK, season, 0.6), 0.2)
    yield Tile((0, 0), SIDE - 0.07, SIDE - 0.07, earth, 0.17)
    yield from _quarters(position, earth)
    yield from _key(position, turns)
    chained: set[str] = set()
    for area in board.AREAS:
        for owner in board.FACTIONS:
            for pair in pairwise(each for each in area if position.owners.get(each) == owner):
                chained.update(pair)
                yield Line(tuple(GRID[each] for each in pair), 0.3, GOLD)
    for square in sorted(board.SQUARES, key=lambda each: each == lit):
        if square == lit:
            w, h = standing.tile_size(square)
            yield Tile(GRID[square], w + 0.4, h + 0.4, palette.ALERT, 0.24)
        yield from _tile(
            position, square, PAPER if square == lit else GOLD if square in chained else None
        )
        yield from mark(position, square)


def tile_colour(position: Position, square: str) -> Colour:
    if base := board.BASES.get(square):
        return mix(INK, palette.FACTION[base], 0.2)
    if owner := position.owners.get(square):
        return mix(INK, palette.FACTION[owner], 0.72 if owner == PALE else 0.58)
    if square == board.CENTRE or square in position.keepers:
        return mix(INK, DRAGON, 0.2)
    return mix(palette.PANEL, palette.SEASON[board.season(position.turn)], 0.19)


def _tile(position: Position, square: str, edge: Colour | None) -> Iterator[Shape]:
    at, (w, h) = GRID[square], standing.tile_size(square)
    if square in board.BASES or square == board.CENTRE:
        edge = edge or palette.of_beast(board.BASES.get(square))
    if edge:
        yield Tile(at, w + 0.05, h + 0.05, edge, 0.11)
        w, h = w - 0.04, h - 0.04
    yield Tile(at, w, h, tile_colour(position, square), 0.08)


def mark(position: Position, square: str) -> Iterator[Shape]:
    """Who holds the square: the owner's kanji, on a shield if it is guarded, or a keeper's gate."""
    at, side = standing.mark_spot(square)
    under = tile_colour(position, square)
    if square == board.CENTRE:
        yield from marks.crest(at, side / 2, None)
    elif base := board.BASES.get(square):
        yield Label(at, side * 0.76, words.FACTION_KANJI[base], palette.FACTION[base])
    elif square in position.keepers:
        yield Stamp(at, side / 2, marks.GATE, DRAGON, under)
        yield Label((at[0], at[1] + side * 0.12), side * 0.62, words.KEEPER_KANJI[square], PAPER)
    elif owner := position.owners.get(square):
        ink, other = (INK, PAPER) if owner == PALE else (PAPER, INK)
        if square in position.guards:
            yield Stamp(at, side / 2, marks.SHIELD, ink, under)
            yield Label(
                (at[0], at[1] - side * 0.04), side * 0.62, words.FACTION_KANJI[owner], other
            )
        else:
            yield Label(at, side * 0.76, words.FACTION_KANJI[owner], ink)


def _quarters(position: Position, earth: Colour) -> Iterator[Shape]:
    """Each faction's beast beside its base, among the season's emblems."""
    season = board.season(position.turn)
    faint = mix(earth, palette.SEASON[season], 0.4)
    for base, faction in board.BASES.items():
        across, down = (math.copysign(1, each) for each in GRID[base])
        colour = mix(earth, palette.FACTION[faction], 0.5)
        yield Stamp((2.3 * across, 2.38 * down), 0.98, beasts.figure(faction), colour, earth)
        for x, y, radius in ((0.93, 3.05, 0.27), (0.85, 2.35, 0.16), (1.0, 1.72, 0.2)):
            yield Stamp((x * across, y * down), radius, EMBLEMS[season], faint, earth)


def _key(position: Position, turns: int) -> Iterator[Shape]:
    """The season, the turn and what the marks mean, in the free row of each quarter."""
    season, size = palette.SEASON[board.season(position.turn)], 0.26

    def entry(x: float, y: float, text: str) -> Label:
        return Label((x + 0.22, y), size, text, palette.DIM, 1.9)

    left, right, top, bottom = -3.2, 1.25, (-1.13, -0.76), (0.76, 1.13)
    yield Label((left - 0.15, top[0]), 0.3, words.season_name(position.turn), season, 2.2)
    count = _("Turn {n} of {turns}", n=position.turn, turns=turns)
    yield Label((left - 0.15, top[1]), 0.3, count, PAPER, 2.3)
    for (x, y), piece, text in (
        ((right, top[0]), board.PLAYERS[3], _("Player")),
        ((right, top[1]), board.PARTNERS[3], _("Partner")),
        ((left, bottom[0]), board.BOSSES[0], _("Boss")),
    ):
        yield Stamp((x, y), 0.14, marks.TOKENS[piece.role], palette.of_beast(piece.faction))
        yield entry(x, y, text)
    yield Stamp((left, bottom[1]), 0.14, marks.GATE, DRAGON)
    yield entry(left, bottom[1], _("Keeper"))
    yield Stamp((right, bottom[0]), 0.14, marks.SHIELD, PAPER)
    yield entry(right, bottom[0], _("Guard"))
    yield Tile((right, bottom[1]), 0.27, 0.27, GOLD, 0.06)
    yield Tile((right, bottom[1]), 0.18, 0.18, INK, 0.03)
    yield entry(right, bottom[1], _("Chain"))


def pieces(before: Position, after: Position, share: float = 1) -> Iterator[Shape]:
    """The pieces, `share` of the way through their walks from one position to the next."""
    first, last = standing.spots(after, before.steps), standing.spots(after, after.steps)
    walkers_last = sorted(board.PIECES, key=lambda name: before.steps[name] != after.steps[name])
    for name in walkers_last:
        piece, start, end = board.PIECES[name], before.steps[name], after.steps[name]
        passed = (
            standing.Spot(GRID[piece.square(step)], standing.LARGEST_PIECE)
            for step in range(start + 1, end)
        )
        route = [first[name], *passed, last[name]]
        done, part = divmod(share * (len(route) - 1), 1)
        here, there = route[int(done)], route[min(int(done) + 1, len(route) - 1)]
        x, y = between(here.centre, there.centre, part)
        hop = 0.3 * math.sin(part * math.pi) if start != end else 0
        # Two sizes only, since each size of a piece and of its kanji is a texture.
        yield from marks.token((x, y - hop), (there if part > 0.5 else here).side, piece)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
