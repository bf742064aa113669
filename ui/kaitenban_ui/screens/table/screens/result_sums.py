"""The Result screen's last word on a round: a card for each person, with their sum."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.state import Appearance, Campaign, Round
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pen, Target, button, colours
from kaitenban_ui.screens.toolkit.facing import cards_at_sides, facing
from kaitenban_ui.views import words
from kaitenban_ui.views.story import story_facts, story_reasons, story_text
from kaitenban_ui.views.story.story_facts import Term
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.views.story.story_reasons import Why

MOST_CARDS, MOST_WIDE_CARDS = 8, 5
WIDE, DEEP = 640, 130

Ask = Callable[[int, Callable[[], Why]], None]
"""Shows some reasons, towards a side of the screen."""


class SumCard(NamedTuple):
    """One person, or a faction that had no player and so no place."""

    name: str
    faction: Faction | None
    place: int | None
    side: int = 0
    """The side of a flat screen that it faces."""


def draw(
    pen: Pen,
    box: Box,
    campaign: Campaign,
    settled: Round,
    players: Sequence[Appearance],
    sides: Sequence[int] | None,
    ask: Ask,
) -> None:
    """Draw each person's card. Given the `sides` at which they sit, each faces its person."""
    lineup = Lineup.of((each.name, each.faction) for each in players)
    seated = zip(players, sides or [0] * len(players), strict=True)
    cards = [SumCard(each.name, each.faction, each.place, side) for each, side in seated]
    cards.sort(key=lambda each: each.place or 0)
    cards += (
        SumCard(words.faction(each), each, None) for each in FACTIONS if each not in lineup.teams
    )
    cards = cards[:MOST_CARDS]
    if sides is None:
        cells = box.grid(len(cards), 1 if len(cards) <= MOST_WIDE_CARDS or box.w < 400 else 2, 4)
    else:
        cells = cards_at_sides(pen, box, [each.side for each in cards])
    for card, cell in zip(cards, cells, strict=True):
        with facing(pen, cell, card.side) as seen:
            _card(pen, seen, card, campaign, settled, lineup, ask)


def _card(
    pen: Pen, box: Box, card: SumCard, campaign: Campaign, settled: Round, lineup: Lineup, ask: Ask
) -> None:
    """Draw one card: in one row if it is wide, and otherwise with the sum under the name."""
    pen.panel(whole := box, colours.PANEL, colours.GOLD if card.place == 1 else None)
    wide, deep, box = box.w >= WIDE, box.h >= DEEP, box.inset(10, 4)
    points, faction = campaign.position.points, card.faction
    heading, below = box.top(56, gap=4) if deep and not wide else (box, None)
    total, beside = heading.right(68 if wide else 56)
    if faction:
        _total(
            pen,
            total,
            points[faction],
            points[faction] == max(points.values()) > min(points.values()),
        )
        heading = beside
    if below:
        who, rest = heading, below
    else:
        who, rest = heading.left(box.w * 0.26) if wide else heading.top(min(32, box.h / 2), gap=0)
    _who(pen, who, card)
    if faction is None:
        note = _("No faction: the place goes in their own record.")
        pen.text(note, rest, 16, colours.DIM, "left", bold=False)
        return
    terms = story_facts.terms(settled.events, faction)
    of_term = partial(story_reasons.of_term, campaign, settled, faction, lineup=lineup)
    row = Box.around(rest.centre, rest.w, min(max(rest.h, TOUCH), 84))
    answer, tiles = row.right(92 if wide else 64)
    if whole.h < TOUCH + 2 or not (wide or below) or tiles.w < len(terms) * (TOUCH + 4):
        text = story_text.sum_line(terms, lineup)
        pen.text(text, rest, 22 if below else 17, align="left", bold=False)
        every = partial(story_reasons.of_sum, campaign, settled, faction, lineup)
        name = f"why {card.name}" if min(whole.w, whole.h) >= TOUCH else ""
        pen.target(Target(name, whole, partial(ask, card.side, every)))
        return
    change = sum(each.points for each in terms)
    pen.text(
        f"= {words.signed(change)}",
        Box.around(answer.centre, answer.w, 34),
        28,
        _ink(change),
        "left",
    )
    across = max(len(terms), min(4, int(tiles.w // 72)))
    for number, (term, tile) in enumerate(zip(terms, tiles.columns(across, 4), strict=False)):
        tap = partial(ask, card.side, partial(of_term, term))
        _tile(pen, tile, term, lineup, tap, f"why {card.name} {number}")
    of_total = partial(story_reasons.of_total, campaign, faction, lineup)
    spot = Box.around(total.centre, total.w, max(total.h, TOUCH))
    pen.target(Target(f"why {card.name}", spot, partial(ask, card.side, of_total)))


def _who(pen: Pen, box: Box, card: SumCard) -> None:
    is_narrow = box.w < 125
    place, box = box.left(28 if is_narrow else 46, gap=2)
    mark, name = box.left(min(box.h - 2, 18 if is_narrow else 44), gap=2 if is_narrow else 6)
    if card.place:
        ink = colours.GOLD if card.place == 1 else colours.DIM
        pen.text(words.place(card.place), place, 22, ink, "left")
    symbols.badge(pen, mark.centre, mark.w / 2, card.faction)
    ink = colours.PAPER if card.place else colours.DIM
    pen.text(words.short(card.name, 30), name, 24, ink, "left")


def _total(pen: Pen, box: Box, points: int, leads: bool) -> None:
    label, figure = Box.around(box.centre, box.w, 56).top(16, gap=0)
    ink = colours.GOLD if leads else colours.DIM
    pen.text(_("Leads") if leads else _("Total"), label, 13, ink, "right")
    pen.text(str(points), figure, 34, colours.GOLD if leads else colours.PAPER, "right")


def _ink(points: int) -> colours.Colour:
    return colours.GOOD if points > 0 else colours.ALERT if points < 0 else colours.DIM


def _tile(
    pen: Pen, box: Box, term: Term, lineup: Lineup, tap: Callable[[], None], name: str
) -> None:
    """Draw a term on a button of its own."""
    button(pen, box, "", tap, name=name, spoken=story_text.term_text(term, lineup))
    figure, label = box.inset(3, 2).top(box.h * 0.48, gap=0)
    pen.text(words.signed(term.points), figure, 26, _ink(term.points))
    text = story_text.term_label(term, lineup, brief=True)
    pen.text(text, label, 15 if pen.fits_one_line(text, label.w, 15, False) else 12, bold=False)
