"""What stays in view round every page: the scores, the clock, the QR code and the ticker."""

import math
from collections.abc import Callable

from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.language import _
from kaitenban_ui.screens.kiosk.pages import SMALLEST
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.toolkit import Box, Pen, colours, qr
from kaitenban_ui.state.bulletin import Bulletin, Edition
from kaitenban_ui.views import words
from kaitenban_ui.views.event import bulletin_text

SIDE = 150


def draw(
    pen: Pen,
    box: Box,
    edition: Edition,
    seconds_left: Callable[[], float | None],
    news: Callable[[], str],
) -> Box:
    """Draw the border, and return the room that is left for the page."""
    bulletin = edition.bulletin
    top, box = box.inset(10, 8).top(44)
    ticker, box = box.bottom(48)
    corner, ticker = ticker.right(SIDE, gap=8)
    _top(pen, top, edition, seconds_left)
    _progress(pen, corner, bulletin)
    if edition.address:
        side, box = box.right(SIDE, gap=8)
        _address(pen, side, edition.address, bulletin.checkin)
    pen.panel(ticker, colours.mix(colours.INK, colours.LACQUER, 0.4))
    pen.live(news, lambda line: pen.text(line, ticker.inset(12, 2), 20, align="left", least=15))
    return box


def _top(pen: Pen, box: Box, edition: Edition, seconds_left: Callable[[], float | None]) -> None:
    if (bulletin := edition.bulletin).clock:
        clock, box = box.right(SIDE, gap=8)
        _clock(pen, clock, seconds_left)
    title, strip = box.left(box.w * 0.42 if bulletin.board else box.w)
    if bulletin.kind == "demo":
        pen.panel(title, colours.LACQUER, colours.GOLD)
        pen.text(bulletin_text.title(bulletin), title.inset(8, 0), 22, least=SMALLEST)
    else:
        pen.text(bulletin_text.title(bulletin), title, 28, colours.GOLD, "left", least=SMALLEST)
    if campaign := bulletin.board:
        points = campaign.position.points
        for faction, cell in zip(FACTIONS, strip.columns(4, gap=4), strict=True):
            leads = points[faction] == max(points.values()) > min(points.values())
            pen.panel(cell, colours.PANEL, colours.GOLD if leads else None, line=2)
            mark, figure = cell.inset(5, 2).left(30, gap=0)
            symbols.crest(pen, mark.centre, 15, faction)
            if faction == campaign.crown:
                symbols.crown(pen, (mark.x + 3, mark.y + 4), 18)
            pen.text(str(points[faction]), figure, 30, colours.GOLD if leads else colours.PAPER)


def _clock(pen: Pen, box: Box, seconds_left: Callable[[], float | None]) -> None:
    def whole_seconds() -> int | None:
        left = seconds_left()
        return None if left is None else math.ceil(left)

    def draw_clock(left: int | None) -> None:
        if left is not None:
            ink = colours.PAPER if left > 300 else colours.ALERT
            pen.text(words.clock(left) if left else _("Time is up"), box, 40, ink)

    pen.panel(box, colours.PANEL)
    pen.live(whole_seconds, draw_clock)


def _progress(pen: Pen, box: Box, bulletin: Bulletin) -> None:
    credit, box = box.bottom(12, gap=0)
    pen.text(_("An unofficial fan tool."), credit, 11, colours.DIM, bold=False, least=9)
    pen.text(bulletin_text.progress(bulletin), box, 22, colours.GOLD)


def _address(pen: Pen, box: Box, address: str, checkin: bool) -> None:
    pen.panel(box, colours.PANEL)
    caption, box = box.inset(7).top(100, gap=4)
    code, box = box.top(box.w)
    pen.text(_("Scan to check in") if checkin else _("Watch on your phone"), caption, 26)
    qr.draw(pen, code, address + "checkin" * checkin)
    written = address.removeprefix("http://").strip("/").replace(":", "\n:")
    pen.text(written, box, SMALLEST, colours.DIM)
