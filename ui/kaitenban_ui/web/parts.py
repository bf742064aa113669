"""The live pages as parts, so that a change at one table sends one table's card."""

from markupsafe import Markup

from kaitenban_ui.state.bulletin import Bulletin
from kaitenban_ui.views import bulletin_text, story_bulletin, story_lineup
from kaitenban_ui.web import pages

Parts = dict[str, Markup]
"""By the id of the element that each fills."""


class PartRenderer:
    """One for each language. It sets a part again only when what is in it has changed."""

    def __init__(self) -> None:
        self._set: dict[str, tuple[object, Markup]] = {}

    def parts(self, bulletin: Bulletin) -> Parts:
        campaign = bulletin.campaign
        wanted: dict[str, tuple[str, object]] = {
            "heading": (
                "heading",
                (bulletin_text.title(bulletin), bulletin_text.progress(bulletin)),
            ),
            "factions": ("factions", (campaign, story_lineup.in_bulletin(bulletin))),
            "champion": ("champion", story_bulletin.champion(bulletin)),
            "story": ("story", story_bulletin.story(bulletin)),
            "board": ("board_picture", campaign),
            "chart": ("chart", campaign),
            "news": ("news", bulletin_text.ticker(bulletin)),
            "players": ("players", bulletin.standings),
            **{f"table-{card.number}": ("table", card) for card in bulletin.tables},
        }
        before, self._set = self._set, {}
        for name, (macro, content) in wanted.items():
            same = name in before and before[name][0] == content
            self._set[name] = before[name] if same else (content, pages.part(macro, content))
        return {name: html for name, (_content, html) in self._set.items()}


def difference(before: Parts, after: Parts) -> dict[str, str]:
    gone = dict.fromkeys(before.keys() - after.keys(), "")
    return gone | {name: str(html) for name, html in after.items() if before.get(name) != html}
