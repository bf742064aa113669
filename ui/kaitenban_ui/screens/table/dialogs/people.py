"""Choosing one of the club's people, and one person's record with the tools for mending it."""

from collections.abc import Callable
from functools import partial

from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import Option, ask_first, frame
from kaitenban_ui.screens.table.dialogs.keyboard import Keyboard
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pager, Pen, button, colours
from kaitenban_ui.state.club import Club, ForgetPerson, MergePeople, Person, RenamePerson, Rival
from kaitenban_ui.views import words
from kaitenban_ui.views.club import club_text

WIDTH, HEIGHT = 744, 384


class PeoplePicker:
    """The club's people, the most recent first. Tapping one closes the dialog, and then acts."""

    def __init__(
        self,
        context: Context,
        title: str,
        pick: Callable[[Person], object],
        extras: tuple[Option, ...] = (),
        note: Callable[[Person], str] = lambda _person: "",
        leave_out: Person | None = None,
    ) -> None:
        """Offer the people, and `extras` above them. A person's `note` stands in for their deck."""
        self._context, self._title, self._pick = context, title, pick
        self._extras, self._note, self._leave_out = extras, note, leave_out
        self._pager, self._wanted = Pager(), ""

    def __call__(self, pen: Pen, screen: Box) -> None:
        navigation, club = self._context.navigation, self._context.scene.records.club or Club()
        bar, box = frame(pen, navigation, screen, self._title, WIDTH, HEIGHT).top(TOUCH)
        *cells, search = bar.columns(3, gap=4)
        for option, cell in zip(self._extras, cells, strict=False):
            tap = partial(self._choose, option.tap) if option.tap else None
            button(pen, cell, option.label, tap, option.style, keys=option.keys)
        keyboard = Keyboard(self._context, _("Part of a name"), self._find, self._wanted)
        button(pen, search, _("Search"), keyboard.open, detail=self._wanted)
        people = [each for each in club.people if each != self._leave_out]
        found = club_text.found(people, self._wanted)
        for person, cell in self._pager.show(pen, box, found, 69, 1 if box.is_tall else 3):
            pick = partial(self._choose, partial(self._pick, person))
            button(pen, cell, "", pick, name=f"person {person.name}")
            badge, text = cell.inset(8, 7).left(42)
            symbols.badge(pen, badge.centre, 20, person.faction)
            name, under = text.top(28, gap=0)
            pen.text(person.name, name, 20, align="left")
            note = self._note(person)
            ink = colours.GOLD if note else colours.DIM
            pen.text(note or club_text.deck(person), under, 13, ink, "left", bold=False)

    def _find(self, wanted: str) -> None:
        self._wanted, self._pager = wanted, Pager()

    def _choose(self, tap: Callable[[], object]) -> None:
        self._context.navigation.close()
        tap()


class PersonRecord:
    """One person's figures and head-to-head, with Rename, Merge and Forget."""

    def __init__(self, context: Context, person: Person) -> None:
        self._context, self._person, self._pager = context, person, Pager()

    def __call__(self, pen: Pen, screen: Box) -> None:
        context, club = self._context, self._context.scene.records.club or Club()
        person = self._person = club.person(self._person.id) or self._person
        box = frame(pen, context.navigation, screen, person.name, WIDTH, HEIGHT)
        own, box = box.left_or_top(340 if box.is_tall else 280, gap=14)
        tools, own = own.bottom(TOUCH)
        _figures(pen, own, person)
        rename = Keyboard(context, _("New name"), self._rename, person.name, required=True)
        question = _("Who is the same person as {name}?", name=words.short(person.name))
        merge = PeoplePicker(context, question, self._ask_merge, leave_out=person)
        renames, merges, forgets = tools.columns(3, gap=4)
        button(pen, renames, _("Rename"), rename.open, size=15)
        button(pen, merges, _("Merge"), partial(context.navigation.open, merge), size=15)
        button(pen, forgets, _("Forget"), self._ask_forget, size=15)
        heading, box = box.top(22)
        pen.text(_("Head to head"), heading, 16, colours.GOLD, "left")
        rivals = club_text.rivals(club, person) if club.person(person.id) else []
        for (other, rival), row in self._pager.show(pen, box, rivals, 50):
            _rival(pen, row, other, rival)

    def _rename(self, name: str) -> None:
        if name != self._person.name:
            self._context.table.records.decide(RenamePerson(self._person.id, name))

    def _ask_merge(self, into: Person) -> None:
        person = self._person
        if person.has_sat_with(into):  # there is nothing to confirm, and the refusal says why
            self._context.table.records.decide(MergePeople(person.id, into.id))
            return
        names = {"name": words.short(person.name), "other": words.short(into.name)}
        text = _("The games of {name} will be added to those of {other}.", **names)
        self._confirm(text, _("Merge"), MergePeople(person.id, into.id))

    def _ask_forget(self) -> None:
        text = _(
            "The name and record of {name} will leave the club. Saved campaigns keep the name.",
            name=words.short(self._person.name),
        )
        self._confirm(text, _("Forget"), ForgetPerson(self._person.id))

    def _confirm(self, text: str, label: str, decision: MergePeople | ForgetPerson) -> None:
        def decide() -> None:
            navigation.close_all()
            self._context.table.records.decide(decision)

        navigation = self._context.navigation
        ask_first(navigation, _("This cannot be undone"), text, Option(label, decide))


def _figures(pen: Pen, box: Box, person: Person) -> None:
    pen.panel(box, colours.INK)
    top, box = box.inset(12).top(76, gap=10)
    badge, about = top.left(76, gap=10)
    symbols.badge(pen, badge.centre, 36, person.faction)
    faction, deck = about.top(30, gap=0)
    pen.text(words.faction(person.faction), faction, 19, colours.of(person.faction), "left")
    pen.text(club_text.deck(person), deck, 14, colours.DIM, "left", bold=False)
    day = club_text.day(person.last_played)
    lines = [
        club_text.record(person.score),
        club_text.mean_place(person.score),
        club_text.titles(person),
        club_text.luck(person),
        club_text.stolen(person),
        day and _("Last played {day}", day=day),
    ]
    for number, (line, row) in enumerate(zip(filter(None, lines), box.rows(6, 2), strict=False)):
        pen.text(line, row, 16 if number else 22, align="left", bold=not number)


def _rival(pen: Pen, row: Box, other: Person, rival: Rival) -> None:
    pen.panel(row, colours.RAISED, radius=5)
    badge, row = row.inset(8, 3).left(32)
    symbols.badge(pen, badge.centre, 15, other.faction)
    score, name = row.right(220)
    pen.text(other.name, name, 17, align="left")
    text, bar = score.top(24, gap=2)
    pen.text(club_text.versus(rival), text, 14, align="right")
    bar = bar._replace(h=8)
    parts = (rival.ahead, colours.GOOD), (rival.level, colours.DIM), (rival.behind, colours.ALERT)
    for count, colour in parts:
        if count:
            piece, bar = bar.left(score.w * count / rival.games, gap=0)
            pen.panel(piece, colour, radius=2)
