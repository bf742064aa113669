"""The art as inline SVG, for the templates."""

from collections.abc import Iterable, Mapping
from functools import cache

from markupsafe import Markup

from kaitenban_engine.match.state import Face
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.art import beasts, marks, routes, svg
from kaitenban_ui.art import board as board_art
from kaitenban_ui.art import chart as chart_art
from kaitenban_ui.art import die as die_art
from kaitenban_ui.art import scenery as scenery_art
from kaitenban_ui.art.fighters import INDEPENDENT_CRESTS
from kaitenban_ui.art.seasons import EMBLEMS
from kaitenban_ui.art.shapes import Shape
from kaitenban_ui.language import _
from kaitenban_ui.views import words
from kaitenban_ui.views.match.counters import SHIELDS, SeatCounter
from kaitenban_ui.views.story.story_reasons import Reason

MIDDLE = (0, 0)


@cache
def figures() -> Markup:
    """The figures that the other drawings refer to. A page has this once."""
    crests = [beasts.figure(each) for each in (*FACTIONS, None)]
    small = (marks.PERSON, marks.CROWN, marks.SHIELD, marks.GATE, *marks.TOKENS.values())
    die = (die_art.PLATE, *die_art.SYMBOLS.values())
    defined = "".join(map(svg.definition, (*crests, *small, *die, *INDEPENDENT_CRESTS, *EMBLEMS)))
    return Markup(f'<svg class="figures" aria-hidden="true"><defs>{defined}</defs></svg>')


def crest(faction: Faction | None) -> Markup:
    """A faction's crest, or with `None` the Yellow Dragon's."""
    name = words.faction(faction) if faction else _("Yellow Dragon")
    return _square("crest", name, marks.crest(MIDDLE, 1, faction))


def badge(faction: Faction | None) -> Markup:
    """A person's crest, or a plain figure if they have no faction."""
    return _square("crest", words.faction(faction), marks.badge(MIDDLE, 1, faction))


def crown() -> Markup:
    return _square("crest", _("Crown"), marks.crown(MIDDLE, 2))


def counters(shown: Iterable[SeatCounter]) -> Markup:
    """A seat's counters, with the first at the right, as on the screens."""
    tag = Markup('<span class={} title="{}">{}</span>')
    return Markup().join(
        tag.format("shields" if each.kind == SHIELDS else "counter", each.in_words, each.text)
        for each in reversed(list(shown))
    )


def board(campaign: Campaign) -> Markup:
    position = campaign.position
    shapes = (*board_art.ground(position, campaign.turns), *board_art.pieces(position, position))
    return _square("board", _("The board"), shapes, board_art.SIDE)


def reason(given: Reason, turns: int) -> Markup:
    return _square("board", _("The board"), routes.shapes(given, turns), board_art.SIDE)


def die(face: Face) -> Markup:
    """One face of the dimension die."""
    return _square("die", words.face(face), die_art.flat(MIDDLE, 2, face))


def scenery(name: str, phenomenon: bool) -> Markup:
    """The picture on a plane card that has none of its own. It fills a box of any shape."""
    drawn = Markup(svg.elements(scenery_art.shapes(name, phenomenon, 360, 120)))
    fit = Markup('viewBox="0 0 360 120" preserveAspectRatio="xMidYMid slice"')
    return Markup('<svg {} aria-hidden="true">{}</svg>').format(fit, drawn)


def chart(campaign: Campaign, names: Mapping[Faction, str] | None = None) -> Markup:
    drawn = svg.elements(chart_art.shapes(campaign, 400, 240, 12, names or {}))
    return _svg("chart", _("Points, turn by turn"), "0 0 400 240", drawn)


def _square(kind: str, name: str, shapes: Iterable[Shape], side: float = 2) -> Markup:
    view = f"{-50 * side:g} {-50 * side:g} {100 * side:g} {100 * side:g}"
    return _svg(kind, name, view, svg.elements(shapes, 100))


def _svg(kind: str, name: str, view: str, drawn: str) -> Markup:
    tag = Markup('<svg class="{}" viewBox="{}" role="img" aria-label="{}">{}</svg>')
    return tag.format(kind, view, name, Markup(drawn))
