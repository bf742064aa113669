"""The sugoroku's introduction: three pictures that say what it is."""

from collections.abc import Callable

from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols, teaching
from kaitenban_ui.screens.table.dialogs.frame import Option
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pen, button, colours
from kaitenban_ui.views import words
from kaitenban_ui.views.story.story_lineup import Lineup

PICTURE_HEIGHT = 200
"""What the pictures are drawn for. They shrink to fit less."""


def draw(
    pen: Pen, box: Box, lineup: Lineup, done: Callable[[], None], start: Option | None
) -> None:
    """Draw the pictures. With `start`, the game can be begun from here."""
    bar, box = box.bottom(TOUCH + 4)
    main, hint = bar.right(170)
    if start:
        button(pen, main, start.label, start.tap, "main", size=19, keys=["enter"])
        main, hint = hint.right(hint.w if box.is_tall else 130)
    if box.is_tall:
        hint, box = box.bottom(28)
    pen.text(_("Just play cards. The board moves by itself."), hint, 19, colours.GOLD)
    button(
        pen,
        main,
        _("Got it"),
        done,
        "plain" if start else "main",
        size=19,
        keys=["escape"] if start else ["enter", "escape"],
    )
    panels = (
        (_beasts, _("You are one of the four beasts.")),
        (_fight, _("Outlast someone at cards, and you beat them on the board.")),
        (teaching.podium, _("Most points after the last game wins.")),
    )
    cells = box.rows(3) if box.is_tall else box.columns(3)
    for number, ((picture, caption), cell) in enumerate(zip(panels, cells, strict=True)):
        pen.panel(cell, colours.PANEL, colours.LINE)
        if box.is_tall:
            beside, above = cell.inset(10, 6).right(150)
            mark, below = beside.top(40)
        else:
            below, above = cell.inset(12).bottom(84)
            mark, above = above.top(30, gap=4)
        pen.disc(mark.centre, 15, colours.GOLD)
        pen.glyph(str(number + 1), mark.centre, 20, colours.INK)
        picture(pen, above, lineup)
        pen.text(caption, below, 20)


def _beasts(pen: Pen, box: Box, lineup: Lineup) -> None:
    for faction, cell in zip(lineup.teams, box.grid(len(lineup.teams), 2), strict=True):
        name, mark = cell.bottom(36 if box.h > PICTURE_HEIGHT else 20, gap=0)
        symbols.crest(pen, mark.centre, min(mark.w, mark.h) * 0.46, faction)
        pen.text(lineup.everyone(faction), name, 18)


def _two(lineup: Lineup) -> list[Faction]:
    return [*dict.fromkeys((*lineup.teams, *FACTIONS))][:2]


def _fight(pen: Pen, box: Box, lineup: Lineup) -> None:
    """Draw two hands of cards with their places, and under them the loser's coin on its way."""
    (cards, board), zoom = box.rows(2, gap=14), min(box.h / PICTURE_HEIGHT, 1)
    for place, (faction, upper, lower) in enumerate(
        zip(_two(lineup), cards.columns(2, 30), board.columns(2, 60), strict=True), start=1
    ):
        (x, y), ink = upper.centre, colours.GOLD if place == 1 else colours.DIM
        for lean in (18, -18, 0):
            with pen.turned(lean, (x, y + 60 * zoom)):
                pen.panel(
                    Box.around((x, y), 56 * zoom, 78 * zoom), colours.INK, colours.of(faction), 6, 2
                )
        pen.glyph(words.place(place), (x, y), 22 * zoom, ink)
        name, mark = lower.bottom(34 * zoom**2, gap=0)
        symbols.crest(pen, mark.centre, (34 if place == 1 else 26) * zoom, faction)
        pen.text(lineup.name(faction), name.inset(-12, 0), 16, ink)
    x, y = board.centre
    symbols.arrow(pen, (x + 52, y), (x - 32, y), colours.GOLD)
    symbols.coin(pen, (x + 2, y - 30 * zoom), 16 * zoom, "+")
