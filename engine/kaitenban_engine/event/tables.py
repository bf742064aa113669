"""The organiser's changes to a round's tables: moving players, adding and dissolving."""

from collections.abc import Sequence

from msgspec.structs import replace

from kaitenban_engine.event import entry, results
from kaitenban_engine.event.seat_order import pod_of
from kaitenban_engine.event.state import MAX_TABLES, Event, Pod
from kaitenban_engine.match.state import MAX_SEATS, MIN_SEATS
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_engine.sugoroku.board import Faction

DISSOLVED = Pod((), ())


def find(event: Event, number: int, table: int) -> Pod:
    if (pod := event.pod(number, table)) is None:
        raise BadCommand(f"Round {number} has no table {table}.", "stale")
    return pod


def with_pod(event: Event, number: int, table: int, pod: Pod) -> Event:
    """The event with one table replaced. A dissolved one keeps its number, unless it is last."""
    before = event.rounds[number - 1]
    pods = (*before[: table - 1], pod, *before[table:])
    while pods and not pods[-1].players:
        pods = pods[:-1]
    return replace(event, rounds=(*event.rounds[: number - 1], pods, *event.rounds[number:]))


def reseat(event: Event, number: int, player: int, table: int | None) -> Event:
    """Move one player: a late arrival, or someone who never came."""
    entry.entrant(event, player)
    if table is None:
        return _take(event, number, [player])
    if player in (pod := find(event, number, table)).players:
        return event
    event = _take(event, number, [player])
    _check_change(table, pod, len(pod.players) + 1)
    return with_pod(event, number, table, pod_of(event, [*pod.players, player], pod.first))


def add(event: Event, number: int, players: Sequence[int]) -> Event:
    """Seat these players at a new table, which takes the lowest number that is free."""
    if number > len(event.rounds):
        raise BadCommand(f"Round {number} has not been seated.", "stale")
    if event.is_final(number):
        raise Refusal(Code.NOT_EXPECTED, "The final is one table, and the last round.", "final")
    _check_players(event, players)
    free = (table for table in range(1, MAX_TABLES + 1) if event.pod(number, table) is None)
    if (table := next(free, None)) is None:
        raise BadCommand(f"A round can have at most {MAX_TABLES} tables.", "too_many_tables")
    return with_pod(_take(event, number, players), number, table, pod_of(event, players))


def dissolve(event: Event, number: int, table: int) -> Event:
    _check_unreported(table, find(event, number, table))
    if sum(bool(pod.players) for pod in event.rounds[number - 1]) == 1:
        raise Refusal(Code.NOT_EXPECTED, "That is the round's only table.", "only_table")
    if number == len(event.rounds):
        own = tuple(each for each in event.table_clocks if each[0] != table)
        event = replace(event, table_clocks=own)
    return with_pod(event, number, table, DISSOLVED)


def set_players(
    event: Event,
    number: int,
    table: int,
    players: tuple[int, ...],
    places: tuple[int, ...] | None,
    swap: bool = False,
) -> Event:
    """Replace a table's players and result. Whoever sat in that round keeps their faction of it."""
    was = find(event, number, table)
    _check_players(event, players)
    if was.places and not places:
        raise BadCommand(f"Table {table} has a result, so its new players need `places`.", "places")
    sides = {
        player: faction
        for pod in event.rounds[number - 1]
        for player, faction in zip(pod.players, pod.factions, strict=True)
    }
    factions = tuple(sides.get(each, event.entrants[each].faction) for each in players)
    is_changed = was.places is not None and (players, places) != (was.players, was.places)
    seated = Pod(players, factions, claim=was.claim, first=was.first)
    seated = replace(seated, corrected=was.corrected or is_changed)
    pod = results.report(seated, places, "organiser", True)
    incoming = [each for each in players if each not in was.players]
    for old, new in zip(was.players, players, strict=False):
        if swap and new in incoming and old not in players:
            event = _stand_in(event, number, new, old, sides[old])
    return with_pod(_take(event, number, incoming), number, table, pod)


def _stand_in(event: Event, number: int, leaver: int, player: int, faction: Faction) -> Event:
    """Give the leaver's seat, if they have one, to this player. Its place stays with the seat."""
    for table, pod in enumerate(event.rounds[number - 1], start=1):
        if leaver in pod.players:
            at = pod.players.index(leaver)
            players = (*pod.players[:at], player, *pod.players[at + 1 :])
            factions = (*pod.factions[:at], faction, *pod.factions[at + 1 :])
            return with_pod(event, number, table, replace(pod, players=players, factions=factions))
    return event


def _take(event: Event, number: int, players: Sequence[int]) -> Event:
    """Take these players from whichever tables they are at."""
    for table, pod in enumerate(event.rounds[number - 1], start=1):
        stay = [seat for seat, player in enumerate(pod.players) if player not in players]
        if len(stay) < len(pod.players):
            _check_change(table, pod, len(stay))
            left = tuple(pod.players[at] for at in stay), tuple(pod.factions[at] for at in stay)
            event = with_pod(event, number, table, Pod(*left, first=pod.first))
    return event


def _check_players(event: Event, players: Sequence[int]) -> None:
    for player in players:
        entry.entrant(event, player)
    if len(set(players)) < len(players):
        raise BadCommand("`players` names a player twice.", "player_twice")


def _check_unreported(table: int, pod: Pod) -> None:
    if pod.places:
        raise Refusal(Code.NOT_EXPECTED, f"Table {table} has reported already.", "reported")


def _check_change(table: int, pod: Pod, size: int) -> None:
    _check_unreported(table, pod)
    if not MIN_SEATS <= size <= MAX_SEATS:
        raise BadCommand(f"A table takes {MIN_SEATS} to {MAX_SEATS} players.", "table_size")
