"""Small pictures that teach the game, for the table's screen and the kiosk."""

from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.toolkit import Box, Pen, colours
from kaitenban_ui.screens.toolkit.box import polar
from kaitenban_ui.views.story.story_lineup import Lineup

BAR_HEIGHTS = (0.62, 0.44, 0.34, 0.2)
PITCH = 360 / len(FACTIONS)


def turntable(
    pen: Pen, box: Box, turns: bool, empty: int | None = None, skips: bool = False
) -> None:
    """Draw four players round a turntable, and where their cards go if it `turns`."""
    centre, reach = box.centre, min(box.w, box.h) / 2
    radius, person = reach * 0.62, reach * 0.17
    pen.disc(centre, radius, colours.WOOD, colours.LINE)
    for seat, faction in enumerate(FACTIONS):
        at, card = (polar(centre, each, seat * PITCH) for each in (reach - person, radius * 0.7))
        if seat == empty:
            pen.disc(at, person, colours.INK, colours.DIM)
            pen.glyph("×", at, person * 1.3, colours.DIM)
            continue
        symbols.crest(pen, at, person, faction)
        pen.panel(Box.around(card, person, person * 1.35), colours.of(faction), colours.INK, 2)
        if skips and seat + 1 == empty:
            symbols.arrow(
                pen, card, polar(centre, radius * 0.45, (seat + 2) * PITCH), colours.ALERT
            )
        elif turns:
            symbols.curved_arrow(pen, centre, radius * 0.7, seat * PITCH + 20, 52, colours.GOLD, 4)


def podium(pen: Pen, box: Box, lineup: Lineup) -> None:
    count = max(len(lineup.teams), 2)
    factions = [*dict.fromkeys((*lineup.teams, *FACTIONS))][:count]
    for faction, share, cell in zip(factions, BAR_HEIGHTS, box.columns(count, 8), strict=False):
        pile, x = cell.bottom(min(box.h * share, (box.h - 88) * share / 0.62))[0], cell.centre[0]
        for coin in pile.rows(round(pile.h / 12), gap=2):
            pen.panel(Box.around(coin.centre, 42, coin.h), colours.GOLD, radius=4)
        symbols.crest(pen, (x, pile.y - 26), 22, faction)
        if faction == factions[0]:
            symbols.crown(pen, (x, pile.y - 68), 36)
