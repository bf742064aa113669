"""The Club screen: honours, people, commanders and games, across every evening and event."""

from functools import partial

from kaitenban_engine.match.state import Face
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.table.dialogs.frame import Option, marked
from kaitenban_ui.screens.table.dialogs.people import PersonRecord
from kaitenban_ui.screens.table.parts.tabs import remark
from kaitenban_ui.screens.table.screens.base import TabbedScreen
from kaitenban_ui.screens.toolkit import Box, Pen, Point, button, colours, qr
from kaitenban_ui.state.club import Club, Person, Score
from kaitenban_ui.views import words
from kaitenban_ui.views.club import club_csv, club_text
from kaitenban_ui.views.table.screens import Screen

SHOWN_FINISHERS = 4


class ClubScreen(TabbedScreen):
    """The club's records, a kind to a tab."""

    name = Screen.CLUB

    def title(self) -> str:
        club = self.context.scene.records.club
        return _("Club") + (f" · {club_text.games(club.games)}" if club else "")

    def menu_entry(self) -> Option:
        return self._leads_here(_("Club"), _("People and records"))

    def enter(self, purpose: str) -> None:
        self.context.table.records.read_club()

    def view(self) -> object:
        return self._tabs.chosen

    def draw(self, pen: Pen, box: Box) -> None:
        tabs = [
            (_("Hall of fame"), self._honours),
            (_("People"), self._people),
            (_("Commanders"), self._commanders),
            (_("Latest games"), self._games),
            (_("Share"), self._share),
        ]
        sheet = self._tabs.draw(pen, box, [title for title, _draw in tabs])
        if club := self.context.scene.records.club:
            tabs[self._tabs.chosen][1](pen, sheet.inset(10), club)
        else:
            remark(pen, sheet, _("Reading the records…"))

    def _open(self, person: Person) -> None:
        self.context.navigation.open(PersonRecord(self.context, person))

    def _honours(self, pen: Pen, box: Box, club: Club) -> None:
        cells = box.grid(4, 1 if box.is_tall else 2, gap=8)
        for honour, cell in zip(club_text.honours(club), cells, strict=True):
            holder = honour.holders[0] if honour.holders else None
            tap = partial(self._open, holder) if holder else None
            button(pen, cell, "", tap, name=honour.kind)
            top, rest = cell.inset(14, 10).top(52, gap=2)
            picture, title = top.left(56, gap=10)
            _emblem(pen, picture.centre, honour)
            pen.text(honour.title, title, 19, colours.GOLD, "left")
            figure, name = rest.bottom(34, gap=0)
            for each in honour.holders[:2]:
                badge, name = name.left(56 / len(honour.holders[:2]), gap=0)
                symbols.badge(pen, badge.centre, 28 if badge.w > 28 else 19, each.faction)
            name, figure = name.left(10, gap=0)[1], figure.left(66 if holder else 10, gap=0)[1]
            ink, size = (colours.PAPER, 32) if holder else (colours.DIM, 20)
            pen.text(club_text.holders(honour), name, size, ink, "left")
            pen.text(honour.figure, figure, 16, ink, "left", bold=False)

    def _people(self, pen: Pen, box: Box, club: Club) -> None:
        if not club.people:
            remark(pen, box, _("Give the players names in Set-up, and their games are kept here."))
            return
        for person, row in self._tabs.pager.show(pen, box, club_text.people(club), 57):
            button(pen, row, "", partial(self._open, person), name=f"person {person.name}")
            badge, row = row.inset(10, 4).left(40, gap=8)
            symbols.badge(pen, badge.centre, 19, person.faction)
            score, row = row.right(min(270, row.w * 0.5))
            titles, name = row.right(50 if box.is_tall else 70)
            pen.text(person.name, name, 21, align="left")
            if person.titles:
                crown, count = titles.left(28, gap=2)
                symbols.crown(pen, crown.centre, 26)
                pen.text(str(person.titles), count, 17, colours.GOLD, "left")
            _score(pen, score, person.score)

    def _commanders(self, pen: Pen, box: Box, club: Club) -> None:
        if not (commanders := club_text.commanders(club)):
            text = _("Name each deck's commander in Set-up, and its games are kept here.")
            remark(pen, box, text)
            return
        for commander, row in self._tabs.pager.show(pen, box, commanders, 57):
            pen.panel(row, colours.RAISED)
            score, name = row.inset(10, 4).right(min(270, row.w * 0.45))
            pen.text(commander.name, name, 18, align="left")
            _score(pen, score, commander.score)

    def _games(self, pen: Pen, box: Box, club: Club) -> None:
        for game, row in self._tabs.pager.show(pen, box, club.latest, 100 if box.is_tall else 68):
            pen.panel(row, colours.RAISED)
            heading, row = row.inset(10, 5).top(18, gap=2)
            left_out = len(game.finishers) - SHOWN_FINISHERS
            more, heading = heading.right(90)
            pen.text(club_text.heading(game), heading, 13, colours.DIM, "left", bold=False)
            if left_out > 0:
                pen.text(_("{n} more", n=left_out), more, 13, colours.DIM, "right", bold=False)
            cells = row.grid(SHOWN_FINISHERS, 2 if box.is_tall else SHOWN_FINISHERS)
            for each, cell in zip(game.finishers, cells, strict=False):
                ink = colours.GOLD if each.place == 1 else colours.PAPER
                place, cell = cell.left(14, gap=2)
                badge, name = cell.left(26, gap=4)
                pen.text(str(each.place), place, 15, ink)
                symbols.badge(pen, badge.centre, 13, each.faction)
                pen.text(words.short(club_text.finisher(each)), name, 16, ink, "left")

    def _share(self, pen: Pen, box: Box, _club: Club) -> None:
        context, scene = self.context, self.context.scene
        shown, phones = scene.preferences.club_page, scene.network and scene.network.phones
        tools, box = box.top(190 if box.is_tall else 76, gap=10)
        *pages, files, backup = tools.grid(2 if context.browser else 3, 1 if box.is_tall else 3)
        switch = partial(context.prefer, club_page=not shown) if scene.records.keeps_files else None
        state = _("Shown") if shown else _("Private")
        for page in pages:
            button(pen, page, _("Web page"), switch, marked(shown), detail=state)
        export = partial(context.table.records.export_club, club_csv.in_this_language())
        keeps = scene.records.keeps_files
        button(pen, files, _("Export"), export if keeps else None, detail=_("CSV tables"))
        back_up = context.table.records.back_up if keeps else None
        button(pen, backup, _("Back up"), back_up, detail=_("Everything, in one file"))
        note, box = box.bottom(66)
        pen.text(context.saved_note(), note, 17, colours.GOOD)
        if context.browser:
            return
        if not keeps:
            remark(pen, box, _("The demo writes no files."))
        elif not shown:
            text = _("The web page would show these names and records to anyone on this network.")
            remark(pen, box, text)
        elif phones and phones.lan and phones.address:
            address = f"{phones.address.rstrip('/')}/club"
            line, code = box.bottom(28)
            qr.draw(pen, code, address)
            pen.text(address, line, 17)
        else:
            text = _("For phones to reach it, switch on Phones in the menu's Phones and events.")
            remark(pen, box, text)


def _score(pen: Pen, box: Box, score: Score) -> None:
    """Draw the record in words, over a bar of the share of games won."""
    text, bar = box.top(30, gap=2)
    place, record = text.right(text.w * 0.4, gap=0)
    pen.text(club_text.record(score), record, 16, align="left")
    pen.text(club_text.mean_place(score), place, 13, colours.DIM, "right", bold=False)
    pen.panel(bar._replace(h=7), colours.INK, radius=3)
    if score.wins:
        pen.panel(bar._replace(h=7, w=bar.w * score.wins / score.games), colours.GOLD, radius=3)


def _emblem(pen: Pen, centre: Point, honour: club_text.ClubHonour) -> None:
    if honour.kind == "titles":
        symbols.crown(pen, centre, 48)
    elif honour.kind == "wins":
        symbols.coin(pen, centre, 22, "1")
    elif honour.kind == "luck":
        symbols.die(pen, centre, 42, Face.P)
    else:
        for degrees, shift in ((18, -11), (0, 0), (-18, 11)):
            at = (centre[0] + shift, centre[1] + abs(shift) / 4)
            with pen.turned(degrees, at):
                pen.panel(Box.around(at, 28, 40), colours.LACQUER, colours.GOLD, 4, line=1.5)
