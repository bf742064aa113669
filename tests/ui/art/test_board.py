"""Nothing on the board hides anything, judged from the shapes that are really drawn."""

from itertools import combinations

import pytest

from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku.board import BASES, CENTRE, FACTIONS, PIECES, PLAYERS, SQUARES
from kaitenban_ui.art import board, marks, standing
from kaitenban_ui.art.shapes import Disc, Label, Stamp, Tile
from kaitenban_ui.views import words
from kaitenban_ui.views.sugoroku.squares import GRID

SLACK = 1e-6


def bounds(shape):
    match shape:
        case Stamp((x, y), radius) | Disc((x, y), radius):
            w = h = 2 * radius
        case Tile((x, y), w, h):
            pass
        case Label((x, y), size, text):
            w, h = size * len(text), size
    return x - w / 2, y - h / 2, x + w / 2, y + h / 2


def overlap(a, b):
    return all(min(a[i + 2], b[i + 2]) - max(a[i], b[i]) > SLACK for i in (0, 1))


def tile(square):
    return bounds(Tile(GRID[square], *standing.tile_size(square), None))


def within(inner, outer):
    return all(
        outer[i] - SLACK <= inner[i] and inner[i + 2] <= outer[i + 2] + SLACK for i in (0, 1)
    )


def outlines(shapes):
    """A piece is three shapes, of which the first is its outline."""
    return list(shapes)[::3]


def assert_clear(position):
    drawn = outlines(board.pieces(position, position))
    pieces = dict(zip(PIECES, map(bounds, drawn), strict=True))
    assert not any(overlap(a, b) for a, b in combinations(pieces.values(), 2))
    for name, piece in pieces.items():
        square = position.square_of(name)
        assert within(piece, tile(square))
        crowd = sum(position.square_of(each) == square for each in PIECES)
        assert piece[2] - piece[0] > (0.23 if crowd > 5 else 0.26)
        for mark in map(bounds, board.mark(position, square)):
            assert within(mark, tile(square)) and not overlap(piece, mark)


@pytest.fixture
def league(table):
    """The position after each turn of a whole league."""
    table.send(do.NewCampaign(preset="classic", battles="simulated", seed=1))
    positions = [table.scene.game.campaign.position]
    while not positions[-1].over:
        table.send(do.Advance("turn"))
        positions.append(table.scene.game.campaign.position)
    return positions


def test_no_square_overlaps_another():
    assert not any(overlap(tile(a), tile(b)) for a, b in combinations(SQUARES, 2))


def test_nothing_hides_anything_in_a_league_or_in_the_biggest_crowd_on_any_square(league):
    assert len(league[-1].owners) > 15 and any(each.guards for each in league)
    for position in league:
        assert_clear(position)
    for square in SQUARES:
        visitors = [piece for piece in PIECES.values() if square in piece.route]
        assert len(visitors) == 10 or square != CENTRE
        for guarded in (False, True):
            position = league[0].copy()
            if guarded and square not in (*BASES, CENTRE):
                position.keepers.pop(square, None)
                position.owners[square], position.guards[square] = FACTIONS[0], 0
            for piece in visitors:
                position.steps[piece.name] = piece.route.index(square)
                assert_clear(position)


def test_every_owner_guard_and_keeper_shows_by_more_than_colour_and_no_code_does(league):
    for position in league:
        for square in SQUARES:
            shapes = list(board.mark(position, square))
            texts = [each.text for each in shapes if isinstance(each, Label)]
            figures = [each.figure for each in shapes if isinstance(each, Stamp)]
            if owner := BASES.get(square) or position.owners.get(square):
                assert texts == [words.FACTION_KANJI[owner]]
            assert (marks.SHIELD in figures) == (square in position.guards)
            assert (marks.GATE in figures) == (square in position.keepers)
        labels = [each.text for each in board.ground(position, 24) if isinstance(each, Label)]
        assert not set(labels) & set(SQUARES)
    assert len({next(board.ground(each, 24)).colour for each in league}) == 4


def test_a_piece_walks_through_each_square_of_its_route(league):
    before, after, piece = league[0], league[0].copy(), PLAYERS[0]
    after.steps[piece.name] = 12
    for step in range(13):
        walker = outlines(board.pieces(before, after, step / 12))[-1]
        assert within(bounds(walker), tile(piece.square(step)))
