"""The live pages as parts, so that a change at one table sends one table's card."""

from typing import Any

from markupsafe import Markup

from kaitenban_engine.event.scoring import Standing
from kaitenban_engine.match.state import MAX_SEATS
from kaitenban_ui.state.bulletin import Bulletin
from kaitenban_ui.views.event import bulletin_text, event_text
from kaitenban_ui.views.story import story_bulletin, story_lineup
from kaitenban_ui.web import fight_parts, pages

Columns = dict[str, dict[int, object]]
"""The standings, by column and player, as `standings.js` reads them."""
Parts = dict[str, Any]
"""HTML, by the id of the element that each fills; but `standings` is `Columns`."""


class PartRenderer:
    """One for each language. It renders a part again only when what is in it has changed."""

    def __init__(self) -> None:
        self._rendered: dict[str, tuple[object, Markup]] = {}
        self._standings: tuple[object, Columns] = (None, {})

    def parts(self, bulletin: Bulletin) -> Parts:
        campaign = bulletin.board
        wanted: dict[str, tuple[str, object]] = {
            "heading": (
                "heading",
                (bulletin_text.title(bulletin), bulletin_text.progress(bulletin)),
            ),
            "mine": ("mine", (bulletin.kind == "event", bulletin.checkin)),
            "factions": ("factions", (campaign, story_lineup.in_bulletin(bulletin))),
            "champion": ("champion", bulletin_text.champion(bulletin)),
            "story": ("story", bulletin_text.story(bulletin)),
            "totals": ("totals", (story_bulletin.totals(bulletin), bulletin.kind == "event")),
            "board": ("board_picture", campaign),
            **fight_parts.parts(bulletin),
            "chart": ("chart", campaign),
            "news": ("news", bulletin_text.news(bulletin)),
            "players": ("players", (bool(bulletin.standings), bulletin.opponents_break_ties)),
            "seated": ("text", bulletin_text.seated_round(bulletin)),
            **{f"table-{card.number}": ("table", card) for card in bulletin.tables},
            **{
                f"plane-{card.number}": ("plane", (card.number, card.live.plane))
                for card in bulletin.tables
                if card.live and card.live.plane
            },
        }
        before, self._rendered = self._rendered, {}
        for name, (macro, content) in wanted.items():
            same = name in before and before[name][0] == content
            self._rendered[name] = before[name] if same else (content, pages.part(macro, content))
        ranking = (bulletin.standings, bulletin.opponents_break_ties, bulletin.sugoroku)
        if ranking != self._standings[0]:
            self._standings = (ranking, _columns(bulletin))
        parts = {name: html for name, (_content, html) in self._rendered.items()}
        return {**parts, "standings": self._standings[1]}


def _columns(bulletin: Bulletin) -> Columns:
    columns: Columns = {}
    best: dict[object, int] = {}
    for each in bulletin.standings:
        for column, value in _cells(each, bulletin, best).items():
            if value is not None:
                columns.setdefault(column, {})[each.player] = value
    return columns


def _cells(each: Standing, bulletin: Bulletin, best: dict[object, int]) -> dict[str, object]:
    """A player's cells. `best` has each set of figures' best place; `finer` parts the alike."""
    opponents = each.opponents if bulletin.opponents_break_ties else None
    first = best.setdefault(
        (each.expelled, each.final_place, each.points, each.wins, opponents), each.place
    )
    return {
        "name": each.name,
        "faction": each.faction if bulletin.sugoroku else None,
        "dropped": each.dropped or None,
        "counted": -1 if each.expelled else None,
        "played": bool(each.games) or None,
        "points": each.points,
        "wins": each.wins,
        "opponents": opponents,
        "finer": first - each.place or None,
        "final": each.final_place and MAX_SEATS + 1 - each.final_place,
        "note": event_text.why_behind(each) if each.final_place or each.expelled else None,
    }


def difference(before: Parts, after: Parts) -> dict[str, object]:
    """What to send a page that shows `before`."""
    changes: dict[str, object] = dict.fromkeys(before.keys() - after.keys(), "")
    for name, part in after.items():
        if (old := before.get(name)) is not part and old != part:
            changes[name] = str(part) if isinstance(part, str) else _changed_cells(old, part)
    return changes


def _changed_cells(before: Columns | None, after: Columns) -> dict[str, object]:
    if before is None:
        return {"whole": True, **after}
    changes: dict[str, object] = {}
    for column in before.keys() | after.keys():
        old, new = before.get(column, {}), after.get(column, {})
        if cells := {at: new.get(at) for at in old | new if old.get(at) != new.get(at)}:
            changes[column] = cells
    return changes
