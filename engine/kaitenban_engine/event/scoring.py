"""From the tables' places to the factions' places and the players' standings."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from kaitenban_engine.event.state import Event, Pod
from kaitenban_engine.link import judge
from kaitenban_engine.ranking import standing
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.state import Places

POINTS_FOR_A_WIN = 3
"""So that a table of four scores 3, 2, 1 and 0."""


class Standing(Struct, frozen=True):
    """One player's row in an event's standings."""

    place: int
    name: str
    faction: Faction
    points: float
    games: int
    wins: int
    dropped: bool


def faction_places(pods: Iterable[Pod]) -> Places:
    tables = (list(zip(pod.factions, pod.places, strict=True)) for pod in pods if pod.places)
    return judge.faction_places(*tables)


def standings(event: Event) -> list[Standing]:
    """By points, then by wins. Every result so far counts, also in the open round."""
    games: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for pod in (pod for pods in event.rounds for pod in pods):
        for player, place in zip(pod.players, pod.places or (), strict=False):
            games[player].append((place, len(pod.players)))
    players = range(len(event.entrants))
    points = [sum((judge.score(*game) for game in games[each]), Fraction()) for each in players]
    wins = [sum(place == 1 for place, _seats in games[each]) for each in players]
    places = standing({each: (points[each], wins[each]) for each in players})
    return [
        Standing(
            places[each],
            event.entrants[each].name,
            event.entrants[each].faction,
            round(float(POINTS_FOR_A_WIN * points[each]), 2),
            len(games[each]),
            wins[each],
            event.entrants[each].dropped,
        )
        for each in sorted(players, key=places.__getitem__)
    ]
