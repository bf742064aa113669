"""Reading a journal's matches, campaigns and events as the games that the club counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from kaitenban.storage.events import EventResults, Seated
from kaitenban.storage.journal import Entry, Journal
from kaitenban_engine import commands as do
from kaitenban_engine.event import scoring
from kaitenban_engine.event.state import Event
from kaitenban_engine.match.state import Face, Match
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.state.club import is_unnamed, name_id, namesake

Order = tuple[int, int, int]
"""The table's journal entry; then, for an event's game, the hub's entry and the table's number."""


class ClubSeat(Struct, frozen=True, omit_defaults=True):
    """One player's part in a game. `person` is their id as it then was, or `None` if unnamed."""

    person: str | None
    name: str
    faction: Faction | None
    place: int | None
    entrant: int | None = None
    title: bool = False
    """Set in a champion's last game of the campaign."""
    format: str | None = None
    commander: str = ""
    rolls: int = 0
    hits: int = 0
    stolen: int = 0
    entered_as: str | None = None
    """The id of an entrant's first name, if the organiser has changed it."""


class ClubGame(Struct, frozen=True, omit_defaults=True):
    """One account of a game: by the match that was played, or by its campaign or event."""

    slot: str
    """The same in all accounts of one game, so that it counts once."""
    source: Literal["match", "campaign", "event"]
    seats: tuple[ClubSeat, ...]
    order: Order = (0, 0, 0)
    date: int | None = None
    campaign: str = ""
    event: str | None = None
    """The id of the event that it was played in."""
    step: int = 0
    """For a match's account, the entry of its latest action."""

    @property
    def finished(self) -> bool:
        return all(seat.place for seat in self.seats)


def reconcile(accounts: Sequence[ClubGame]) -> ClubGame | None:
    """The game that counts. Only the match knows the dice and decks; corrections are not in it."""
    matches = [each for each in accounts if each.source == "match"]
    match = max(matches, key=lambda each: (each.finished, each.order, each.step), default=None)
    ruling = next((each for each in accounts if each.source != "match"), None)
    if not (match and ruling):
        return match or ruling
    if ruling.source == "campaign":
        played = dict(enumerate(match.seats))
    else:  # the organiser may have changed the seating
        entrants = {seat.entrant: seat for seat in match.seats}
        ruled = enumerate(ruling.seats)
        played = {n: entrants[seat.entrant] for n, seat in ruled if seat.entrant in entrants}
    seats = tuple(_with_play(seat, played.get(n)) for n, seat in enumerate(ruling.seats))
    return replace(ruling, seats=seats, order=match.order, date=match.date or ruling.date)


def _with_play(ruled: ClubSeat, played: ClubSeat | None) -> ClubSeat:
    details = ("format", "commander", "rolls", "hits", "stolen")
    return replace(ruled, **{name: getattr(played, name) for name in details}) if played else ruled


def of_match(journal: Journal, last: Entry, match: Match) -> ClubGame | None:
    """The match as it stood at this entry, finished or not.

    A new campaign keeps the last match on the table. If that was over already, this is `None`.
    """
    history = _actions_in_force(journal, last)
    while before := _carried_from(journal, history[0]):
        if (carried := journal.match_at(before)) is None or carried.over:
            return None
        history[:0] = _actions_in_force(journal, before)
    hits, stolen = _hits(history), Counter[int]()
    if journal.has_since(last.match_id or 0, "pin", "cast"):
        stolen = _count_steals(journal, history)
    begun = journal.entry(last.match_id or last.id)
    named = _commanders(begun, history)
    people = _people([(each.name, each.person) for each in match.players])
    seats = tuple(
        ClubSeat(
            *people[seat],
            player.faction,
            player.place,
            entrant=match.booking.players[seat] if match.booking else None,
            format=player.format_name,
            commander=named.get(seat, "") if player.format.commander else "",
            rolls=player.rolls,
            hits=hits[seat],
            stolen=stolen[seat],
        )
        for seat, player in enumerate(match.players)
    )
    slot = friendly_slot(begun.id)
    if booking := match.booking:
        slot = _table_slot(booking.event, booking.round, booking.table)
    elif match.round:
        slot = _round_slot(last.campaign_id, match.round)
    event, step = booking.event if booking else None, last.action.id if last.action else 0
    return ClubGame(slot, "match", seats, (begun.id, 0, 0), begun.date, event=event, step=step)


def of_campaign(campaign_id: int | None, campaign: Campaign) -> Iterator[ClubGame]:
    """The campaign's rounds that a match decided, with their places as corrected."""
    seen, champions = set[str | None](), campaign.champions
    for number, played in reversed([*enumerate(campaign.rounds, 1)]):
        people = _people([(each.name, each.person) for each in played.players])
        seats = []
        for (person, name), each in zip(people, played.players, strict=True):
            title = each.faction in champions and person not in seen
            seats.append(ClubSeat(person, name, each.faction, each.place, title=title))
            seen.add(person)
        if seats:
            slot = _round_slot(campaign_id, number)
            yield ClubGame(slot, "campaign", tuple(seats), campaign=campaign.name)


def of_event(results: EventResults | None, carried: EventResults | None) -> list[ClubGame]:
    """An event's tables, as its hub has them.

    `carried` results stand in until their table reports again or their round is seated otherwise.
    """
    own = {game.slot: game for _round, game in _tables(results)} if results else {}
    if results and carried:
        carried = replace(carried, event=_with_names_of(results.event, carried.event))
    for number, game in _tables(carried) if carried else ():
        if results is None:
            own[game.slot] = game
        elif game.finished and number > results.closed:
            now = own.get(game.slot)
            is_awaited = now and not now.finished and _entrants(now) == _entrants(game)
            if is_awaited or number > len(results.event.rounds):
                own[game.slot] = _with_seats(game, title=False) if results.champions else game
    return [*own.values()]


def _with_names_of(latest: Event, event: Event) -> Event:
    """The event, with each entrant under the name that they have in its latest state."""
    named = {each.first_name: each for each in latest.entrants if each.entered_as}
    entrants = (
        replace(each, name=now.name, entered_as=now.entered_as)
        if (now := named.get(each.first_name))
        else each
        for each in event.entrants
    )
    return replace(event, entrants=tuple(entrants))


def conceal(game: ClubGame) -> ClubGame:
    """A table of a hidden event: nobody's game, with no result."""
    return _with_seats(game, person=None, name="", faction=None, place=None, title=False)


def _with_seats(game: ClubGame, **changes: object) -> ClubGame:
    return replace(game, seats=tuple(replace(seat, **changes) for seat in game.seats))


def _entrants(game: ClubGame) -> set[str | None]:
    return {seat.person for seat in game.seats}


def _tables(results: EventResults) -> Iterator[tuple[int, ClubGame]]:
    """Every table of every round, with the round's number."""
    event, seen = results.event, set[int]()
    entered = {number: each for number, each in enumerate(event.entrants) if not each.removed}
    members = {member: name_id(name) for member, name in event.members}
    names = [(each.name, members.get(each.id or "")) for each in entered.values()]
    people = dict(zip(entered, _people(names), strict=True))
    standings = scoring.standings(event) if results.champions else []
    winners = {each.player for each in standings if each.is_top}
    for number, pods in reversed([*enumerate(event.rounds, 1)]):
        seated = results.seated.get(number, Seated(0, 0, None))
        for table, pod in enumerate(pods, 1):
            seats = []
            for seat, player in enumerate(pod.players):
                place = pod.places[seat] if pod.places else None
                faction = pod.factions[seat] if event.sugoroku else None
                has_won = faction in results.champions or player in winners
                title = has_won and not (player in seen or entered[player].expelled)
                first = (name := entered[player].entered_as) and name_id(name)
                seats.append(
                    ClubSeat(*people[player], faction, place, player, title, entered_as=first)
                )
                if place:
                    seen.add(player)
            if seats:
                slot = _table_slot(event.id, number, table)
                order = (seated.table_entry, seated.entry, table)
                yield (
                    number,
                    ClubGame(
                        slot, "event", tuple(seats), order, seated.date, results.name, event.id
                    ),
                )


def friendly_slot(match_id: int | None) -> str:
    """The slot of a match that decides nothing."""
    return f"match {match_id}"


def _round_slot(campaign_id: int | None, number: int) -> str:
    return f"round {campaign_id} {number}"


def _table_slot(event_id: str, number: int, table: int) -> str:
    return f"table {event_id} {number} {table}"


def _people(players: Sequence[tuple[str, str | None]]) -> list[tuple[str | None, str]]:
    """(id, name) for each (name, id if known). Two of one name in one list are two people."""
    ids = [person or (None if is_unnamed(name) else name_id(name)) for name, person in players]
    found: list[tuple[str | None, str]] = []
    taken, seen = {*filter(None, ids)}, set[str]()
    for (name, _known), person in zip(players, ids, strict=True):
        if person in seen:
            name = namesake(name, taken)
            taken.add(person := name_id(name))
        if person:
            seen.add(person)
        found.append((person, name))
    return found


def _actions_in_force(journal: Journal, last: Entry) -> list[Entry]:
    """An entry for each step of the match that has not been undone, oldest first."""
    entries = [last]
    while (undo := entries[-1].undo) is not None:
        entries.append(journal.entry(undo))
    return entries[::-1]


def _carried_from(journal: Journal, first: Entry) -> Entry | None:
    """The entry before this campaign began, if its match was on the table by then."""
    if first.match_id is None or journal.entry(first.match_id).campaign_id == first.campaign_id:
        return None
    since_its_start = journal.of_kind("campaign", after=first.match_id, up_to=first.id)
    began = (each for each in since_its_start if each.campaign_id == first.campaign_id)
    return next((journal.entry(each.id - 1) for each in began), None)


def _commanders(begun: Entry, history: Sequence[Entry]) -> dict[int, str]:
    """By seat, the latest name given. The match itself drops the card of a player who is out."""
    at_start = begun.command.commanders if isinstance(begun.command, do.Start) else None
    later = (entry.action.command for entry in history if entry.action)
    renamed = {each.seat: each.name for each in later if isinstance(each, do.NameCommander)}
    return dict(enumerate(at_start or ())) | renamed


def _hits(history: Sequence[Entry]) -> Counter[int]:
    """By seat, the rolls that showed P or C."""
    rolls: list[tuple[int, Face]] = []
    for action in (entry.action for entry in history):
        if action is None or action.seat is None:
            continue
        if action.rolled:
            rolls.append((action.seat, action.rolled.face))
        elif isinstance(action.command, do.HandOver):
            handed = -action.command.rolls
            rolls[handed:] = [(action.seat, face) for _seat, face in rolls[handed:]]
    return Counter(seat for seat, face in rolls if face != Face.BLANK)


def _count_steals(journal: Journal, history: Sequence[Entry]) -> Counter[int]:
    """By seat, how many of the others' pinned cards and commanders it came to control."""
    states = (journal.match_at(each) for each in {each.match: each for each in history}.values())
    taken = {
        (seat, card.id, card.owner, card.name)
        for match in states
        if match and not match.over
        for card in match.cards
        if (seat := match.controller(card)) is not None and seat != card.owner
    }
    return Counter(seat for seat, *_card in taken)
