"""Changing who Set-up has at each seat. Each function gives new preferences."""

import unicodedata
from collections.abc import Sequence

from msgspec.structs import replace

from kaitenban_engine.match.state import MAX_SEATS, MIN_SEATS
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_ui.state.club import (
    Club,
    Decision,
    MergePeople,
    Person,
    RenamePerson,
    is_unnamed,
    name_id,
    namesake,
)
from kaitenban_ui.state.preferences import Preferences, Seating
from kaitenban_ui.views.table.setup import MAX_KNOWN_NAMES, person_id, seat_of, sharing


def with_seat(preferences: Preferences, seat: int, seating: Seating) -> Preferences:
    seating = replace(seating, name=unicodedata.normalize("NFC", seating.name))
    seats = (*preferences.seats[:seat], seating, *preferences.seats[seat + 1 :])
    known = dict.fromkeys(filter(None, (seating.name, *preferences.known_names)))
    return replace(preferences, seats=seats, known_names=tuple(known)[:MAX_KNOWN_NAMES])


def with_another_seat(preferences: Preferences) -> Preferences:
    if len(preferences.seats) >= MAX_SEATS:
        return preferences
    seat = len(preferences.seats)
    faction = _free_faction(preferences.seats) if seat < len(FACTIONS) else None
    return with_seat(preferences, seat, Seating(faction, format=preferences.seats[-1].format))


def with_format(preferences: Preferences, key: str) -> Preferences:
    return replace(
        preferences, seats=tuple(replace(each, format=key) for each in preferences.seats)
    )


def _free_faction(seats: Sequence[Seating]) -> Faction | None:
    return next((each for each in FACTIONS if all(s.faction != each for s in seats)), None)


def with_seats_swapped(preferences: Preferences, seat: int, other: int) -> Preferences:
    """Swap two seats. Each takes their faction and deck, and the first turn if it is theirs."""
    seats = list(preferences.seats)
    if max(seat, other) >= len(seats):
        return preferences
    seats[seat], seats[other] = seats[other], seats[seat]
    first = preferences.first
    first = other if first == seat else seat if first == other else first
    return replace(preferences, seats=tuple(seats), first=first)


def with_person(preferences: Preferences, seat: int, person: Person) -> Preferences:
    """Seat a regular with their faction and deck, or move them if they are already seated.

    A faction that another named player has is not shared unasked: they take the seat's instead.
    """
    if seat >= len(preferences.seats):
        return preferences
    if (present := seat_of(preferences, person)) is not None:
        return with_seats_swapped(preferences, seat, present)
    vacated, holders = preferences.seats[seat].faction, sharing(preferences, seat, person.faction)
    faction = person.faction
    if faction is None or not can_keep_faction(preferences, seat, person):
        faction = vacated
    else:
        for other in holders:
            unnamed = replace(preferences.seats[other], faction=vacated)
            preferences = with_seat(preferences, other, unnamed)
    seating = Seating(faction, person.name, person.format, person.commander, person.id)
    return with_seat(preferences, seat, seating)


def can_keep_faction(preferences: Preferences, seat: int, person: Person) -> bool:
    """Whether no other named player has their faction. An unnamed one gives it up."""
    holders = sharing(preferences, seat, person.faction)
    return not any(person_id(preferences.seats[other]) for other in holders)


def with_newcomer(preferences: Preferences, seat: int, name: str, club: Club) -> Preferences:
    """Seat someone who is new to the club. If their name is taken, it gets a number."""
    if seat >= len(preferences.seats):
        return preferences
    others = (each for other, each in enumerate(preferences.seats) if other != seat)
    taken = {name_id(each.name) for each in others}
    taken.update(spelling for person in club.people for spelling in person.spellings)
    if not is_unnamed(name) and name_id(name) in taken:
        name = namesake(name, taken)
    was = preferences.seats[seat]
    # A deck that was chosen before the name was typed is the newcomer's own.
    commander = "" if club.person(person_id(was)) else was.commander
    return with_seat(preferences, seat, Seating(was.faction, name, was.format, commander))


def with_names(preferences: Preferences, names: Sequence[str], club: Club) -> Preferences:
    """Seat a name at each seat, as typed on a phone. A name typed twice is two people."""
    before = {person_id(each): each for each in preferences.seats}
    ids: list[str | None] = []
    for name in names:
        regular = club.called(name)
        person = regular.id if regular else person_id(Seating(None, name))
        ids.append(None if person in ids else person)
    stays = [before.get(person) if person else None for person in ids]
    seats = [
        kept or replace(was, name="", person=None, commander="" if was.name else was.commander)
        for kept, was in zip(stays, preferences.seats, strict=True)
    ]
    for seat, was in enumerate(preferences.seats):  # whoever moved here took their faction along
        held = [each for other, each in enumerate(seats) if other != seat]
        if not stays[seat] and was in stays and was.faction:
            seats[seat] = replace(seats[seat], faction=_free_faction(held))
    preferences = replace(preferences, seats=tuple(seats))
    for seat, person in enumerate(ids):
        if not stays[seat] and (regular := club.person(person)):
            preferences = with_person(preferences, seat, regular)
    for seat in sorted(range(len(names)), key=lambda each: ids[each] is None):
        if not club.person(ids[seat]):
            preferences = with_newcomer(preferences, seat, names[seat], club)
    return preferences


def after_decision(preferences: Preferences, club: Club, decision: Decision) -> Preferences:
    """Set-up's seats and earlier names, once someone is renamed, merged or forgotten."""
    if (person := club.person(decision.person)) is None:
        return preferences
    known = tuple(each for each in preferences.known_names if name_id(each) not in person.spellings)
    preferences = replace(preferences, known_names=known)
    if (seat := seat_of(preferences, person)) is None:
        return preferences
    was = preferences.seats[seat]
    now = Seating(was.faction, format=was.format)
    if isinstance(decision, RenamePerson):
        now = replace(was, name=decision.name.strip(), person=person.id)
    elif isinstance(decision, MergePeople):
        into = club.person(decision.into)
        if into and seat_of(preferences, into) is None:
            now = replace(was, name=into.name, person=into.id)
    return with_seat(preferences, seat, now)


def without_seat(preferences: Preferences, seat: int) -> Preferences:
    if len(preferences.seats) <= MIN_SEATS:
        return preferences
    seats = preferences.seats[:seat] + preferences.seats[seat + 1 :]
    return replace(preferences, seats=seats, first=None)
