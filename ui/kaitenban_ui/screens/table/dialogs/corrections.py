"""Putting a league right: correcting a result, and adjusting points."""

from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.link import rounds
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import frame, marked
from kaitenban_ui.screens.table.dialogs.keyboard import Keyboard
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pen, button, colours
from kaitenban_ui.views import words
from kaitenban_ui.views.story import story_lineup
from kaitenban_ui.views.sugoroku import standings


class Correction:
    """The dialog that corrects a game's places. It shows the difference before storing it."""

    def __init__(self, context: Context, campaign: Campaign, number: int) -> None:
        self._context, self._campaign, self._number = context, campaign, number
        self._places = dict(campaign.rounds[number - 1].places or {})
        self._corrected = campaign

    def _place(self, faction: Faction, place: int) -> None:
        self._places[faction] = place
        self._corrected = rounds.correct(self._campaign, self._number, self._places)

    def __call__(self, pen: Pen, screen: Box) -> None:
        title = _("Correct game {n}", n=self._number)
        box = frame(pen, self._context.navigation, screen, title, 720, 366)
        heading, box = box.top(44 if box.is_tall else 22, gap=2)
        if box.h < 4 * TOUCH + 120:  # too low for a row each
            verdict, box = box.bottom(TOUCH)
            bar, verdict = verdict.right(200)
        else:
            bar, box = box.bottom(56)
            verdict, box = box.bottom(44)
        over_points, beside = heading.bottom(22, gap=0) if screen.is_tall else heading.right(340)
        legend = _("Now → after the correction")
        pen.text(legend, over_points.inset(10, 0), 14, colours.DIM, "left", bold=False)
        players = self._campaign.rounds[self._number - 1].players
        if sum(each.faction is not None for each in players) > len(self._places):
            note = _("The players' own places will stay as they were.")
            pen.text(note, beside, 14, colours.ALERT, "left", bold=False)
        for faction, row in zip(FACTIONS, box.rows(4), strict=True):
            self._draw_faction(pen, row, faction)
        pen.text(standings.summary(self._corrected).replace("\n", "   "), verdict, 17)
        places = do.FactionPlaces(*(self._places.get(faction) for faction in FACTIONS))
        changed = self._corrected != self._campaign
        accept = self._context.sends(do.Correct(self._number, places)) if changed else None
        button(pen, bar, _("Accept the correction"), accept, "main")

    def _draw_faction(self, pen: Pen, row: Box, faction: Faction) -> None:
        now, then = self._campaign.position, self._corrected.position
        mark, row = row.left(44)
        symbols.crest(pen, mark.centre, 18, faction)
        difference, row = row.right(340) if row.w > 600 else row.bottom(row.h - 56)
        for place, cell in enumerate(row.columns(4), start=1):
            plays = faction in self._places and place <= len(self._places)
            tap = partial(self._place, faction, place) if plays else None
            style = marked(self._places.get(faction) == place)
            button(pen, cell, words.place(place), tap, style, name=f"{faction} {place}")
        points, rest = difference.left(124)
        change, land = rest.left(76)
        pen.text(f"{now.points[faction]} → {then.points[faction]}", points, 19)
        gain = then.points[faction] - now.points[faction]
        colour = colours.GOOD if gain > 0 else colours.ALERT if gain else colours.DIM
        pen.text(words.signed(gain), change, 22, colour)
        lands = f"{now.land(faction)} → {then.land(faction)}"
        pen.text(_("Land {n}", n=lands), land, 15, colours.DIM, bold=False)


class Adjustment:
    """The dialog that gives or takes a faction's points, with a reason."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.faction, self.points, self.reason = FACTIONS[0], 0, ""

    def __call__(self, pen: Pen, screen: Box) -> None:
        box = frame(pen, self._context.navigation, screen, _("Adjust points"), 620, 250)
        lineup = story_lineup.of_campaign(self._context.scene)
        factions, amount, reason, bar = box.rows(4)
        for faction, cell in zip(FACTIONS, factions.columns(4), strict=True):
            choose = partial(setattr, self, "faction", faction)
            button(
                pen,
                cell,
                lineup.name(faction),
                choose,
                marked(faction == self.faction),
                name=faction,
            )
        for step, cell in zip((-5, -1, 0, 1, 5), amount.columns(5), strict=True):
            if step:
                add = partial(setattr, self, "points", min(max(self.points + step, -999), 999))
                button(pen, cell, words.signed(step), add, size=20)
            else:
                pen.text(words.signed(self.points), cell, 32, colours.GOLD)
        give = partial(setattr, self, "reason")
        keyboard = Keyboard(self._context, _("The reason"), give, self.reason)
        label = self.reason or _("Give the reason…")
        button(pen, reason, label, keyboard.open, name="reason")
        apply = None
        if self.points and self.reason:
            apply = self._context.sends(do.Adjust(self.faction, self.points, self.reason))
        button(pen, bar, _("Enter it in the ledger"), apply, "main")
