"""Which phone acts for whom. A key belongs to a person, so it follows them to any seat."""

import secrets
import unicodedata
from collections.abc import Container
from hashlib import sha256

from msgspec.structs import replace

from kaitenban_engine.match.state import Match
from kaitenban_engine.names import check_name
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_ui.controls import seats
from kaitenban_ui.state.club import Club, is_unnamed, name_id
from kaitenban_ui.state.network import SeatKey, SeatKeys
from kaitenban_ui.state.preferences import Preferences
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views.seat import at_seats
from kaitenban_ui.views.seat.at_seats import in_match, in_setup, seat_of

MAX_KEYS = 64


def digest(key: str) -> str:
    """A key's hash. Only this is stored, so that a backup holds no key."""
    return sha256(key.encode(errors="replace")).hexdigest()


def holder(scene: Scene, key: str) -> str | None:
    """The person for whom this key acts."""
    wanted = digest(key)
    return next((each.person for each in scene.seat_keys.keys if each.digest == wanted), None)


def first() -> SeatKeys:
    """A new code, and no keys. The code is stored with the first key."""
    return SeatKeys(secrets.token_hex(10))


def with_key(scene: Scene, key: str, person: str) -> Scene:
    """The scene with this key acting for this person, and for no one else."""
    kept = (each for each in without_key(scene, key).seat_keys.keys if each.person != person)
    keys = (SeatKey(digest(key), person, at_seats.table_address(scene)), *kept)[:MAX_KEYS]
    return scene._replace(seat_keys=replace(scene.seat_keys, keys=keys))


def without_key(scene: Scene, key: str) -> Scene:
    kept = tuple(each for each in scene.seat_keys.keys if each.digest != digest(key))
    return scene._replace(seat_keys=replace(scene.seat_keys, keys=kept))


def without_person(scene: Scene, person: str) -> Scene:
    """The scene without this person's key. The code stays, so their phone can sit again."""
    kept = tuple(each for each in scene.seat_keys.keys if each.person != person)
    return scene._replace(seat_keys=replace(scene.seat_keys, keys=kept))


def revoked(scene: Scene, person: str) -> Scene:
    """The scene without this person's key, and with a new code so the phone cannot return."""
    kept = without_person(scene, person).seat_keys.keys
    return scene._replace(seat_keys=replace(first(), keys=kept))


def seated_by_name(
    preferences: Preferences, seat: int, name: str, club: Club, taken: Container[str]
) -> Preferences:
    """Put a typed or picked name at a seat of Set-up. A regular brings their faction and deck."""
    name = unicodedata.normalize("NFC", name.strip())
    check_name(name)
    if is_unnamed(name):
        raise BadCommand("That is what an unnamed seat is called.", "guest_name", name)
    regular, sitters = club.called(name), in_setup(preferences)
    ids = {regular.id, *regular.spellings} if regular else {name_id(name)}
    if any(each in taken for each in ids):
        raise Refusal(Code.NOT_EXPECTED, "That person has a phone here.", "twins", name)
    if regular:
        return seats.with_person(preferences, seat, regular)
    if (present := seat_of(sitters, name_id(name))) is not None:
        return seats.with_seats_swapped(preferences, seat, present)
    return seats.with_newcomer(preferences, seat, name, club)


def with_commanders(preferences: Preferences, before: Match, after: Match) -> Preferences:
    """Remember the commanders that have just been named in play, wherever their players now sit."""
    old = {card.id: card.name for card in before.cards if card.commander}
    for card in after.cards:
        if card.commander and old.get(card.id, card.name) != card.name:
            seat = seat_of(in_setup(preferences), in_match(after)[card.owner].id)
            if seat is not None:
                seating = replace(preferences.seats[seat], commander=card.name)
                preferences = seats.with_seat(preferences, seat, seating)
    return preferences
