"""The champion's picture: the beast in a wreath, who won and how, and everyone's place."""

from kaitenban_ui.art import marks, palette
from kaitenban_ui.art.seasons import EMBLEMS
from kaitenban_ui.art.shapes import Stamp
from kaitenban_ui.language import ngettext
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.pictures.paint import paint
from kaitenban_ui.screens.toolkit import Box, Pen, colours
from kaitenban_ui.screens.toolkit.box import polar
from kaitenban_ui.screens.toolkit.colours import GOLD, INK, mix
from kaitenban_ui.views import words
from kaitenban_ui.views.story import story_champion, story_text
from kaitenban_ui.views.story.story_champion import CampaignHonour, ChampionStory, FinalPlace

# The season's emblems about the crest: a bearing, then a distance and a size as shares of it.
SCATTER = (
    (38, 1.14, 0.1), (52, 1.2, 0.055), (128, 1.17, 0.065), (141, 1.15, 0.11),
    (218, 1.16, 0.075), (232, 1.14, 0.11), (308, 1.16, 0.095), (322, 1.17, 0.055),
)  # fmt: skip


def draw(pen: Pen, box: Box, story: ChampionStory) -> None:
    pen.panel(box, INK, GOLD, radius=6, line=2)
    pen.panel(box.inset(5), INK, mix(INK, GOLD, 0.4), radius=3)
    inside = box.inset(14)
    credit, inside = inside.bottom(16, gap=4)
    pen.text(story.date, credit, 14, GOLD, "left")
    pen.text("回転盤 Kaitenban", credit, 14, GOLD, "right")
    if unaligned := [each for each in story.honours if each.faction is None]:
        line, inside = inside.bottom(16, gap=2)
        said = (
            story_text.said_of(each.name, story_champion.honour_text(each)) for each in unaligned
        )
        pen.text("  ".join(said), line, 13, colours.DIM, bold=False, least=8)
    count = len(story.places)
    row, inside = inside.bottom(
        min(62 * count, box.h * 0.44) if box.is_tall else min(box.h * 0.27, 100), gap=8
    )
    for place, cell in zip(story.places, row.grid(count, 1 if box.is_tall else count), strict=True):
        _place(
            pen, cell, place, next((h for h in story.honours if h.faction == place.faction), None)
        )
    if box.is_tall:
        text, picture = inside.bottom(min(230, inside.h * 0.58), gap=10)
    else:
        picture, text = inside.left(min(inside.h * 1.08, inside.w * 0.46), gap=14)
    _beasts(pen, picture, story)
    _words(pen, text, story)


def _beasts(pen: Pen, box: Box, story: ChampionStory) -> None:
    centre, reach, count = box.centre, min(box.w, box.h) / 2, len(story.factions)
    tint = palette.FACTION[story.factions[0]] if count == 1 else GOLD
    for glow in range(6):
        pen.disc(centre, reach * (1 - 0.05 * glow), mix(INK, tint, 0.025 * (glow + 1)))
    paint(pen, marks.wreath(centre, reach))
    radius = reach * {1: 0.65, 2: 0.32, 3: 0.3}.get(count, 0.265)
    for number, faction in enumerate(story.factions):
        at = polar(centre, reach * 0.65 - radius, 270 - 360 * number / count)
        symbols.crest(pen, at, radius, faction)
    emblem, colour = EMBLEMS[story.season], palette.SEASON[story.season]
    for bearing, distance, size in SCATTER:
        paint(pen, [Stamp(polar(centre, reach * distance, bearing), reach * size, emblem, colour)])


def _words(pen: Pen, box: Box, story: ChampionStory) -> None:
    unit = box.h / 100
    title, box = box.inset(0, 3 * unit).top(17 * unit, gap=0)
    pen.panel(title, colours.LACQUER, GOLD, radius=3)
    pen.text(story.title, title.inset(10, 2), 9 * unit)
    box = box._replace(y=box.y + 2 * unit)
    names, box = box.top(27 * unit, gap=0)
    # Text shrinks only to half its size, so long names start smaller.
    long = pen.text_width(story.names, 20 * unit) > 3 * names.w
    pen.text(story.names, names, (7 if long else 20) * unit)
    score, box = box.top(11 * unit, gap=0)
    beasts = words.listed(map(words.faction, story.factions))
    total = ngettext("{faction}: {n} point", "{faction}: {n} points", story.points, faction=beasts)
    colour = palette.FACTION[story.factions[0]] if len(story.factions) == 1 else GOLD
    pen.text(total, score, 8 * unit, colour)
    margin, box = box.top(11 * unit, gap=2 * unit)
    pen.text(story.margin, margin, max(6 * unit, 13), GOLD)
    if story.turning_point:
        pen.line([(box.x + box.w * 0.2, box.y), (box.x + box.w * 0.8, box.y)], mix(INK, GOLD, 0.5))
        pen.text(story.turning_point, box.inset(4, 2 * unit), max(5.8 * unit, 13), bold=False)


def _place(pen: Pen, box: Box, place: FinalPlace, honour: CampaignHonour | None) -> None:
    pen.panel(box, colours.PANEL, GOLD if place.place == 1 else None, radius=5)
    inside, is_narrow = box.inset(6, 3), box.w < 220
    top, notes = inside.top(inside.h * (0.54 if is_narrow else 0.46), gap=0)
    points, top = top.right(44, gap=2)
    mark, top = top.left(min(top.h, 30), gap=4)
    rank, name = top.top(top.h * 0.42, gap=0) if is_narrow else top.left(40)
    symbols.crest(pen, mark.centre, mark.w / 2, place.faction)
    pen.text(words.place(place.place), rank, 16, GOLD if place.place == 1 else colours.DIM, "left")
    pen.text(words.short(place.names), name, 20 if name.w > 70 else 14, align="left", least=7)
    pen.text(str(place.points), points, 26, GOLD, "right")
    lines = [
        (place.commanders, colours.PAPER),
        (story_champion.honour_text(honour) if honour else "", GOLD),
    ]
    said = [each for each in lines if each[0]]
    for (text, ink), line in zip(said, notes.rows(len(said), gap=0), strict=True):
        pen.text(text, line, 13, ink, "left", bold=False, least=8)
