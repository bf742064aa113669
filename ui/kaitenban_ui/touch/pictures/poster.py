"""Pictures for keeping."""

import tempfile
from pathlib import Path
from typing import Any

from kivy.graphics import InstructionGroup
from kivy.uix.widget import Widget

from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.touch.pictures import scores
from kaitenban_ui.touch.pictures.board import BoardPicture
from kaitenban_ui.touch.toolkit import backdrop, colours
from kaitenban_ui.touch.toolkit.box import Box
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import standings

SCALE = 2
SHEET = Box(0, 0, 800, 480)


def png(widget: Any) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "picture.png")
        widget.export_to_png(str(path))
        return path.read_bytes()


def poster(campaign: Campaign) -> bytes:
    """The board and the standings, with nothing to tap."""
    size, group, position = (
        (SHEET.w * SCALE, SHEET.h * SCALE),
        InstructionGroup(),
        campaign.position,
    )
    backdrop.draw(group, size, SCALE)
    pen = Pen(group, group, (0, size[1]), SCALE, set())
    picture, side = SHEET.inset(10).left(460, gap=12)
    drawing = BoardPicture(pen, picture)
    drawing.draw(position, campaign.turns)
    drawing.pieces(position, position)
    title, side = side.top(70)
    pen.text(campaign.name or "廻り双六", title, 30, colours.GOLD)
    for faction, card in zip(standings.standings(position), side.rows(4), strict=True):
        pen.panel(card, colours.PANEL, colours.GOLD if faction in campaign.champions else None)
        top, rest = card.inset(10, 4).top(54, gap=0)
        scores.row(pen, top, position, faction, "")
        scores.bar(pen, rest.top(12)[0], position, faction)
    sheet = Widget(size=size)
    sheet.canvas.add(group)
    return png(sheet)
