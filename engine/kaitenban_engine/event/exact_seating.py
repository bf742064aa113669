"""The cheapest way to split players into given tables, by branch and bound.

Each player gets a price, such that no table costs less than its players' prices. Their sum is then
a bound on every seating, and only tables that cost little more than their prices can be in a good
one. The prices come from the volume algorithm, a steadier kind of subgradient method.
"""

import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

Table = tuple[int, ...]
ROUNDS, STEPS = 15, 100
MOST_WORK = 6_000_000
"""How many tables the search may look at, which holds it to about a second."""
CHAIR = -1
"""The fourth seat of a table of three, of which there are as many as such tables."""


class _Choice(NamedTuple):
    excess: float
    """What the table costs over its prices."""
    mask: int
    table: Table


def cheapest(
    costs: Mapping[Table, float], players: Sequence[int], threes: int, to_beat: float
) -> list[Table] | None:
    """Tables that seat everyone once, with so many of three, for less than `to_beat`."""
    fours = {(*table, CHAIR)[:4]: cost for table, cost in costs.items()}
    wanted = dict.fromkeys(players, 1) | ({CHAIR: threes} if threes else {})
    if {each for table in fours for each in table} != wanted.keys():
        return None
    price = _prices(fours, wanted, to_beat)
    bound = sum(price[each] * times for each, times in wanted.items())
    choices = sorted(
        _Choice(cost - sum(map(price.__getitem__, table)), _mask(table), table)
        for table, cost in fours.items()
    )
    search = _Search(to_beat - bound)
    for share in (0.1, 0.3, 1):  # a narrow search finds a good seating, which narrows the next
        near = [each for each in choices if each.excess < share * search.room]
        search.extend([], near, {*players}, threes, 0)
    return search.best and [tuple(each for each in at if each != CHAIR) for at in search.best]


def _mask(table: Table) -> int:
    return sum(1 << each for each in table if each != CHAIR)


def _prices(costs: dict[Table, float], wanted: dict[int, int], most: float) -> dict[int, float]:
    """Step from the best prices so far, along a running mean of whom the cheap tables leave out."""
    best = _within_costs(costs, dict.fromkeys(reversed(wanted), 0.0))
    direction, pace = dict.fromkeys(wanted, 0.0), 0.1
    core: dict[Table, float] = {}

    def relaxed(price: dict[int, float]) -> tuple[float, Counter[int]]:
        cheap = [each for each in _excesses(core, price) if each[0] < 0]
        bound = sum(price[at] * times for at, times in wanted.items()) + sum(x for x, _at in cheap)
        return bound, Counter(each for _excess, table in cheap for each in table)

    for _round in range(ROUNDS):  # each looks only at the tables that have been nearly cheap
        near = heapq.nsmallest(6 * len(wanted), _excesses(costs, best))
        core |= {table: costs[table] for _excess, table in near}
        highest, pace = relaxed(best)[0], max(pace, 0.02)
        for _step in range(STEPS):
            length = sum(each**2 for each in direction.values()) + 0.01
            stride = pace * max(most - highest, 0) / length
            bound, used = relaxed(price := {at: best[at] + stride * direction[at] for at in wanted})
            direction = {at: 0.95 * direction[at] + 0.05 * (wanted[at] - used[at]) for at in wanted}
            if bound > highest:
                best, highest, pace = price, bound, min(pace * 1.2, 1)
            else:
                pace *= 0.95
    return _within_costs(costs, best)


def _excesses(costs: dict[Table, float], price: dict[int, float]) -> list[tuple[float, Table]]:
    return [
        (cost - price[at[0]] - price[at[1]] - price[at[2]] - price[at[3]], at)
        for at, cost in costs.items()
    ]


def _within_costs(costs: dict[Table, float], price: dict[int, float]) -> dict[int, float]:
    """Lower prices until no table costs less than its own, then raise each as far as it goes."""
    for _excess, table in sorted(each for each in _excesses(costs, price) if each[0] < 0):
        shortfall = min(costs[table] - sum(map(price.__getitem__, table)), 0)
        for each in table:
            price[each] += shortfall / 4
    for each in price:
        theirs = {table: cost for table, cost in costs.items() if each in table}
        price[each] += min(_excesses(theirs, price))[0]
    return price


class _Search:
    """Seats next whoever has the fewest tables left, and gives up where no room is left."""

    def __init__(self, room: float) -> None:
        self.room, self._work = room, 0
        self.best: list[Table] | None = None

    def extend(
        self, seated: list[Table], choices: list[_Choice], left: set[int], threes: int, spent: float
    ) -> None:
        if not left:
            self.best, self.room = seated, spent - 1e-6
            return
        self._work += 5 * len(choices)
        counts = Counter(each for choice in choices for each in choice.table)
        if not all(map(counts.get, left)):
            return
        least = {each: choice.excess for choice in reversed(choices) for each in choice.table}
        if spent + sum(least[each] for each in left) / 4 >= self.room:
            return
        player = min(left, key=counts.__getitem__)
        for excess, mask, table in (each for each in choices if player in each.table):
            if (room := self.room - spent - excess) <= 0 or self._work > MOST_WORK:
                return
            self._work += len(choices)
            chairs = threes - (CHAIR in table)
            rest = [
                each
                for each in choices
                if not each.mask & mask
                and each.excess < room
                and (chairs or each.table[3] != CHAIR)
            ]
            if 3 * chairs <= len(others := left.difference(table)):
                self.extend([*seated, table], rest, others, chairs, spent + excess)
