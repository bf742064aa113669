"""What a group decides between games: how many are left, and a result that nobody tapped."""

import math
from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _, ngettext
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, frame, marked, width_in
from kaitenban_ui.screens.toolkit import GAP, Box, Pen, button
from kaitenban_ui.views import words
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.table import setup

ROW = 56


def menu_entries(context: Context) -> list[Option]:
    game = context.scene.game
    campaign = game.current_campaign
    if game.event or booking.assignment(context.scene):
        return []
    if not campaign or campaign.battles != "table":
        return [order_entry(context)]
    left = campaign.games - campaign.settled
    detail = ngettext("{n} game left", "{n} games left", left)
    change = partial(_ask_games_left, context, campaign, left)
    return [order_entry(context), Option(_("Number of games"), change, detail)]


def order_entry(context: Context) -> Option:
    ask = partial(context.navigation.open, FinishingOrder(context))
    return Option(_("Enter a result"), ask, _("The order alone"))


def _ask_games_left(context: Context, campaign: Campaign, left: int) -> None:
    def option(label: str, games: int, detail: str) -> Option:
        is_possible = games != left and (games or campaign.settled)
        return Option(label, context.sends(do.GamesLeft(games)) if is_possible else None, detail)

    options = [
        option(_("The next is the last"), 1, _("Game {n}", n=campaign.settled + 1)),
        option(_("One more game"), left + 1, ngettext("{n} game", "{n} games", campaign.games + 1)),
        option(_("Finish now"), 0, _("The points stand")),
    ]
    Choice(context.navigation, _("Number of games"), options, across=3).open()


class FinishingOrder:
    """The dialog for a game that was played without tapping: its players, from first to last."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._order: list[int] = []

    def __call__(self, pen: Pen, screen: Box) -> None:
        context, match = self._context, self._context.scene.game.in_play
        names, across = setup.seated(context.scene), 2 if screen.is_tall else 4
        seats = match.living if match else range(len(names))
        order = tuple(seat for seat in self._order if seat in seats)
        height = (math.ceil(len(seats) / across) + 1) * (ROW + GAP)
        title = _("Tap each player, from first to last")
        bar, box = frame(
            pen, context.navigation, screen, title, width_in(screen, 700), height
        ).bottom(ROW)
        for seat, cell in zip(seats, box.grid(len(seats), across), strict=True):
            place = words.place(order.index(seat) + 1) if seat in order else ""
            tap, style = partial(self._toggle, seat), marked(seat in order)
            button(pen, cell, names[seat], tap, style, detail=place, name=f"order {seat}")
        beginning, counts_as = self._beginning()
        enter = context.sends(*beginning, do.Order(order)) if len(order) == len(seats) else None
        button(pen, bar, _("Record it"), enter, "main", detail=counts_as, keys=["enter"])

    def _beginning(self) -> tuple[list[do.Command], str]:
        """What begins the game that has been played, as Set-up would, and what it counts as."""
        scene, campaign = self._context.scene, self._context.scene.game.campaign
        key, start = setup.chosen_preset(scene), setup.start(scene)
        if scene.game.in_play:
            return [], ""
        if campaign and setup.can_continue(scene) and campaign.battles == "table":
            number = _("Game {n} of {games}", n=campaign.settled + 1, games=campaign.games)
            return [*[do.OpenRound()] * (campaign.expects == "round"), start], number
        if key and not (setup.can_continue(scene) or setup.own_battles(scene, key)):
            number = _("Game {n} of {games}", n=1, games=setup.chosen_games(scene))
            return [*setup.new_campaign(scene), start], number
        return [start], _("A friendly: it earns no points")

    def _toggle(self, seat: int) -> None:
        if seat in self._order:
            self._order.remove(seat)
        else:
            self._order.append(seat)
