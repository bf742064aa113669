"""The help pages."""

import tomllib
from functools import cache, partial

from kaitenban_ui.language import ASSETS, Language, _
from kaitenban_ui.touch.table.dialogs.frame import Option, marked
from kaitenban_ui.touch.table.screens.base import BaseScreen
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import TOUCH, Box
from kaitenban_ui.touch.toolkit.buttons import button
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views.screens import Screen


@cache
def pages(language: Language) -> list[dict[str, str]]:
    text = (ASSETS / f"help.{language}.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text)["page"])


class HelpScreen(BaseScreen):
    """The rules and rulings, a page at a time."""

    name = Screen.HELP
    _page = 0

    def title(self) -> str:
        return _("Help")

    def menu_entry(self) -> Option:
        return self._leads_here(_("Help"), _("Rules and rulings"))._replace(keys=["h"])

    def draw(self, pen: Pen, box: Box) -> None:
        context = self.context

        def turn_to(number: int) -> None:
            self._page = number

        found = pages(context.language)
        index, sheet = box.left(232, gap=8)
        back, index = index.bottom(TOUCH + 4)
        for number, cell in enumerate(index.grid(len(found), 2, gap=4)):
            style = marked(number == self._page)
            button(pen, cell, found[number]["title"], partial(turn_to, number), style, size=15)
        button(
            pen,
            back,
            _("Back"),
            partial(context.navigation.go, None),
            "main",
            keys=["escape", "enter"],
        )

        page = found[self._page]
        pen.panel(sheet, colours.PANEL, colours.LINE)
        title, text = sheet.inset(16, 10).top(32)
        pen.text(page["title"].replace("\n", ""), title, 22, colours.GOLD, "left")
        pen.text(_("[H] marks a house rule"), title, 12, colours.DIM, "right", bold=False)
        pen.text(page["text"].strip(), text, 17, align="left", bold=False, from_top=True)
