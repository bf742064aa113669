"""From the Set-up screen's choices to the commands that begin play."""

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_engine.game import decides_open_round
from kaitenban_engine.names import MAX_NAME_LENGTH, is_control, same_name
from kaitenban_engine.rules import Battles, games_in, turns_per_game
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.fighters import player_of
from kaitenban_ui.language import _
from kaitenban_ui.state.club import Person, is_unnamed, name_id
from kaitenban_ui.state.preferences import Preferences, Seating
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import words
from kaitenban_ui.views.fights import characters
from kaitenban_ui.views.match import planes

MAX_KNOWN_NAMES = 24
OFFERED_COMMANDERS = 15


def name_at(preferences: Preferences, seat: int) -> str:
    name = preferences.seats[seat].name
    return name if same_name(name) else _("Player {n}", n=seat + 1)


def seated(scene: Scene) -> list[str]:
    """The names round the table: those of the match, or else of Set-up."""
    if match := scene.game.in_play:
        return [player.name for player in match.players]
    return [name_at(scene.preferences, seat) for seat in range(len(scene.preferences.seats))]


def format_at(scene: Scene, seat: int) -> str:
    """A seat's format, or the default if it came from a rules file that is no longer in use."""
    chosen = scene.preferences.seats[seat].format
    return chosen if chosen and chosen in scene.rules.formats else scene.rules.default_format


def common_format(scene: Scene) -> str | None:
    """Everyone's format, unless they differ."""
    first, *others = {format_at(scene, seat) for seat in range(len(scene.preferences.seats))}
    return None if others else first


def commander_at(scene: Scene, seat: int) -> str:
    has_one = scene.rules.formats[format_at(scene, seat)].commander
    return scene.preferences.seats[seat].commander if has_one else ""


def known_commanders(scene: Scene) -> list[str]:
    """The commanders that the club has seen most recently, to pick instead of typing."""
    club = scene.records.club
    return [each.name for each in club.commanders[:OFFERED_COMMANDERS]] if club else []


def name_problem(name: str) -> str | None:
    if len(name) > MAX_NAME_LENGTH:
        return _("A name can have at most {n} characters.", n=MAX_NAME_LENGTH)
    if any(map(is_control, name)):
        return _("A name cannot have control characters.")
    return None


def person_id(seating: Seating) -> str | None:
    return seating.person or (None if is_unnamed(seating.name) else name_id(seating.name))


def seat_of(preferences: Preferences, person: Person) -> int | None:
    seats = enumerate(preferences.seats)
    return next((seat for seat, each in seats if person_id(each) in person.spellings), None)


def sharing(preferences: Preferences, seat: int, faction: Faction | None) -> list[int]:
    """The other seats that play for this faction."""
    seats = enumerate(preferences.seats)
    return [other for other, each in seats if faction and each.faction == faction and other != seat]


def start(scene: Scene, friendly: bool = False) -> do.Start:
    chosen = scene.preferences
    seats = range(len(chosen.seats))
    ids = [person_id(seating) for seating in chosen.seats]
    return do.Start(
        players=tuple(name_at(chosen, seat) for seat in seats),
        first=chosen.first,
        empty_seat=chosen.empty_seat,
        friendly=friendly,
        factions=tuple(seating.faction for seating in chosen.seats),
        formats=tuple(format_at(scene, seat) for seat in seats),
        remove_owned_cards=chosen.remove_owned_cards,
        count_shields=chosen.count_shields,
        minutes=chosen.minutes,
        people=tuple(None if each in ids[:seat] else each for seat, each in enumerate(ids)),
        commanders=tuple(commander_at(scene, seat) for seat in seats),
        planes=planes.choice(scene, len(seats)),
    )


def chosen_preset(scene: Scene) -> str:
    """The preset of the campaign that Set-up would begin, or "" for card games with none."""
    chosen = scene.preferences.preset
    return chosen if chosen == "" or chosen in scene.rules.presets else "evening"


def own_battles(scene: Scene, key: str | None) -> Battles | None:
    """Who decides the fights, if this preset has fights of its own."""
    preset = scene.rules.presets.get(key or "")
    if preset is None or preset.battles == "table":
        return None
    return scene.preferences.battles or preset.battles


def chosen_games(scene: Scene) -> int:
    """How many card games the chosen preset, or the number that replaces its own, comes to."""
    preset = scene.rules.presets[chosen_preset(scene)]
    return scene.preferences.games or games_in(preset.turns, preset.turns_per_game)


def new_campaign(scene: Scene) -> list[do.Command]:
    """What begins the campaign that Set-up shows, and opens its first round if it has rounds."""
    key, chosen = chosen_preset(scene), scene.preferences
    battles = own_battles(scene, key)
    scoring = "basic" if battles else chosen.scoring or scene.default_scoring
    new = do.NewCampaign(preset=key, battles=battles, clear_table=True, scoring=scoring)
    if chosen.games:
        each = turns_per_game(chosen.games)
        new = replace(new, battles="table", turns=chosen.games * each, turns_per_game=each)
    return [new] if battles and not chosen.games else [new, do.OpenRound()]


def can_continue(scene: Scene) -> bool:
    campaign = scene.game.campaign
    return campaign is not None and not campaign.position.over


def faction_warning(scene: Scene, seat: int, faction: Faction | None) -> str | None:
    """What a change of faction would do, once the campaign's card games have earned points."""
    campaign, own = scene.game.campaign, scene.preferences.seats[seat].faction
    if not (campaign and can_continue(scene) and any(each.places for each in campaign.rounds)):
        return None
    if faction == own or (whose := own or faction) is None:
        return None
    values = {
        "name": words.short(name_at(scene.preferences, seat)),
        "faction": words.faction(whose),
        "n": campaign.position.points[whose],
    }
    if own:
        return _(
            "Points stay with the faction. {name} would leave {faction}'s {n} pt behind.",
            **values,
        )
    return _("Points stay with the faction. {name} would take over {faction}'s {n} pt.", **values)


def arrivals_and_leavers(scene: Scene) -> list[str]:
    """A sentence for each faction whose people in Set-up are not those of the last game."""
    campaign, chosen = scene.game.campaign, scene.preferences
    if not (campaign and can_continue(scene) and campaign.settled) or scene.game.in_play:
        return []
    before, found = campaign.rounds[campaign.settled - 1].players, []
    for faction in FACTIONS if before else ():
        were = [words.short(each.name) for each in before if each.faction == faction]
        seats = [seat for seat, each in enumerate(chosen.seats) if each.faction == faction]
        are = [words.short(name_at(chosen, seat)) for seat in seats]
        values = {"faction": words.faction(faction), "n": campaign.position.points[faction]}
        if were and not are:
            found.append(
                _(
                    "{names} has left: {faction} keeps its {n} pt, and earns none for places.",
                    names=words.listed(were),
                    **values,
                )
            )
        elif new := [name for name in are if name not in were]:
            found.append(
                _(
                    "{names} joins {faction}, and plays on from its {n} pt.",
                    names=words.listed(new),
                    **values,
                )
            )
    return found


def round_is_in_play(scene: Scene) -> bool:
    match, campaign = scene.game.match, scene.game.campaign
    return bool(match and campaign and decides_open_round(match, campaign))


def playing(scene: Scene) -> set[Faction]:
    return {faction for _name, faction in round_players(scene) if faction}


def round_players(scene: Scene) -> list[tuple[str, Faction | None]]:
    """The latest round's players and factions. Until it has a match, Set-up's stand for them."""
    match, campaign = scene.game.match, scene.game.campaign
    if match and campaign and match.round == len(campaign.rounds):
        return [(player.name, player.faction) for player in match.players]
    seats = enumerate(scene.preferences.seats)
    return [(name_at(scene.preferences, seat), each.faction) for seat, each in seats]


def teams(scene: Scene) -> dict[Faction, str]:
    """Who plays for each faction: people, or where card games decide nothing, its character."""
    campaign, players = scene.game.campaign, round_players(scene)
    if campaign and campaign.battles != "table":
        return {faction: characters.name(campaign, player_of(faction)) for faction in FACTIONS}
    return {
        faction: words.listed(name for name, side in players if side == faction)
        for _name, faction in players
        if faction
    }
