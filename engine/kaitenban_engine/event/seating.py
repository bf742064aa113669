"""Seating a round, by a search that swaps players between tables.

Fixed tables and a fair share of the tables of three come first. Then `mixed` spreads the factions
and avoids rematches, and `swiss` avoids rematches, joins like points and spreads the factions.
"""

import math
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import combinations, cycle, islice, permutations
from random import Random

from kaitenban_engine.event import exact_seating, scoring, seat_order, sixteen
from kaitenban_engine.event.state import Event, Pod
from kaitenban_engine.event.swaps import Annealing, Costs, Tables
from kaitenban_engine.refusal import Code, Refusal
from kaitenban_engine.sugoroku.board import FACTIONS

# What the search avoids. Each outweighs any amount of the next that one swap can change.
SMALL_POD_AGAIN = 10**24
TEAMMATES, MET_BEFORE = 10**8, 10_000  # when mixed
SWISS_REMATCH, SWISS_POINT_APART, SWISS_POINT_AT_THREE, SWISS_TEAMMATES = 10**18, 10**8, 1000, 1
SWAPS_A_PLAYER, LEAST_SWAPS = 300, 20_000
TABLES_TO_SIZE = 6
"""How many tables are considered for the tables of three."""
FRESH_STARTS, FRESH_SWAPS_A_PAIR, MOST_FRESH_SWAPS = 24, 30, 250_000
MOST_EXACT = 36
"""Up to this many players, Swiss seating goes on to look for the very best."""


def pod_sizes(players: int) -> list[int]:
    """The tables' sizes: fours, and up to three threes. Two or five players make one table."""
    if players in (2, 5):
        return [players]
    threes = -players % 4
    return [4] * ((players - 3 * threes) // 4) + [3] * threes


def seat(event: Event, dice: Random, rounds: int = sixteen.ROUNDS) -> tuple[Pod, ...]:
    """The next round's tables, for an event that is to have so many `rounds` in all."""
    if len(pod_sizes(len(event.playing))) > 1:
        search = _Search(event, dice)
        tables = sixteen.seat(event, search.costs.of_table, dice, rounds) or search.run()
        return seat_order.draw(event, tables, dice)
    if event.rounds:
        return seat_order.draw(event, [event.playing], dice)
    return (seat_order.lone_opening(event, dice),)


class _Search:
    """What each seating costs, and the search for a cheap one."""

    def __init__(self, event: Event, dice: Random) -> None:
        self._event, self._dice, self._swiss = event, dice, event.pairing == "swiss"
        pods = [pod.players for pods in event.rounds for pod in pods]
        self._small = Counter(player for pod in pods if len(pod) < 4 for player in pod)
        self._met = [[0] * len(event.entrants) for _ in event.entrants]
        # Fewer rematches come first. Among as many, a third meeting is worse than a second.
        pairs = Counter(pair for pod in pods for pair in combinations(sorted(pod), 2))
        for (one, other), times in pairs.items():
            self._met[one][other] = self._met[other][one] = MET_BEFORE + times**2 - 1
        self._points = [0.0] * len(event.entrants)
        for each in scoring.standings(event) if self._swiss else ():
            self._points[each.player] = each.points
        last = len(pod_sizes(len(event.playing)))
        self._fixed = {
            player: min(table, last) - 1
            for player in event.playing
            if (table := event.entrants[player].table)
        }
        for one, other in permutations(self._fixed, 2):
            if self._fixed[one] == self._fixed[other]:  # no search can avoid this rematch
                self._met[one][other] = 0
        self._annealing = Annealing(dice, self._fixed, is_ranked=self._swiss)
        self.costs = self._costs()
        self._clashes = self.costs
        """The costs without Swiss's wish for like points."""
        if self._swiss:
            again = [SMALL_POD_AGAIN * self._small[each] for each in range(len(self._met))]
            self._clashes = Costs(self._met, again)

    def _costs(self) -> Costs:
        entrants, everyone = self._event.entrants, range(len(self._event.entrants))

        def of_pair(one: int, other: int) -> int:
            met = self._met[one][other]
            teammates = self._event.sugoroku and entrants[one].faction == entrants[other].faction
            if not self._swiss:
                return TEAMMATES * teammates + met
            apart = round(SWISS_POINT_APART * (self._points[one] - self._points[other]) ** 2)
            return SWISS_REMATCH // MET_BEFORE * met + apart + SWISS_TEAMMATES * teammates

        def at_three(player: int) -> int:
            points = round(SWISS_POINT_AT_THREE * self._points[player])
            return SMALL_POD_AGAIN * self._small[player] + points

        pairs = [[one != other and of_pair(one, other) for other in everyone] for one in everyone]
        return Costs(pairs, [*map(at_three, everyone)])

    def run(self) -> Tables:
        sizings, improve = self._fair_sizings(), self._annealing.improve
        heat = SWISS_POINT_APART if self._swiss else MET_BEFORE
        swaps = max(SWAPS_A_PLAYER * len(self._event.playing), LEAST_SWAPS)
        tables = improve(self._deal(sizings[0]), self.costs, heat, swaps)
        found = self._start_afresh(tables, sizings)
        if not self._swiss:
            return min([tables, *found], key=self.costs.of)
        found = [improve(each, self.costs, heat, swaps) for each in found]
        best = min([tables, *found], key=self.costs.of)
        if len(self._event.playing) <= MOST_EXACT and self._event.rounds:
            best = min([best, *self._in_order_of_points(sizings[0])], key=self.costs.of)
            if exact := self._exact(best):
                best = min(best, improve(exact, self.costs, 0, LEAST_SWAPS // 4), key=self.costs.of)
        return self._numbered(best)

    def _gaps(self, table: Sequence[int]) -> float:
        points = self._points
        return sum((points[one] - points[other]) ** 2 for one, other in combinations(table, 2))

    def _in_order_of_points(self, sizes: list[int]) -> Iterator[Tables]:
        """Seatings that stray little from the standings, with the threes where those suit best.

        Where many are level they find the best, which the exact search could not prove in time.
        """

        def gaps(way: list[int]) -> float:
            queue = iter(ranked)
            return sum(self._gaps([*islice(queue, size)]) for size in way)

        ranked = sorted(self._event.playing, key=lambda player: -self._points[player])
        numbers = range(len(sizes))
        smalls = combinations(reversed(numbers), sizes.count(3))
        ways = [[3 if number in small else 4 for number in numbers] for small in smalls]
        likeliest = [sizes] if self._fixed else sorted(ways, key=gaps)
        for way, heat in zip(cycle(likeliest[:3]), (0.01, 0.01, 0.01, 0.3, 0.3, 0.3)):
            start = self._deal(way)
            yield self._annealing.improve(start, self.costs, heat * SWISS_POINT_APART, 6000)

    def _numbered(self, tables: Tables) -> Tables:
        """The tables with fixed players at their numbers, and the others by their points."""
        placed = {self._fixed[each]: at for at in tables for each in at if each in self._fixed}
        others = [at for at in tables if at not in placed.values()]
        others.sort(key=lambda at: (-sum(self._points[each] for each in at) / len(at), -len(at)))
        return [placed.get(number) or others.pop(0) for number in range(len(tables))]

    def _exact(self, found: Tables) -> Tables | None:
        """A Swiss seating with fewer rematches or smaller gaps, and as fair a share of threes."""

        def cost(table: Sequence[int]) -> float:
            rematches = sum(self._met[one][other] > 0 for one, other in combinations(table, 2))
            return rematch * rematches + self._gaps(table)

        def may_sit(table: tuple[int, ...]) -> bool:
            had, numbers = [self._small[each] for each in table], [*map(self._fixed.get, table)]
            is_fair = max(had) <= due if len(table) == 3 else min(had) >= due
            fixed = {*numbers} - {None}
            is_whole = all(numbers.count(each) == parties[each] for each in fixed)
            return is_fair and len(fixed) <= 1 and is_whole

        players, parties = self._event.playing, Counter[int | None](self._fixed.values())
        small = [table for table in found if len(table) == 3]
        due = max((self._small[each] for table in small for each in table), default=0)
        rematch = 2 * sum(map(self._gaps, found)) + 100
        to_beat = sum(map(cost, found))
        tables = (each for size in {*map(len, found)} for each in combinations(players, size))
        costs = {each: it for each in tables if (it := cost(each)) < to_beat and may_sit(each)}
        best = exact_seating.cheapest(costs, players, len(small), to_beat - 0.01)
        return [*map(list, best)] if best else None

    def _start_afresh(self, tables: Tables, sizings: list[list[int]]) -> list[Tables]:
        """A seating with fewer clashes than this one, if other starts lead to any.

        One search can stay in a rut, and with fixed players it matters which tables seat three.
        """
        players = len(self._event.playing)
        swaps = min(FRESH_SWAPS_A_PAIR * math.comb(players, 2), MOST_FRESH_SWAPS // 2)
        best, least = tables, self._clashes.of_pairs(tables)
        for sizes in islice(cycle(sizings), min(FRESH_STARTS, MOST_FRESH_SWAPS // swaps)):
            if least <= self._unavoidable(len(sizes)):
                break
            other = self._deal(sizes)
            if not self._swiss:
                other = self._annealing.improve(other, self._clashes, TEAMMATES, swaps // 4)
            other = self._annealing.improve(other, self._clashes, MET_BEFORE, swaps)
            if (cost := self._clashes.of_pairs(other)) < least:
                best, least = other, cost
        return [] if best is tables else [best]

    def _unavoidable(self, tables: int) -> int:
        """What mixed seating costs if each faction is spread evenly over so many tables."""
        if self._swiss or not self._event.sugoroku:
            return 0
        factions = Counter(self._event.entrants[each].faction for each in self._event.playing)
        shares = (
            len(range(at, size, tables)) for size in factions.values() for at in range(tables)
        )
        return TEAMMATES * sum(math.comb(share, 2) for share in shares)

    def _deal(self, sizes: list[int]) -> Tables:
        """A first seating: in order of points, or like cards, which spreads each faction."""
        players = self._event.playing
        self._dice.shuffle(players)
        if self._swiss:
            players.sort(key=lambda player: -self._points[player])
            queue = iter(players)
            tables = [list(islice(queue, size)) for size in sizes]
        else:
            players.sort(key=lambda player: FACTIONS.index(self._event.entrants[player].faction))
            hands = [players[first :: len(sizes)] for first in range(len(sizes))]
            tables = [hands.pop(0 if size == 4 else -1) for size in sizes]
        for player, number in self._fixed.items():
            here = next(table for table in tables if player in table)
            if here is tables[number]:
                continue
            others = (each for each in tables[number] if self._fixed.get(each) != number)
            if (other := next(others, None)) is None:
                problem = f"More players are fixed to table {number + 1} than it seats."
                raise Refusal(Code.NOT_EXPECTED, problem, "fixed_table", str(number + 1))
            here[here.index(player)] = other
            tables[number][tables[number].index(other)] = player
        self._share_small_tables(tables)
        return tables

    def _fair_sizings(self) -> list[list[int]]:
        """The tables' sizes, in each way that shares out the threes as fairly as it can be done.

        The first has the threes last, unless that would be unfair to a fixed player.
        """
        sizes = pod_sizes(len(self._event.playing))
        threes = sizes.count(3)
        # Whoever has sat at fewer tables of three than this is due one, and at more is not.
        due = sorted(self._small[player] for player in self._event.playing)[max(3 * threes - 1, 0)]

        def fixed_to(numbers: Container[int]) -> list[int]:
            return [player for player, at in self._fixed.items() if at in numbers]

        def reluctance(number: int) -> tuple[bool, int, int]:
            fixed = fixed_to([number])
            return len(fixed) > 3, sum(self._small[player] - due for player in fixed), -number

        def unfairness(small: tuple[int, ...]) -> tuple[bool, int]:
            had = [self._small[player] for player in fixed_to(small)]
            left = 3 * threes - len(had)
            overfull = left > len(free) or any(len(fixed_to([each])) > 3 for each in small)
            return overfull, sum(had) + sum(free[:left])

        free = sorted(self._small[each] for each in self._event.playing if each not in self._fixed)
        likeliest = sorted(range(len(sizes)), key=reluctance)[:TABLES_TO_SIZE]
        ways: dict[tuple[int, ...], tuple[int, ...]] = {}
        for small in combinations(likeliest, threes):  # tables with nobody fixed are all alike
            ways.setdefault(tuple(fixed_to(small)), small)
        least = min(map(unfairness, ways.values()))
        return [
            [3 if number in small else 4 for number in range(len(sizes))]
            for small in ways.values()
            if unfairness(small) == least
        ]

    def _share_small_tables(self, tables: Tables) -> None:
        """Give each seat at a table of three to someone who has had the fewest of them."""
        seats = [(table, at) for table in tables for at in range(len(table))]
        free = [(table, at) for table, at in seats if table[at] not in self._fixed]
        for here, i in (seat for seat in free if len(seat[0]) < 4):
            swaps = [
                (self.costs.of_swap(here, i, there, j), there, j)
                for there, j in free
                if len(there) == 4
            ]
            change, there, j = min(swaps, key=lambda swap: swap[0], default=(0, here, i))
            if change < 0:
                here[i], there[j] = there[j], here[i]
