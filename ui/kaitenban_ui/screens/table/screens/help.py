"""The help pages."""

import tomllib
from functools import cache

from kaitenban_ui.language import ASSETS, Language, _
from kaitenban_ui.screens.table.dialogs.frame import Option
from kaitenban_ui.screens.table.screens.base import TabbedScreen
from kaitenban_ui.screens.toolkit import Box, Pen, colours
from kaitenban_ui.views.table.screens import Screen


@cache
def pages(language: Language) -> list[dict[str, str]]:
    text = (ASSETS / f"help.{language}.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text)["page"])


class HelpScreen(TabbedScreen):
    """The rules and rulings, a page at a time."""

    name = Screen.HELP

    def title(self) -> str:
        return _("Help")

    def menu_entry(self) -> Option:
        return self._leads_here(_("Help"), _("Rules and rulings"))._replace(keys=["h"])

    def draw(self, pen: Pen, box: Box) -> None:
        found = pages(self.context.language)
        sheet = self._tabs.draw(pen, box, [each["title"] for each in found])
        page = found[self._tabs.chosen]
        title, text = sheet.inset(16, 10).top(32)
        pen.text(page["title"].replace("\n", ""), title, 22, colours.GOLD, "left")
        pen.text(_("[H] marks a house rule"), title, 12, colours.DIM, "right", bold=False)
        if self.context.scene.preferences.house_rules:
            note, text = text.bottom(20, gap=0)
            said = _("This table has its own numbers: see House rules, under Settings.")
            pen.text(said, note, 15, colours.GOLD, "left")
        pen.text(page["text"].strip(), text, 17, align="left", bold=False, from_top=True)
