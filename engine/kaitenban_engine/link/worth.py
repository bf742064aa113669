"""What it is worth, in the middle of a card game, to outlast one more player."""

from itertools import permutations
from math import factorial
from random import Random
from statistics import fmean

from kaitenban_engine.link.judge import faction_places
from kaitenban_engine.link.stakes import Stakes, order_name
from kaitenban_engine.match.state import Match
from kaitenban_engine.sugoroku.board import Faction

MOST_ORDERS = 60


def next_place_worth(match: Match, stakes: dict[Faction, Stakes]) -> dict[int, int]:
    """By living seat, its faction's mean gain from the place above the one it would get now.

    It is 0 for a player with no faction.
    """
    if len(match.living) < 2:
        return {}
    one_each = {match.players[seat].faction: seat for seat in match.living}  # teammates are alike
    worth = {
        faction: round(_worth(match, seat, stakes[faction].by_order)) if faction else 0
        for faction, seat in one_each.items()
    }
    return {seat: worth[match.players[seat].faction] for seat in match.living}


def _worth(match: Match, seat: int, by_order: dict[str, int]) -> float:
    fallen = [(player.faction, player.place) for player in match.players if player.place]

    def points(*order: int) -> int:
        alive = [(match.players[each].faction, at) for at, each in enumerate(order, start=1)]
        return by_order[order_name(faction_places(alive + fallen))]

    others = [each for each in match.living if each != seat]
    if factorial(len(others)) <= MOST_ORDERS:
        orders = [list(each) for each in permutations(others)]
    else:  # a fixed sample, so that the figure holds still on the screen
        sampler = Random(0)
        orders = [sampler.sample(others, len(others)) for _ in range(MOST_ORDERS)]
    return fmean(points(*best, seat, last) - points(*best, last, seat) for *best, last in orders)
