"""The lists of names on the check-in pages."""

from typing import NamedTuple

from kaitenban_engine.event.state import Event
from kaitenban_engine.names import same_name, sort_key
from kaitenban_ui.state.attendance import Record, first_name
from kaitenban_ui.state.club import Club

ROWS = 32


class Choices(NamedTuple):
    """The names that a player may pick, in kana order."""

    listed: list[str]
    club: list[str]


class Row(NamedTuple):
    """One player on the organiser's check-in page."""

    player: int
    name: str
    has_phone: bool = False


class RollCall(NamedTuple):
    """Who is missing, in kana order, and who has come, the latest first."""

    missing: list[Row]
    here: list[Row]
    other_missing: list[str]
    other_here: int
    """Those who get no row until they are searched for."""


def choices(event: Event, record: Record, club: Club) -> Choices:
    entered = {at: each for at, each in enumerate(event.entrants) if not each.removed}
    taken = {same_name(name) for each in entered.values() for name in (each.name, first_name(each))}
    free = (
        each.name
        for at, each in entered.items()
        if not ((presence := record.presence(event, at)) and presence.phone)
    )
    others = (each.name for each in club.people if same_name(each.name) not in taken)
    return Choices(sorted(free, key=sort_key), sorted(others, key=sort_key))


def roll_call(event: Event, record: Record, wanted: str) -> RollCall:
    missing = [Row(at, event.entrants[at].name) for at in record.missing(event)]
    here = [
        Row(at, event.entrants[at].name, bool(presence.phone))
        for at in reversed(record.here)
        if (presence := record.presence(event, at))
    ]
    if key := sort_key(wanted):
        missing, here = ([r for r in rows if key in sort_key(r.name)] for rows in (missing, here))
    missing.sort(key=lambda row: sort_key(row.name))
    return RollCall(
        missing[:ROWS], here[:ROWS], [row.name for row in missing[ROWS:]], len(here[ROWS:])
    )
