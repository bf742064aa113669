"""The kiosk's page for one live table: its turntable, its die, and who holds whose cards."""

from collections.abc import Callable
from functools import partial

from kaitenban_engine.match.state import Face
from kaitenban_ui.language import _
from kaitenban_ui.screens.kiosk.pages import SMALLEST
from kaitenban_ui.screens.pictures import counters, die_cube, symbols
from kaitenban_ui.screens.toolkit import Box, Pen, Point, colours
from kaitenban_ui.screens.toolkit.box import arc, polar
from kaitenban_ui.state.bulletin import Live
from kaitenban_ui.views import words
from kaitenban_ui.views.event import bulletin_text
from kaitenban_ui.views.event.featured import Featured
from kaitenban_ui.views.match.counters import of_seat

RADIUS = 108
MOST_CARDS, MOST_THEFTS = 3, 3
TAPE = colours.mix(colours.GOLD, colours.INK, 0.35)


def draw(pen: Pen, box: Box, featured: Featured, now: Callable[[], float]) -> None:
    card = featured.card
    if card is None or (live := card.live) is None:
        return
    side, picture = box.right(212, gap=4)
    pen.disc(picture.centre, RADIUS + 3, colours.WOOD, TAPE, 2)
    pen.live(lambda: featured.glide(now()), partial(_top, pen, picture.centre, featured, live))
    for seat in range(len(live.seats)):
        _seat(pen, picture, live, seat)
    pen.panel(side, colours.PANEL)
    heading, side = side.inset(8, 6).top(30, gap=0)
    die, side = side.top(112, gap=0)
    roll, side = side.top(54, gap=4)
    title = _("Live: {table}", table=bulletin_text.table_name(card.number))
    pen.text(title if card.number else _("Live"), heading, 22, colours.GOLD)
    throw = partial(die_cube.draw, pen, die.centre, 78, live.face or Face.BLANK)
    pen.live(lambda: featured.tumble(now()) if live.face else 1, throw)
    ink = colours.GOLD if live.turning else colours.PAPER
    pen.text(bulletin_text.roll(live), roll, 20, ink, least=15)
    thefts = bulletin_text.thefts(live)[:MOST_THEFTS]
    for line, row in zip(thefts, side.rows(len(thefts), 3, most=76), strict=True):
        pen.panel(row, colours.mix(colours.PANEL, colours.LACQUER, 0.5), radius=5)
        pen.text(line, row.inset(6, 1), SMALLEST, align="left", least=14)


def _bearing(live: Live, seat: float) -> float:
    """A seat's direction, clockwise. Of four, none is due left or right, which suits long names."""
    count = len(live.seats)
    return -(seat + 0.5 * (count > 2)) * 360 / count


def _top(pen: Pen, centre: Point, featured: Featured, live: Live, glide: float) -> None:
    count = len(live.seats)
    for seat, each in enumerate(live.seats):
        if each.pile is None or each.pile >= count:
            continue
        bearing = _bearing(live, featured.position(each.pile, seat, count, glide))
        colour = colours.of(live.seats[each.pile].faction)
        rim = arc(centre, RADIUS, bearing - 180 / count, bearing + 180 / count)
        pen.polygon([centre, *rim], colours.mix(colours.WOOD, colour, 0.3), smooth=False)
        pen.line([rim[0], centre, rim[-1]], TAPE, 2)
        at, size = polar(centre, RADIUS * 0.72, bearing), 38 if count <= 5 else 28
        first, everyone = live.seats[each.pile], (seat.name for seat in live.seats)
        symbols.pile_mark(pen, at, size, first.faction, first.name, everyone)
        cards = [card for card in live.cards if card.controller == seat][:MOST_CARDS]
        for number, card in enumerate(cards):
            fan = (number - (len(cards) - 1) / 2) * min(26, 90 / count)
            at = polar(centre, RADIUS * 0.38, bearing + fan)
            symbols.mini_card(pen, at, live.seats[card.owner].faction, live.seats[card.owner].name)
    pen.ring(centre, RADIUS, TAPE, 2)
    pen.disc(centre, 11, colours.LACQUER, colours.GOLD)
    if live.turning:
        pen.ring(centre, RADIUS + 6, colours.GOLD, 5)


def _seat(pen: Pen, picture: Box, live: Live, seat: int) -> None:
    """Draw a seat's plate on the edge of the picture, in its direction."""
    player, many = live.seats[seat], len(live.seats) > 4
    w, h = (88, 50) if many else (190, 44)
    x, y = polar((0, 0), 1, _bearing(live, seat))
    if not many and abs(y) > 0.1:
        y, x = y / abs(y) * max(abs(y), 0.86), x * 1.4
    x = max(min(x * (1.3 if many else 1), 1), -1)
    middle = (
        picture.centre[0] + x * (picture.w - w) / 2,
        picture.centre[1] + y * (picture.h - h) / 2,
    )
    plate, has_turn = Box.around(middle, w, h), seat == live.turn_seat
    fill, edge = (colours.RAISED, colours.GOLD) if has_turn else (colours.PANEL, None)
    pen.panel(plate, fill, edge, line=2)
    if many:
        name, rest = plate.inset(4, 2).top(22, gap=0)
        mark, rest = rest.left(24, gap=0)
    else:
        mark, rest = plate.inset(6, 2).left(32, gap=4)
    if player.place:
        figure, rest = rest.right(40, gap=0)
        pen.text(words.place(player.place), figure, SMALLEST, colours.DIM)
    else:
        rest = counters.draw(pen, rest, of_seat(player), 15 if many else 20)
    if not many:
        name = rest
    symbols.badge(pen, mark.centre, 11 if many else 16, player.faction)
    ink = colours.DIM if player.place else colours.PAPER
    line = Box.around(name.centre, name.w, min(name.h, 28))
    if many:
        pen.text(player.name, line, 16, ink, least=14)
    else:
        pen.text(player.name, line, 22, ink, "left", least=SMALLEST)
