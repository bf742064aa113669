"""The Set-up screen's list of players: who sits where, with which faction."""

from functools import partial

from kaitenban_engine.match.state import MAX_SEATS, MIN_SEATS
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_ui.controls import seats
from kaitenban_ui.language import _
from kaitenban_ui.screens.pictures import symbols
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import network
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, ask_first, frame, marked
from kaitenban_ui.screens.table.dialogs.keyboard import Keyboard
from kaitenban_ui.screens.table.dialogs.people import PeoplePicker
from kaitenban_ui.screens.table.screens import setup_decks
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pager, Pen, button, colours
from kaitenban_ui.state.club import Club, Person, name_id
from kaitenban_ui.state.preferences import Preferences
from kaitenban_ui.views import words
from kaitenban_ui.views.club import club_text
from kaitenban_ui.views.table import setup


def draw(pen: Pen, context: Context, box: Box, has_card_games: bool, pager: Pager) -> None:
    """Draw a row for each seat and one that adds a seat, in pages if they do not all fit."""
    chosen = context.scene.preferences
    count = len(chosen.seats)
    if news := words.sentences(*setup.arrivals_and_leavers(context.scene)):
        note, box = box.bottom(56, gap=4)
        pen.text(news, note.inset(8, 0), 16, colours.GOLD, "left", bold=False)
    lines, fitting = range(min(count + 1, MAX_SEATS)), int((box.h + 4) // (TOUCH + 4))
    rows = [*zip(lines, box.rows(min(max(len(lines), 7), fitting), gap=4), strict=False)]
    for seat, row in rows if len(lines) <= fitting else pager.show(pen, box, lines, TOUCH + 4):
        if seat < count:
            _seat(pen, context, row, seat)
            continue
        if context.network:
            phones, row = row.right(min(236, row.w / 2), gap=4)
            button(pen, phones, _("Phones at seats"), partial(network.open_seats, context))
        more = partial(context.table.revise, seats.with_another_seat)
        button(pen, row, _("+ Add a player"), more, keys=["a"])
    last = rows[-1][1]
    if not news and (below := box.top(last.y + last.h - box.y)[1].inset(8, 2)).h >= 40:
        pen.text(_advice(chosen, has_card_games), below, 15, colours.DIM, "left", bold=False)


def _advice(chosen: Preferences, has_card_games: bool) -> str:
    if not has_card_games:
        return _("This campaign has no card games, so their players and settings are not used.")
    if any(setup.sharing(chosen, seat, each.faction) for seat, each in enumerate(chosen.seats)):
        return _("A faction with two players is ranked by the average of their places.")
    if any(each.faction is None for each in chosen.seats):
        return _("A player with no faction plays for their own record, and scores for nobody.")
    listing = _("List the players clockwise; tap a name or a crest to change it.")
    if chosen.variant == "planes":
        return listing
    count = len(chosen.seats)
    tape = {
        2: _("Halve the turntable with a line of tape."),
        3: _("Tape a Y on the turntable, to make three equal parts."),
        4: _("Tape a cross on the turntable."),
    }.get(count) or _("Tape the turntable into equal parts: {n}.", n=count)
    sleeves = _("Give each owner different sleeves.")
    return words.sentences(listing, tape, sleeves)


def _seat(pen: Pen, context: Context, row: Box, seat: int) -> None:
    scene, chosen = context.scene, context.scene.preferences
    faction, count = chosen.seats[seat].faction, len(chosen.seats)
    called = setup.name_at(chosen, seat)
    crest, rest = row.left(TOUCH + 4, gap=4)
    remove, rest = rest.right(TOUCH, gap=4)
    move, name = rest.right(TOUCH, gap=4)

    ask = partial(context.navigation.open, partial(_factions, context, seat))
    button(pen, crest, "", ask, name=f"faction {seat}", spoken=words.faction(faction))
    symbols.badge(pen, crest.centre, 19, faction)
    note = _("Places averaged") if setup.sharing(chosen, seat, faction) else ""
    note = (note or setup_decks.unusual(scene, seat)) if faction else words.faction(None)
    label, who = setup.name_at(chosen, seat), partial(_ask_who, context, seat)
    button(pen, name, label, who, detail=note, size=20, keys=[str(seat + 1)], name=f"name {seat}")
    swap = partial(seats.with_seats_swapped, seat=seat, other=(seat + 1) % count)
    down = partial(context.table.revise, swap)
    button(
        pen,
        move,
        "↓",
        down,
        size=20,
        name=f"move {seat}",
        spoken=_("Move {name} down", name=called),
    )
    fewer = partial(context.table.revise, partial(seats.without_seat, seat=seat))
    tap = fewer if count > MIN_SEATS else None
    button(pen, remove, "×", tap, name=f"remove {seat}", spoken=_("Remove {name}", name=called))


def _factions(context: Context, seat: int, pen: Pen, screen: Box) -> None:
    """Draw the dialog of factions. One that is taken can be swapped for, or shared."""
    chosen, navigation = context.scene.preferences, context.navigation
    seat = min(seat, len(chosen.seats) - 1)
    title = _("The faction of {name}", name=words.short(setup.name_at(chosen, seat)))
    box = frame(pen, navigation, screen, title, 720, 170)
    cells = box.grid(5, 3 if screen.is_tall else 5)
    for faction, cell in zip((*FACTIONS, None), cells, strict=True):
        others = setup.sharing(chosen, seat, faction)
        style = marked(faction == chosen.seats[seat].faction)
        choose = partial(_choose_faction, context, seat, faction, others)
        button(pen, cell, "", choose, style, name=faction or "no faction")
        picture, text = cell.inset(6, 10).top(80)
        symbols.badge(pen, picture.centre, 38, faction)
        name, holders = text.top(26, gap=0)
        pen.text(words.faction(faction), name, 18)
        held = words.listed(words.short(setup.name_at(chosen, other)) for other in others)
        pen.text(held, holders, 14, colours.DIM, bold=False)


def _choose_faction(
    context: Context, seat: int, faction: Faction | None, others: list[int]
) -> None:
    def choose() -> None:
        if faction and others:
            _ask_share(context, seat, faction, others[0])
        else:
            context.change_seat(seat, faction=faction)

    context.navigation.close()
    if warning := setup.faction_warning(context.scene, seat, faction):
        title, action = _("Change faction in mid-campaign?"), Option(_("Change faction"), choose)
        ask_first(context.navigation, title, warning, action)
    else:
        choose()


def _ask_share(context: Context, seat: int, faction: Faction, holder: int) -> None:
    def swap() -> None:
        context.change_seat(holder, faction=own)
        context.change_seat(seat, faction=faction)

    chosen = context.scene.preferences
    own, other = chosen.seats[seat].faction, words.short(setup.name_at(chosen, holder))
    swapped = _("{name}: {faction}", name=other, faction=words.faction(own))
    share = partial(context.change_seat, seat, faction=faction)
    options = [
        Option(_("Swap factions"), swap if own != faction else None, swapped),
        Option(_("Share it"), share, _("Places averaged")),
        Option(_("Leave it"), lambda: None, words.faction(own)),
    ]
    title = _("{name} plays for {faction}", name=other, faction=words.faction(faction))
    Choice(context.navigation, title, options, across=3).open()


def _ask_who(context: Context, seat: int) -> None:
    def seated(person: Person) -> str:
        at = setup.seat_of(context.scene.preferences, person)
        return "" if at is None else _("At seat {n}", n=at + 1)

    club = context.scene.records.club or Club()
    if not club.people:
        _ask_name(context, seat)
        return
    extras = (
        Option(_("Type a name"), partial(_ask_name, context, seat), style="main", keys=["enter"]),
        Option(_("No name"), partial(_seat_newcomer, context, seat, "")),
    )
    title, pick = _("Who sits at seat {n}?", n=seat + 1), partial(_seat_regular, context, seat)
    context.navigation.open(PeoplePicker(context, title, pick, extras, seated))


def _ask_name(context: Context, seat: int) -> None:
    chosen = context.scene.preferences
    seated = {seating.name for seating in chosen.seats}
    known = sorted(chosen.known_names, key=seated.__contains__)
    prompt, name = _("Name of player {n}", n=seat + 1), chosen.seats[seat].name
    Keyboard(context, prompt, partial(_typed, context, seat), name, known).open()


def _typed(context: Context, seat: int, name: str) -> None:
    """Seat a typed name. If it is already someone's, ask whether this is they or a namesake."""
    chosen, club = context.scene.preferences, context.scene.records.club or Club()
    if seat >= len(chosen.seats) or name == chosen.seats[seat].name:
        return
    person = club.called(name) or next(
        (
            Person(id=held, name=each.name, spellings=frozenset([held]))
            for other, each in enumerate(chosen.seats)
            if other != seat and (held := setup.person_id(each)) == name_id(name)
        ),
        None,
    )
    if person is None:
        _seat_newcomer(context, seat, name)
        return
    regular = partial(_seat_regular, context, seat, person)
    namesake = partial(_seat_newcomer, context, seat, name)
    options = [
        Option(_("The same person"), regular, style="main", keys=["enter"]),
        Option(_("Someone else"), namesake, _("Their name gets a number")),
    ]
    title = _("Is this {name}?", name=words.short(person.name))
    Choice(context.navigation, title, options, club_text.who(person)).open()


def _seat_newcomer(context: Context, seat: int, name: str) -> None:
    club = context.scene.records.club or Club()
    context.table.revise(partial(seats.with_newcomer, seat=seat, name=name, club=club))


def _seat_regular(context: Context, seat: int, person: Person) -> None:
    chosen = context.scene.preferences
    context.table.revise(partial(seats.with_person, seat=seat, person=person))
    arrives = setup.seat_of(chosen, person) is None and seat < len(chosen.seats)
    if arrives and person.faction and not seats.can_keep_faction(chosen, seat, person):
        _ask_share(context, seat, person.faction, setup.sharing(chosen, seat, person.faction)[0])
