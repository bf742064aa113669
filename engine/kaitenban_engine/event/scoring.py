"""From the tables' places to the factions' places and the players' standings."""

from functools import lru_cache
from itertools import pairwise
from math import lcm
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
PARTS = 2 * lcm(*range(1, MAX_SEATS))
"""Points are added up in so many parts each, which makes every table's scores whole numbers."""

Reason = Literal["expelled", "final", "points", "wins", "opponents"]
REASONS: tuple[Reason, ...] = get_args(Reason)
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
    expelled: bool = False

    @property
    def is_top(self) -> bool:
        return self.place == 1 and not self.expelled


def faction_places(event: Event, number: int) -> Places:
    """The factions' places in one round, from the tables that have a result."""
    pods = event.rounds[number - 1]
    tables = (list(zip(pod.factions, pod.places, strict=True)) for pod in pods if pod.places)
    return judge.faction_places(*tables, share_ties=event.ties == "shared")


def standings(event: Event) -> list[Standing]:
    """The players, ranked by the final table, then points, wins and opponents' mean points.

    Every result so far counts, also in the open round. The final table earns no points.
    """
    points, games, wins = ([0] * len(event.entrants) for _ in range(3))
    final: dict[int, int] = {}
    counted = []
    for number, pods in enumerate(event.rounds, start=1):
        for pod in pods:
            if not pod.places:
                continue
            if event.is_final(number):
                placed = list(zip(pod.players, pod.places, strict=True))
                gone = [place for each, place in placed if event.entrants[each].expelled]
                final |= {each: place - sum(at < place for at in gone) for each, place in placed}
                continue
            counted.append(pod.players)
            earned = _parts_earned(pod.places, event.ties == "shared")
            for player, place, parts in zip(pod.players, pod.places, earned, strict=True):
                points[player] += parts
                games[player] += 1
                wins[player] += place == 1

    met, their_points = [0] * len(points), [0] * len(points)
    for table in counted:
        total = sum(map(points.__getitem__, table))
        for player in table:
            met[player] += len(table) - 1
            their_points[player] += total - points[player]
    opponents = [total / (count or 1) for total, count in zip(their_points, met, strict=True)]
    players = [number for number, each in enumerate(event.entrants) if not each.removed]
    keys = {
        each: (
            not event.entrants[each].expelled,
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
            round(points[each] / PARTS, 2),
            games[each],
            wins[each],
            event.entrants[each].dropped,
            each,
            round(opponents[each] / PARTS, 2),
            final.get(each),
            reasons.get(each),
            event.entrants[each].expelled,
        )
        for each in players
    ]


@lru_cache(maxsize=1024)
def _parts_earned(places: tuple[int, ...], share_ties: bool) -> tuple[int, ...]:
    return tuple(int(POINTS_FOR_A_WIN * PARTS * each) for each in judge.scores(places, share_ties))


def _reason(above: tuple[object, ...], below: tuple[object, ...]) -> Reason | None:
    for reason, one, other in zip(REASONS, above, below, strict=True):
        if one != other:
            return reason
    return None
