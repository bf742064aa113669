"""The kiosk's page that teaches the game in three pictures, and says how to join."""

from kaitenban_engine.match.state import Face
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols, teaching
from kaitenban_ui.screens.toolkit import Box, Pen, colours
from kaitenban_ui.state.bulletin import Bulletin
from kaitenban_ui.views.story.story_lineup import Lineup


def draw(pen: Pen, box: Box, bulletin: Bulletin) -> None:
    heading, box = box.top(32, gap=4)
    joining, box = box.bottom(34)
    pen.text(_("Duel Masters, on a table that turns"), heading, 26, colours.GOLD)
    pen.text(_how_to_join(bulletin), joining, 22, colours.GOLD)
    captions = (
        _("Everyone's battle zone lies on one turntable."),
        _("Roll P or C, and it turns: now you play a rival's cards."),
        _("Outlast the others, and your place wins points."),
    )
    for number, (caption, cell) in enumerate(zip(captions, box.columns(3), strict=True)):
        pen.panel(cell, colours.PANEL, colours.LINE)
        text, picture = cell.inset(8).bottom(84)
        pen.text(caption, text, 21)
        if number == 2:
            teaching.podium(pen, picture, Lineup(dict.fromkeys(FACTIONS, ())))
            continue
        teaching.turntable(pen, picture, turns=number == 1)
        if number == 1:
            symbols.die(pen, picture.centre, min(picture.w, picture.h) * 0.2, Face.P)


def _how_to_join(bulletin: Bulletin) -> str:
    if bulletin.checkin:
        return _("To join, scan the QR code and check in.")
    return _("To join, bring a deck and ask the organiser.")
