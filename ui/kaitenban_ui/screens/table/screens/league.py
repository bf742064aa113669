"""The League screen: a campaign's chart, ledger and players, and the organiser's tools."""

from collections.abc import Callable
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku import ledger
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import chart
from kaitenban_ui.screens.pictures.poster import picture_files
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.corrections import Adjustment, Correction
from kaitenban_ui.screens.table.dialogs.frame import Option, marked
from kaitenban_ui.screens.table.dialogs.keyboard import Keyboard
from kaitenban_ui.screens.table.parts import undo
from kaitenban_ui.screens.table.parts.tabs import remark
from kaitenban_ui.screens.table.screens.base import TabbedScreen
from kaitenban_ui.screens.table.screens.setup import NEW_CAMPAIGN
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pager, Pen, button, colours
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import words
from kaitenban_ui.views.story import story_lineup
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.views.sugoroku import csv_export, narration, standings
from kaitenban_ui.views.table import setup
from kaitenban_ui.views.table.screens import Screen


class LeagueScreen(TabbedScreen):
    """A campaign's chart, ledger and records, and the tools for running it, each on a tab."""

    name = Screen.LEAGUE

    def title(self) -> str:
        scene = self.context.scene
        campaign = scene.game.campaign
        return _name(scene, campaign, scene.campaign_id) if campaign else super().title()

    def enter(self, purpose: str) -> None:
        self.context.table.records.list_campaigns()

    def menu_entry(self) -> Option:
        begun = self.context.scene.game.campaign is not None
        return self._leads_here(_("Standings"), _("Chart, ledger, campaigns"), begun)

    def draw(self, pen: Pen, box: Box) -> None:
        context = self.context
        campaign = context.scene.game.campaign
        assert campaign is not None
        tabs: list[tuple[str, Callable[[Pen, Context, Box, Campaign, Pager], None]]] = [
            (_("Chart"), _chart),
            (_("Ledger"), _ledger),
            (_("Records"), _records),
            (_("Correct a result"), _results),
            (_("Organiser"), _organiser),
            (_("Campaigns"), _campaigns),
        ]
        sheet = self._tabs.draw(pen, box, [title for title, _draw in tabs])
        tabs[self._tabs.chosen][1](pen, context, sheet.inset(10), campaign, self._tabs.pager)


def _name(scene: Scene, campaign: Campaign, number: int | None) -> str:
    return words.campaign_name(campaign, number, scene.records.campaign_dates.get(number))


def _chart(pen: Pen, context: Context, box: Box, campaign: Campaign, _pager: Pager) -> None:
    if context.scene.chances:
        lineup = story_lineup.of_campaign(context.scene)
        note, box = box.bottom(40, gap=2)
        pen.text(standings.chances_text(context.scene.chances, lineup.name), note, 15)
    chart.draw(pen, box, campaign, names=setup.teams(context.scene))


def _ledger(pen: Pen, context: Context, box: Box, campaign: Campaign, pager: Pager) -> None:
    name = story_lineup.of_campaign(context.scene).name
    pager.lines(pen, box, narration.ledger(campaign, ledger.events(campaign)[::-1], name))


def _records(pen: Pen, context: Context, box: Box, campaign: Campaign, pager: Pager) -> None:
    if campaign.battles != "table":
        text = _("People have records only in campaigns that card games decide.")
        remark(pen, box, text)
        return
    header, *players = csv_export.players(campaign)
    top, box = box.top(36, gap=2)
    for cells, row in [(header, top), *pager.show(pen, box, players, 44)]:
        colour = colours.DIM if cells is header else colours.PAPER
        if cells is not header:
            pen.panel(row, colours.RAISED, radius=5)
        name, figures = row.inset(10, 2).left(min(190, row.w * 0.28))
        size = 14 if cells is header else 18
        pen.text(str(cells[0]), name, size, colour, "left")
        for figure, cell in zip(cells[1:], figures.columns(5), strict=True):
            pen.text(str(figure), cell, size, colour)


def _results(pen: Pen, context: Context, box: Box, campaign: Campaign, pager: Pager) -> None:
    if campaign.battles != "table":
        text = _("A changed fight changes which fights follow, so undo back to the mistake.")
        remark(pen, box, text)
        return
    settled = [
        (number, each.places) for number, each in enumerate(campaign.rounds, 1) if each.places
    ]
    for (number, places), cell in pager.show(pen, box, settled, 68, across=2):
        order = sorted(places, key=places.__getitem__)
        lineup = Lineup.in_round(campaign.rounds[number - 1])
        detail = " › ".join(lineup.name(each, 8) for each in order)
        correct = partial(context.navigation.open, Correction(context, campaign, number))
        button(pen, cell, _("Game {n}", n=number), correct, detail=detail)


def _organiser(pen: Pen, context: Context, box: Box, campaign: Campaign, _pager: Pager) -> None:
    def export() -> None:
        context.table.records.export(
            {
                **csv_export.csv_files(campaign),
                **picture_files(context.display.draw_png, campaign, context.scene.date),
            }
        )

    def rename(name: str) -> None:
        context.send(do.Rename(name))

    tools, box = box.top(170)
    adjust, name, files, backup = tools.grid(4, 2)
    why = _("With a reason, kept in the ledger")
    ask = partial(context.navigation.open, Adjustment(context))
    button(pen, adjust, _("Adjust points"), ask, detail=why)
    keyboard = Keyboard(context, _("The campaign's name"), rename, campaign.name, required=True)
    button(pen, name, _("Name the campaign"), keyboard.open, detail=campaign.name)
    keeps = context.scene.records.keeps_files
    button(pen, files, _("Export"), export if keeps else None, detail=_("CSV tables and a PNG"))
    back_up = context.table.records.back_up if keeps else None
    button(pen, backup, _("Back up"), back_up, detail=_("Every campaign, in one file"))
    last, note = box.bottom(TOUCH)
    undo.draw(pen, context, last)
    if not keeps:
        pen.text(_("The demo writes no files."), note, 16, colours.DIM, bold=False)
    else:
        pen.text(context.saved_note(), note, 17, colours.GOOD)


def _campaigns(pen: Pen, context: Context, box: Box, _present: Campaign, pager: Pager) -> None:
    begin = partial(context.navigation.go, Screen.SETUP, NEW_CAMPAIGN)
    new, box = box.top(TOUCH)
    button(pen, new, _("+ New campaign"), begin)
    if context.scene.records.campaigns is None:
        context.table.records.list_campaigns()
        return
    campaigns = list(context.scene.records.campaigns.items())
    for (number, each), cell in pager.show(pen, box, campaigns, 72, across=2):
        present = number == context.scene.campaign_id
        resume = (
            partial(context.navigation.go, None) if present else context.sends(do.Resume(number))
        )
        label, detail = _name(context.scene, each, number), standings.progress(each)
        button(pen, cell, label, resume, marked(present), detail=detail, name=f"campaign {number}")
