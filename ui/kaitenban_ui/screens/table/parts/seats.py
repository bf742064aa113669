"""The seats' panels, placed round the turntable as the players are round the real one."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Match
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import counters, symbols
from kaitenban_ui.screens.table import sides
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import ending
from kaitenban_ui.screens.table.dialogs.seat import SeatDialog
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pen, Target, button, colours
from kaitenban_ui.screens.toolkit.box import polar
from kaitenban_ui.screens.toolkit.facing import facing
from kaitenban_ui.views import words
from kaitenban_ui.views.match.counters import beside_shields
from kaitenban_ui.views.story import story_text
from kaitenban_ui.views.sugoroku import match_stakes

WIDE, TALL, SMALL = (236.0, 84.0), (104.0, 164.0), (104.0, 104.0)
"""A panel at the top or bottom, at a side, and at a table of five or more."""
TIGHT = 400
"""Round a turntable with less room than this, as on a phone, the panels shrink and close up."""


def bearing(context: Context, match: Match, seat: int) -> float:
    """A seat's direction in degrees. Seats run clockwise, with the nearest at the bottom."""
    return sides.bearing(context.scene, seat, match.seats)


def side(context: Context, match: Match, seat: int) -> int:
    """The side of the screen that whatever this seat reads must face."""
    return sides.of_seat(context.scene, seat, match.seats)


@contextmanager
def facing_seat(pen: Pen, context: Context, box: Box, match: Match, seat: int) -> Iterator[Box]:
    """Draw towards a seat if the screen lies flat. Dialogs that are opened there face it too."""
    first, towards = len(pen.targets), side(context, match, seat)
    with facing(pen, box, towards) as seen:
        yield seen
    for target in pen.targets[first:]:
        if target.tap:
            target.tap = partial(context.navigation.tap_from, towards, target.tap)


def _panel(context: Context, box: Box, match: Match, seat: int) -> Box:
    across, down = polar((0, 0), 1, bearing(context, match, seat))
    is_tight = min(box.w, box.h) < TIGHT
    wide = (box.w - 2 * TALL[0] - 4, WIDE[1]) if is_tight else WIDE
    if match.seats > 4:
        w, h = SMALL
    elif abs(across) < 0.1:
        w, h = min(wide, WIDE)
    else:
        w, h = min(wide, WIDE)[::-1] if context.scene.preferences.flat else TALL
    # Between an ellipse and the box's edge, so that the corners are used.
    reach = max(abs(across), abs(down)) ** (-0.6 if match.seats > 4 and not is_tight else -1)
    x, y = box.centre
    return Box.around(
        (x + across * reach * (box.w - w) / 2, y + down * reach * (box.h - h) / 2), w, h
    )


def room_for_disc(context: Context, box: Box, match: Match) -> float:
    """The distance from the middle to the nearest panel."""
    panels = [_panel(context, box, match, seat) for seat in range(match.seats)]
    x, y = box.centre
    return min(
        box.h / 2 - 40,
        *(
            math.hypot(
                max(abs(p.centre[0] - x) - p.w / 2, 0), max(abs(p.centre[1] - y) - p.h / 2, 0)
            )
            for p in panels
        ),
    )


def draw(pen: Pen, context: Context, box: Box, match: Match) -> None:
    draw_at(pen, context, [_panel(context, box, match, seat) for seat in range(match.seats)], match)


def draw_at(pen: Pen, context: Context, panels: Sequence[Box], match: Match) -> None:
    """Draw each seat in the box that the caller has chosen for it."""
    stakes = _stakes(context)
    for seat, box in enumerate(panels):
        stake = stakes.get(match.players[seat].faction, "")
        with facing_seat(pen, context, box, match, seat) as panel:
            _draw_seat(pen, context, panel, match, seat, stake)


def _stakes(context: Context) -> dict[Faction | None, str]:
    """Each faction's shortened sentence: its way to the title if that is brief, or its stake."""
    (at_stake, needs), lineup = match_stakes.prospects(context.scene, context.stakes)
    found: dict[Faction | None, str] = {
        faction: story_text.short_stake(fact, lineup) for faction, fact in at_stake.items()
    }
    for faction, need in needs.items():
        found[faction] = story_text.short_need(need, lineup) or found.get(faction, "")
    return found


def _draw_seat(pen: Pen, context: Context, box: Box, match: Match, seat: int, stake: str) -> None:
    player, small = match.players[seat], match.seats > 4
    if seat == match.turn_seat:
        pen.panel(box, colours.mix(colours.PANEL, colours.GOLD, 0.14), colours.GOLD, line=2.5)
    else:
        pen.panel(box, colours.INK if player.place else colours.PANEL, colours.LINE)
    if box.w > box.h:
        shields, about = box.inset(3).right(58, gap=0)
    else:
        shields, about = box.inset(3).bottom(TOUCH, gap=1)
    open_sheet = partial(context.navigation.open, SeatDialog(context, seat))
    pen.target(Target("", box, open_sheet))
    pen.target(Target(f"seat {seat}", about, open_sheet, keys=[str(seat + 1)]))

    name, rest = about.inset(3, 1).top(19 if small else 28, gap=1)
    if small:
        corner, shields = shields.left(shields.w - 58, gap=0)
        mark, pinned = corner.rows(2, gap=0)
        _draw_count_of_cards(pen, pinned, match, seat)
    else:
        mark, name = name.left(24, gap=3)
    symbols.badge(pen, mark.centre, 12, player.faction)
    if not player.place:
        name = counters.draw(pen, name, beside_shields(player), 12)
    pen.text(player.name, name, 18, colours.DIM if player.place else colours.PAPER, "left")
    if player.place:
        pen.text(words.place(player.place), shields, 20, colours.DIM)
        pen.text(_("Out"), rest, 13, colours.DIM, "left", bold=False)
        return
    _draw_shields(pen, context, shields, match, seat)
    if stake:
        spot, rest = rest.bottom(18 if box.w > box.h else min(rest.h, 30), gap=0)
        spot = spot.inset(-1, 0)
        tries = (stake, _("Tap for your stake"), _("Stake ›"))  # half a stake would mislead
        fitting = next((each for each in tries if pen.fits(each, spot)), "")
        pen.text(fitting, spot, 13, colours.GOLD, "left")
    if rest.h > 10:
        _draw_cards(pen, rest, match, seat)


def _draw_shields(pen: Pen, context: Context, box: Box, match: Match, seat: int) -> None:
    """Draw the button that breaks a shield, or with none left asks whether the player is out."""
    count, who = match.players[seat].shields, match.players[seat].name
    spoken = _("Break one of {name}'s shields: {n}", name=who, n=count)
    tap = context.tap_for(
        context.offers(seat)["defeated"], partial(ending.ask_eliminate, context, match, seat)
    )
    if not match.players[seat].counts_shields:
        button(
            pen, box, _("Out?"), tap, size=15, name=f"finish {seat}", spoken=f"{who}: {_('Out?')}"
        )
        return
    if not count:
        button(
            pen,
            box,
            "0",
            tap,
            "danger",
            detail=_("Out?"),
            size=22,
            name=f"finish {seat}",
            spoken=f"{who}: {_('Out?')}",
        )
        return
    button(
        pen,
        box,
        "",
        partial(context.table.submit, do.StepShields(seat)),
        name=f"break {seat}",
        spoken=spoken,
    )
    line, caption = Box.around(box.centre, 52, 42).top(28, gap=0)
    icon, number = line.left(22, gap=0)
    symbols.shield(pen, icon.centre, 20, colours.DIM)
    pen.text(str(count), number, 26)
    pen.text(_("Break"), caption, 12, colours.DIM, bold=False)


def _draw_count_of_cards(pen: Pen, box: Box, match: Match, seat: int) -> None:
    if held := sum(match.controller(card) == seat for card in match.cards):
        pen.panel(Box.around(box.centre, 15, 18), colours.INK, colours.DIM, radius=2)
        pen.glyph(str(held), box.centre, 12, colours.PAPER)


def _draw_cards(pen: Pen, box: Box, match: Match, seat: int) -> None:
    """Say whose cards are in front of this seat, and list the pinned ones with their owners."""
    cards = [card for card in match.cards if match.controller(card) == seat]
    room, pile = max(int(box.h // 14), 1), match.piles[seat]
    if match.turns_table and pile is not None and (room > len(cards) or not cards):
        first, (line, box) = match.players[pile], box.top(14 if cards else min(box.h, 30), gap=0)
        everyone, most = (each.name for each in match.players), 8 if line.w < 120 else 16
        name = words.pile(words.short_or_faction(first.name, everyone, first.faction, most))
        pen.text(name, line, 13, colours.of(first.faction), "left", least=9)
        room -= 1
    shown = cards if len(cards) <= room else cards[: room - 1]
    rows = box.rows(room, gap=0)
    for card, row in zip(shown, rows, strict=False):
        owner = match.players[card.owner]
        mark, row = row.left(13, gap=2)
        symbols.badge(pen, mark.centre, 6.5, owner.faction)
        whose = words.short(owner.name, 6) if card.owner != pile and row.w > 120 else ""
        for most in range(int(row.w / 4), 4, -1):
            name = words.short_card(card.name, most) or words.commander(owner.format_name)
            text = _("{name}'s {commander}", name=whose, commander=name) if whose else name
            if pen.text_width(text, 11) < row.w - 1:
                break
        pen.text(text, row, 13, colours.of(owner.faction), "left", least=8)
    if more := len(cards) - len(shown):
        pen.text("+" * bool(shown) + _("{n} pinned", n=more), rows[-1], 12, colours.DIM, "left")
