"""Who is at each seat, now and in the next game, and which of them have a phone."""

from collections.abc import Iterable
from typing import NamedTuple

from kaitenban_engine.match.state import Match
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.state.club import is_unnamed, name_id
from kaitenban_ui.state.preferences import Preferences
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views.event import booking
from kaitenban_ui.views.table import setup


class Sitter(NamedTuple):
    """Whoever is at a seat. `id` is the same for them in every game, unless they have no name."""

    id: str
    name: str
    faction: Faction | None
    named: bool


def in_match(match: Match | None) -> list[Sitter]:
    players = match.players if match else ()
    return _sitters((each.person, each.name, each.faction) for each in players)


def in_setup(preferences: Preferences) -> list[Sitter]:
    seats = enumerate(preferences.seats)
    return _sitters(
        (each.person, setup.name_at(preferences, at), each.faction) for at, each in seats
    )


def in_next_game(scene: Scene) -> list[Sitter]:
    """The next game's players: the organiser's at an event's table, and else Set-up's."""
    if given := booking.assignment(scene):
        return _sitters((None, each.name, each.faction) for each in given.seats)
    return in_setup(scene.preferences)


def at_table(scene: Scene) -> list[Sitter]:
    return in_match(scene.game.in_play) or in_next_game(scene)


def _sitters(seats: Iterable[tuple[str | None, str, Faction | None]]) -> list[Sitter]:
    found: list[Sitter] = []
    for seat, (person, name, faction) in enumerate(seats):
        known = person or (None if is_unnamed(name) else name_id(name))
        if known is None or seat_of(found, known) is not None:
            found.append(Sitter(f"guest-{seat}", name, faction, named=False))
        else:
            found.append(Sitter(known, name, faction, named=True))
    return found


def seat_of(sitters: Iterable[Sitter], person: str | None) -> int | None:
    return next((seat for seat, each in enumerate(sitters) if each.id == person), None)


def has_phone(scene: Scene, person: str) -> bool:
    return any(each.person == person for each in scene.seat_keys.keys)


def held_seats(scene: Scene) -> set[int]:
    """The seats that phones hold: of the match in play, or else of the next game."""
    return {seat for seat, each in enumerate(at_table(scene)) if has_phone(scene, each.id)}


def table_address(scene: Scene) -> str:
    return (scene.network.phones.address if scene.network else None) or ""


def address(scene: Scene) -> str | None:
    """The URL at which a phone takes a seat, while the pages are served."""
    served = table_address(scene)
    return f"{served}seat/{scene.seat_keys.code}" if served else None
