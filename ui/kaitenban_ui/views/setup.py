"""From the Set-up screen's choices to the commands that begin play."""

import unicodedata

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_engine.game import decides_open_round
from kaitenban_engine.match.state import MAX_SEATS, MIN_SEATS, Match
from kaitenban_engine.names import MAX_NAME_LENGTH, is_control
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.fighters import player_of
from kaitenban_ui.language import _
from kaitenban_ui.state.preferences import Preferences, Seating
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import characters, words

MAX_KNOWN_NAMES = 24


def name_at(preferences: Preferences, seat: int) -> str:
    return preferences.seats[seat].name or _("Player {n}", n=seat + 1)


def seated(scene: Scene) -> list[str]:
    """The names round the table: those of the match, or else of Set-up."""
    if match := scene.game.in_play:
        return [player.name for player in match.players]
    return [name_at(scene.preferences, seat) for seat in range(len(scene.preferences.seats))]


def format_at(scene: Scene, seat: int) -> str:
    """A remembered format may have come from a rules file that is no longer in use."""
    chosen = scene.preferences.seats[seat].format
    return chosen if chosen and chosen in scene.rules.formats else scene.rules.default_format


def name_problem(name: str) -> str | None:
    if len(name) > MAX_NAME_LENGTH:
        return _("A name can have at most {n} characters.", n=MAX_NAME_LENGTH)
    if any(map(is_control, name)):
        return _("A name cannot have control characters.")
    return None


def with_seat(preferences: Preferences, seat: int, seating: Seating) -> Preferences:
    seating = replace(seating, name=unicodedata.normalize("NFC", seating.name))
    seats = (*preferences.seats[:seat], seating, *preferences.seats[seat + 1 :])
    known = dict.fromkeys(filter(None, (seating.name, *preferences.known_names)))
    return replace(preferences, seats=seats, known_names=tuple(known)[:MAX_KNOWN_NAMES])


def with_another_seat(preferences: Preferences) -> Preferences:
    if len(preferences.seats) >= MAX_SEATS:
        return preferences
    taken = [seating.faction for seating in preferences.seats]
    return with_seat(preferences, len(taken), Seating(min(FACTIONS, key=taken.count)))


def without_seat(preferences: Preferences, seat: int) -> Preferences:
    if len(preferences.seats) <= MIN_SEATS:
        return preferences
    seats = preferences.seats[:seat] + preferences.seats[seat + 1 :]
    return replace(preferences, seats=seats, first=None)


def start(scene: Scene, friendly: bool = False) -> do.Start:
    chosen = scene.preferences
    seats = range(len(chosen.seats))
    return do.Start(
        players=tuple(name_at(chosen, seat) for seat in seats),
        first=chosen.first,
        empty_seat=chosen.empty_seat,
        friendly=friendly,
        factions=tuple(seating.faction for seating in chosen.seats),
        formats=tuple(format_at(scene, seat) for seat in seats),
        remove_owned_cards=chosen.remove_owned_cards,
        minutes=chosen.minutes,
    )


def can_continue(scene: Scene) -> bool:
    campaign = scene.game.campaign
    return campaign is not None and not campaign.position.over


def round_is_in_play(scene: Scene) -> bool:
    match, campaign = scene.game.match, scene.game.campaign
    return bool(match and campaign and decides_open_round(match, campaign))


def _round_match(scene: Scene) -> Match | None:
    """The latest round's match. Until there is one, Set-up's players stand for it."""
    match, campaign = scene.game.match, scene.game.campaign
    return match if match and campaign and match.round == len(campaign.rounds) else None


def playing(scene: Scene) -> set[Faction]:
    return {faction for faction, _name in _players(scene)}


def _players(scene: Scene) -> list[tuple[Faction, str]]:
    if match := _round_match(scene):
        return [(player.faction, player.name) for player in match.players if player.faction]
    chosen = scene.preferences
    seats = enumerate(chosen.seats)
    return [(each.faction, name_at(chosen, seat)) for seat, each in seats if each.faction]


def teams(scene: Scene) -> dict[Faction, str]:
    """Who plays for each faction: people, or where card games decide nothing, its character."""
    campaign, players = scene.game.campaign, _players(scene)
    if campaign and campaign.battles != "table":
        return {faction: characters.name(campaign, player_of(faction)) for faction in FACTIONS}
    return {
        faction: words.listed(name for side, name in players if side == faction)
        for faction, _name in players
    }
