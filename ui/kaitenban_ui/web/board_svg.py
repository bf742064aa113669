"""The sugoroku board, laid out for an SVG in steps from its centre."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kaitenban_engine.sugoroku import board
from kaitenban_engine.sugoroku.state import Position
from kaitenban_ui.views import words
from kaitenban_ui.views.squares import GRID


class Mark(NamedTuple):
    x: float
    y: float
    side: str
    kind: str
    text: str


def quarters() -> Iterator[Mark]:
    for base, faction in board.BASES.items():
        x, y = GRID[base]
        yield Mark(x / 2, y / 2, faction, "quarter", words.GUARDIAN_KANJI[faction])


def squares(position: Position) -> Iterator[Mark]:
    for square, (x, y) in GRID.items():
        if owner := board.BASES.get(square) or position.owners.get(square):
            kind = "guarded" if square in position.guards else "owned"
            yield Mark(x, y, owner, kind, words.FACTION_KANJI[owner])
        elif square == board.CENTRE:
            yield Mark(x, y, "dragon", "owned", "黄")
        elif square in position.keepers:
            yield Mark(x, y, "dragon", "keeper", words.KEEPER_KANJI[square])
        else:
            yield Mark(x, y, "", "free", "")


def pieces(position: Position) -> Iterator[Mark]:
    standing: dict[str, list[board.Piece]] = defaultdict(list)
    for piece in board.PIECES.values():
        standing[position.square_of(piece.name)].append(piece)
    for square, here in standing.items():
        (x, y), spread = GRID[square], min(0.8, 1.8 / len(here))
        for number, piece in enumerate(here):
            across = round(x + (number - (len(here) - 1) / 2) * spread, 2)
            text = words.FACTION_KANJI[piece.faction] if piece.faction else "龍"
            yield Mark(across, y - 0.3, piece.faction or "dragon", piece.role, text)


def season(position: Position) -> int:
    return board.season(position.turn)
