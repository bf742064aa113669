"""Improving a seating by swapping players between tables. It knows only what things cost."""

from collections.abc import Container, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

Tables = list[list[int]]
NEARBY_TABLES = 5


class Costs(NamedTuple):
    """What a seating is charged, by player."""

    pairs: Sequence[Sequence[int]]
    """For each two at one table."""
    at_three: Sequence[int]
    """For sitting at a table of three."""

    def of_table(self, table: Sequence[int]) -> int:
        small = sum(self.at_three[each] for each in table) if len(table) < 4 else 0
        return small + sum(self.pairs[one][other] for one, other in combinations(table, 2))

    def of(self, tables: Tables) -> int:
        return sum(map(self.of_table, tables))

    def of_pairs(self, tables: Tables) -> int:
        return sum(self.pairs[one][other] for at in tables for one, other in combinations(at, 2))

    def of_swap(self, here: list[int], i: int, there: list[int], j: int) -> int:
        """What it would add to swap these two seats' players."""
        one, other = here[i], there[j]
        ones, others = self.pairs[one], self.pairs[other]
        change = -others[one] - ones[other]  # the loops count them, and a player with itself is 0
        for each in here:
            change += others[each] - ones[each]
        for each in there:
            change += ones[each] - others[each]
        return change + (len(here) - len(there)) * (self.at_three[one] - self.at_three[other])


class Annealing(NamedTuple):
    """Swaps players at random. A swap that is a little worse is taken early, to leave ruts."""

    dice: Random
    fixed: Container[int]
    is_ranked: bool
    """Whether tables are in order of points, so that most useful swaps are between neighbours."""

    def improve(self, start: Tables, costs: Costs, heat: float, swaps: int) -> Tables:
        tables, best, random = [*map(list, start)], start, self.dice.random
        cost = least = costs.of_pairs(tables)
        is_all_pairs, count = len({*costs.at_three}) == 1 or not self.is_ranked, len(tables)
        for swap in range(swaps):
            if is_all_pairs and not least:
                break
            reach = min(NEARBY_TABLES if self.is_ranked and swap % 4 else count, count - 1)
            first = int(random() * count)
            here, there = tables[first], tables[(first + 1 + int(random() * reach)) % count]
            i, j = int(random() * len(here)), int(random() * len(there))
            if here[i] in self.fixed or there[j] in self.fixed:
                continue
            change = costs.of_swap(here, i, there, j)
            if change <= 0 or change <= heat * (0.8 - swap / swaps) * self.dice.expovariate(1):
                here[i], there[j], cost = there[j], here[i], cost + change
                if cost < least:
                    least, best = cost, [*map(list, tables)]
        return best
