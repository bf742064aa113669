"""The kiosk's pages. On a 50-inch television, text of 18 units stands 23 mm high."""

import math
from collections.abc import Sequence

from kaitenban_engine.event.scoring import Standing
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.screens.kiosk import about
from kaitenban_ui.screens.pictures import champion, chart, counters, scores, symbols
from kaitenban_ui.screens.pictures.board import BoardPicture
from kaitenban_ui.screens.toolkit import Box, Pen, colours
from kaitenban_ui.state.bulletin import Bulletin, LiveSeat, TableCard
from kaitenban_ui.views import words
from kaitenban_ui.views.event import bulletin_text, event_text, kiosk_pages
from kaitenban_ui.views.event.kiosk_pages import (
    PLAYERS_A_PAGE,
    SEATS_A_PAGE,
    TABLES_A_PAGE,
    KioskPage,
)
from kaitenban_ui.views.match.counters import of_seat
from kaitenban_ui.views.story import story_bulletin, story_lineup
from kaitenban_ui.views.sugoroku import standings

SMALLEST = 18


def draw(pen: Pen, box: Box, bulletin: Bulletin, page: KioskPage) -> None:
    campaign = bulletin.board
    if page.kind == "tables":
        if name := bulletin_text.seated_round(bulletin):
            box = _heading(pen, box, name)
        _tables(pen, box, bulletin.tables[page.number * TABLES_A_PAGE :][:TABLES_A_PAGE])
    elif page.kind == "seating":
        _seating(pen, box, bulletin, page.number)
    elif page.kind == "players":
        rows = kiosk_pages.by_name(bulletin)
        pages = math.ceil(len(rows) / PLAYERS_A_PAGE)
        title = _("Every player, by name ({n}/{pages})", n=page.number + 1, pages=pages)
        _players(pen, _heading(pen, box, title), bulletin, rows[page.number * PLAYERS_A_PAGE :])
    elif page.kind == "leaders":
        _leaders(pen, box, bulletin)
    elif page.kind == "winner":
        _winner(pen, box, bulletin)
    elif page.kind == "board" and campaign:
        _board(pen, box, campaign, story_lineup.in_bulletin(bulletin))
    elif page.kind == "story" and (story := bulletin_text.story(bulletin)):
        _story(pen, box, story)
    elif page.kind == "champion" and (won := bulletin_text.champion(bulletin)):
        champion.draw(pen, box, won)
    elif page.kind == "chart" and campaign:
        pen.panel(box, colours.PANEL)
        lineup = story_lineup.in_bulletin(bulletin)
        names = {faction: lineup.name(faction, 9) for faction in bulletin.teams}
        chart.draw(pen, box.inset(12, 8), campaign, size=SMALLEST, names=names)
    else:
        about.draw(pen, box, bulletin)


def _name(
    pen: Pen, name: str, box: Box, size: float, colour: colours.Colour = colours.PAPER
) -> None:
    """Draw a name, cut if it is long, since one that shrank could not be read from afar."""
    line = Box.around(box.centre, box.w, min(box.h, size * 1.3))
    pen.text(name, line, size, colour, "left", least=SMALLEST)


def _heading(pen: Pen, box: Box, text: str) -> Box:
    """Draw a page's heading, and return the room under it."""
    heading, box = box.top(28, gap=2)
    pen.text(text, heading, 22, colours.GOLD, "left")
    return box


def _story(pen: Pen, box: Box, story: story_bulletin.Story) -> None:
    box = _heading(pen, box, story.title)
    if story.kind == "stakes" and story.notes:
        banner, box = box.top(8 + 25 * len(story.notes), gap=4)
        pen.panel(banner, colours.LACQUER, colours.GOLD)
        rows = banner.inset(10, 3).rows(len(story.notes), gap=0)
        for note, row in zip(story.notes, rows, strict=True):
            pen.text(note, row, 20)
    for line, card in zip(story.lines, box.rows(len(story.lines), 4, most=110), strict=True):
        pen.panel(card, colours.PANEL)
        mark, card = card.inset(8, 3).left(44)
        name, text = card.left(124)
        symbols.crest(pen, mark.centre, 22, line.faction)
        pen.text(words.short(line.name, 24), name, 26, colours.of(line.faction), "left")
        pen.text(line.text, text, 24, align="left")


def _board(pen: Pen, box: Box, campaign: Campaign, lineup: story_lineup.Lineup) -> None:
    picture, side = box.left(box.h + 40, gap=8)
    drawing, position = BoardPicture(pen, picture), campaign.position
    drawing.draw(position, campaign.turns)
    drawing.pieces(position, position)
    for faction, card in zip(standings.standings(position), side.rows(4), strict=True):
        won = faction in campaign.champions
        pen.panel(card, colours.PANEL, colours.GOLD if won else None, line=3)
        bar, card = card.inset(10, 8).bottom(10)
        mark, card = card.left(40)
        points, card = card.right(66, gap=2)
        name, land = card.top(card.h * 0.56, gap=0)
        symbols.crest(pen, mark.centre, 20, faction)
        if faction == campaign.crown:
            symbols.crown(pen, (mark.x + 4, mark.centre[1] - 20), 24)
        pen.text(lineup.name(faction, 9), name, 24, colours.FACTION[faction], "left")
        note = _("Champion") if won else _("Land {n}", n=position.land(faction))
        pen.text(note, land, SMALLEST, colours.GOLD if won else colours.DIM, "left")
        pen.text(str(position.points[faction]), points, 40, colours.GOLD, "right")
        scores.bar(pen, bar, position, faction)


def _tables(pen: Pen, box: Box, cards: tuple[TableCard, ...]) -> None:
    across = 1 if len(cards) == 1 else 2 if len(cards) <= 4 else 3
    for card, cell in zip(cards, box.grid(len(cards), across), strict=True):
        size = 38 if len(cards) == 1 and len(card.seats) <= 5 else 22
        stale = card.state == "stale"
        pen.panel(cell, colours.PANEL, colours.ALERT if stale else None, line=2)
        heading, rest = cell.inset(8, 6).top(size * 1.3, gap=2)
        name, state = heading.left(heading.w * 0.42, gap=0)
        pen.text(bulletin_text.table_name(card.number), name, size, colours.GOLD, "left")
        ink = colours.ALERT if stale else colours.GOOD if card.state == "finished" else colours.GOLD
        pen.text(bulletin_text.table_state(card), state, size * 0.9, ink, "right")
        crowded = rest.h / len(card.seats) < 24
        rows = rest.grid(len(card.seats), 2 if crowded else 1, gap=2, most=size * 2.1)
        for number, (seat, row) in enumerate(zip(card.seats, rows, strict=True)):
            if bulletin_text.seat_state(card, number) == "turn":
                pen.panel(row, colours.RAISED, colours.GOLD, radius=5)
            if number == card.first and row.w > 12 * size:
                spot, row = row.right(size * 3.6, gap=0)
                pen.text(_("Goes first"), spot.inset(4, 0), size * 0.7, colours.GOLD, "right")
            _seat(pen, row.inset(3, 0), card, seat, min(size, row.h - 4), roomy=not crowded)


def _seat(pen: Pen, row: Box, card: TableCard, seat: LiveSeat, size: float, roomy: bool) -> None:
    mark, row = row.left(size * 1.2)
    symbols.badge(pen, mark.centre, size * 0.58, seat.faction)
    if seat.place:
        result = words.result(seat.place, (each.place for each in card.seats))
        place, row = row.right(max(size * 2.1, pen.text_width(result, size)), gap=0)
        ink = colours.GOLD if seat.place == 1 else colours.DIM
        pen.text(result, place, size * 0.9, ink, "right")
    elif card.live and roomy:
        row = counters.draw(pen, row, of_seat(seat), size * 0.85)
        if (text := bulletin_text.pile(card, seat)) and row.w > 200:
            pile, row = row.right(min(size * 6, row.w * 0.5))
            pen.text(text, pile, size * 0.82, colours.DIM, "right", bold=False)
    fallen = seat.place and card.state != "finished"
    _name(pen, seat.name, row, size, colours.DIM if fallen else colours.PAPER)


def _cells(box: Box, count: int, across: int) -> list[Box]:
    """The cells of a list, down each column in turn."""
    return [cell for column in box.columns(across, 10) for cell in column.rows(count // across, 3)]


def _seating(pen: Pen, box: Box, bulletin: Bulletin, page: int) -> None:
    advice = _("Find your name, and go to that table")
    box = _heading(pen, box, f"{bulletin_text.seated_round(bulletin)}  {advice}")
    seats = kiosk_pages.seating(bulletin)[page * SEATS_A_PAGE :]
    for (name, faction, table), cell in zip(seats, _cells(box, SEATS_A_PAGE, 3), strict=False):
        pen.panel(cell, colours.PANEL, radius=5)
        mark, cell = cell.inset(5, 0).left(26)
        number, cell = cell.right(46, gap=0)
        symbols.badge(pen, mark.centre, 13, faction)
        _name(pen, name, cell, 22)
        pen.text(str(table), number, 26, colours.GOLD, "right")


def _leaders(pen: Pen, box: Box, bulletin: Bulletin) -> None:
    rule, box = _heading(pen, box, _("Players' standings")).bottom(22, gap=2)
    _players(pen, box, bulletin, bulletin.standings)
    text = _("Equal points go by wins.")
    if bulletin.opponents_break_ties:
        text = _("Equal points go by wins, then by the mean points of the opponents met.")
    if any(each.final_place for each in bulletin.standings):
        text = _("The final table decides the top places.")
    pen.text(text, rule, 16, colours.DIM, "left", bold=False)


def _winner(pen: Pen, box: Box, bulletin: Bulletin) -> None:
    best = bulletin.standings[0]
    pen.panel(box, colours.PANEL, colours.GOLD, line=2)
    wreath, box = box.inset(14).top(150)
    names, box = box.top(84)
    symbols.laurel(pen, wreath.centre, 48, best.faction if bulletin.sugoroku else None)
    pen.text(
        _("Top player: {names}", names=bulletin_text.winners(bulletin)), names, 44, colours.GOLD
    )
    others = [each for each in bulletin.standings if each.place > 1][:3]
    for each, cell in zip(others, box.columns(3), strict=False):
        name, why = cell.rows(2, 0)
        pen.text(f"{words.place(each.place)} {words.short(each.name)}", name, 22)
        reason = "" if each.final_place else event_text.why_behind(each)
        pen.text(reason, why, 15, colours.DIM, bold=False, from_top=True)


def _players(pen: Pen, box: Box, bulletin: Bulletin, players: Sequence[Standing]) -> None:
    for each, cell in zip(players, _cells(box, PLAYERS_A_PAGE, 2), strict=False):
        pen.panel(cell, colours.PANEL, colours.GOLD if each.place == 1 else None, radius=5)
        place, cell = cell.inset(6, 0).left(46)
        mark, cell = cell.left(30)
        points, cell = cell.right(76, gap=0)
        pen.text(str(each.place) if each.games else "–", place, 22, colours.DIM, "right")
        symbols.badge(pen, mark.centre, 14, each.faction if bulletin.sugoroku else None)
        _name(pen, each.name, cell, 24, colours.DIM if each.dropped else colours.PAPER)
        pen.text(f"{each.points:g}", points, 26, colours.GOLD, "right")
