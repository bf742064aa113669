"""The kiosk's page for a classic campaign: the board, the fight card and the last result."""

from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.touch.pictures.arena import ArenaPicture
from kaitenban_ui.touch.pictures.board import BoardPicture
from kaitenban_ui.touch.pictures.sugoroku_dice import DicePicture
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import Box
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import fight_card


def draw(pen: Pen, box: Box, campaign: Campaign) -> None:
    position = campaign.position
    result, box = box.bottom(box.h - 276)
    picture, arena = box.left(box.h)
    drawing = BoardPicture(pen, picture)
    lit = position.encounter.square if position.encounter else None
    drawing.draw(position, campaign.turns, lit)
    drawing.pieces(position, position)
    if card := fight_card.waiting(campaign):
        ArenaPicture(pen, arena, card).draw_waiting(with_settings=False)
    else:
        DicePicture(pen, arena, campaign).draw()
    pen.panel(result, colours.PANEL)
    if fought := fight_card.last_fight(campaign):
        headline, consequence = fight_card.result(campaign, fought)
        top, rest = result.inset(10, 4).top(26, gap=0)
        pen.text(headline, top, 21, colours.GOLD, "left")
        pen.text(consequence, rest, 18, align="left", bold=False)
    else:
        pen.text(_("The campaign begins."), result, 22, colours.DIM)
