"""From the tables' places to the factions' places and the players' standings."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import pairwise
from typing import Literal, get_args

from msgspec import Struct

from kaitenban_engine.event.state import Event
from kaitenban_engine.link import judge
from kaitenban_engine.match.state import MAX_SEATS
from kaitenban_engine.ranking import standing
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_engine.sugoroku.state import Places

POINTS_FOR_A_WIN = 3
"""So that a table of four scores 3, 2, 1 and 0."""

Reason = Literal["final", "points", "wins", "opponents"]
"""What the standings go by, in order."""


class Standing(Struct, frozen=True):
    """One player's row in an event's standings."""

    place: int
    name: str
    faction: Faction
    points: float
    games: int
    wins: int
    dropped: bool
    player: int = 0
    opponents: float = 0.0
    """The mean points of the opponents in their games."""
    final_place: int | None = None
    decided_by: Reason | None = None
    """What puts them behind the row above. `None` for the first row, and for a shared place."""


def faction_places(event: Event, number: int) -> Places:
    """The factions' places in one round, from the tables that have a result."""
    pods = event.rounds[number - 1]
    tables = (list(zip(pod.factions, pod.places, strict=True)) for pod in pods if pod.places)
    return judge.faction_places(*tables, share_ties=event.ties == "shared")


def standings(event: Event) -> list[Standing]:
    """By the final table, then points, wins and opponents' mean points.

    Every result so far counts, also in the open round. The final table earns no points.
    """
    points, games, wins = defaultdict[int, Fraction](Fraction), Counter[int](), Counter[int]()
    met: dict[int, list[int]] = defaultdict(list)
    final: dict[int, int] = {}
    for number, pods in enumerate(event.rounds, start=1):
        for pod in pods:
            if not pod.places:
                continue
            if event.final and event.final.round == number:
                final |= zip(pod.players, pod.places, strict=True)
                continue
            scores = judge.scores(pod.places, share_ties=event.ties == "shared")
            for player, place, score in zip(pod.players, pod.places, scores, strict=True):
                points[player] += POINTS_FOR_A_WIN * score
                games[player] += 1
                wins[player] += place == 1
                met[player] += [other for other in pod.players if other != player]

    players = [number for number, each in enumerate(event.entrants) if not each.removed]
    opponents = {
        each: Fraction(sum(points[other] for other in met[each]), len(met[each]) or 1)
        for each in players
    }
    keys = {
        each: (
            -final.get(each, MAX_SEATS + 1),
            points[each],
            wins[each],
            opponents[each] * event.opponents_break_ties,
        )
        for each in players
    }
    places = standing(keys)
    players.sort(key=places.__getitem__)
    reasons = {each: _reason(keys[above], keys[each]) for above, each in pairwise(players)}
    return [
        Standing(
            places[each],
            event.entrants[each].name,
            event.entrants[each].faction,
            round(float(points[each]), 2),
            games[each],
            wins[each],
            event.entrants[each].dropped,
            each,
            round(float(opponents[each]), 2),
            final.get(each),
            reasons.get(each),
        )
        for each in players
    ]


def _reason(above: tuple[object, ...], below: tuple[object, ...]) -> Reason | None:
    compared = zip(get_args(Reason), above, below, strict=True)
    return next((reason for reason, one, other in compared if one != other), None)
