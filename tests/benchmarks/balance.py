"""How well each scoring keeps a campaign open, with finishing orders drawn at random."""

import math
from collections import Counter
from itertools import pairwise
from random import Random

from kaitenban_engine import campaigns
from kaitenban_engine import commands as do
from kaitenban_engine.link import rounds
from kaitenban_engine.link.outcomes import finishing_orders
from kaitenban_engine.rules import turns_per_game
from kaitenban_engine.sugoroku.board import FACTIONS
from tests.rig import BOOK

CAMPAIGNS = {1: 1500, 2: 2100, 3: 1500, 4: 1500, 5: 1200, 6: 1200, 12: 900}  # by number of games
ORDERS = [each for each in finishing_orders(FACTIONS) if len(set(each.values())) == len(FACTIONS)]

RECORD = "The best card record takes the title"
CHANGE = "The last game changes the leader"
OPEN = "All four can still win before the last game"
ZERO = "A faction ends on zero"
UPSET = "Games in which a worse place earns more than a better"
SECOND = "Games in which 2nd place loses points"
EVENING_TARGETS = {RECORD: (80, 100), CHANGE: (50, 100), ZERO: (0, 5)}


def observe(games, scoring, seed):
    """(row, whether it came true) for one campaign, and for each of its games."""
    dice = Random(seed)
    each = turns_per_game(games)
    new = do.NewCampaign(turns=games * each, turns_per_game=each, seed=seed, scoring=scoring)
    campaign = campaigns.begin(new, BOOK.rules, BOOK.roster, dice)
    while not campaign.position.over:
        opened, places = rounds.open_round(campaign, None), dice.choice(ORDERS)
        campaign = rounds.settle(opened, places)
        before, after = opened.position.points, campaign.position.points
        gains = [after[each] - before[each] for each in sorted(places, key=places.get)]
        yield UPSET, any(better < worse for better, worse in pairwise(gains))
        yield SECOND, gains[1] < 0

    totals = {each: sum(game.places[each] for game in campaign.rounds) for each in FACTIONS}
    best = [each for each in FACTIONS if totals[each] == min(totals.values())]
    if len(best) == 1:
        yield RECORD, best[0] in campaign.champions
    if leader := rounds.sole_leader(opened.position):
        yield CHANGE, leader not in campaign.champions
    can_win = {each for order in ORDERS for each in rounds.settle(opened, order).champions}
    yield OPEN, len(can_win) == len(FACTIONS)
    yield ZERO, min(after.values()) == 0


def balance(games, scoring, count):
    """Each row's percentage."""
    seen = Counter(each for seed in range(count) for each in observe(games, scoring, seed))
    return {row: 100 * seen[row, True] / (seen[row, True] + seen[row, False]) for row, _ in seen}


def main():
    tables = {
        scoring: [balance(games, scoring, count) for games, count in CAMPAIGNS.items()]
        for scoring in ("basic", "crown")
    }
    print(f"Balance, for {' / '.join(map(str, CAMPAIGNS))} games:")
    for row in (RECORD, CHANGE, OPEN, ZERO, UPSET, SECOND):
        cells = (
            f"{scoring} {' / '.join(f'{table.get(row, math.nan):.0f}' for table in by_preset)}%"
            for scoring, by_preset in tables.items()
        )
        print(f"{row}: {'; '.join(cells)}")
    missed = False
    for row, (least, most) in EVENING_TARGETS.items():
        share = tables["crown"][1][row]
        missed |= (miss := not least <= share <= most)
        verdict = "MISSED" if miss else "met"
        print(f"{row}, in crown evenings: {share:.1f}% (target {least} to {most}%: {verdict})")
    return not missed
