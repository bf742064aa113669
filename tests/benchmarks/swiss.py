"""How near Swiss seating comes to the least sum of squared gaps, which HiGHS finds exactly."""

from collections import Counter
from itertools import combinations, product
from random import Random

import highspy

from kaitenban_engine import commands as do
from kaitenban_engine.event import scoring
from kaitenban_engine.event.seating import pod_sizes
from kaitenban_engine.game import Game, apply
from tests.benchmarks.report import report
from tests.rig import BOOK

PLAYERS, ROUNDS, SEED = range(12, 33), 5, 7000
REMATCH, THREE_AGAIN = 10_000, 1_000_000


def measures(event, planned=()):
    """For any table of the next round, or of the one after `planned`, three numbers.

    They are its players' earlier tables of three, its rematches, and its squared gaps.
    """
    points = {each.player: each.points for each in scoring.standings(event)}
    tables = [*(pod.players for pods in event.rounds for pod in pods), *planned]
    met = {pair for table in tables for pair in combinations(sorted(table), 2)}
    threes = Counter(player for table in tables if len(table) == 3 for player in table)

    def measure(table):
        pairs = [*combinations(sorted(table), 2)]
        return (
            sum(threes[each] for each in table) * (len(table) == 3),
            sum(pair in met for pair in pairs),
            sum((points[one] - points[other]) ** 2 for one, other in pairs),
        )

    return measure


def total(measure, tables):
    return tuple(map(sum, zip(*map(measure, tables), strict=True)))


def best_tables(players, measure, may_sit):
    """The best seating at tables that `may_sit`. Asked again, it gives the next best."""
    threes, solver = pod_sizes(len(players)).count(3), highspy.Highs()
    sizes = (4, 3)[: 1 + bool(threes)]
    tables = [at for size in sizes for at in combinations(players, size) if may_sit(*measure(at))]
    solver.silent()
    solver.setOptionValue("mip_rel_gap", 0)
    for wanted in (*[1] * len(players), threes):
        solver.addRow(wanted, wanted, 0, [], [])
    for column, table in enumerate(tables):
        again, rematches, gaps = measure(table)
        rows = [*map(players.index, table), len(players)][: len(table) + (len(table) == 3)]
        cost = THREE_AGAIN * again + REMATCH * rematches + gaps
        solver.addCol(cost, 0, 1, len(rows), rows, [1] * len(rows))
        solver.changeColIntegrality(column, highspy.HighsVarType.kInteger)
    while True:
        solver.run()
        if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return
        taken = [at for at, share in enumerate(solver.getSolution().col_value) if share > 0.5]
        yield [tables[at] for at in taken]
        solver.addRow(0, len(taken) - 1, len(taken), taken, [1] * len(taken))


def forces_a_rematch(event, planned):
    """Whether these tables leave the round after them no fair seating without a rematch."""
    fresh = best_tables(event.playing, measures(event, planned), lambda *it: not any(it[:2]))
    return next(fresh, None) is None


def optimum(event, ours, looks_ahead):
    """The best seating's measures. No table with more rematches than all of ours can be in it."""

    def may_sit(_again, rematches, gaps):
        return rematches <= ours[1] and (ours[1] or gaps <= ours[2])

    measure = measures(event)
    for tables in best_tables(event.playing, measure, may_sit):
        if not (looks_ahead and forces_a_rematch(event, tables)):
            return total(measure, tables)
    raise AssertionError("our own seating forces a rematch")


def seatings(players, seed, rounds=ROUNDS, drops=False):
    """For each round after the first: its number, and the measures of ours and of the best.

    Fewer rematches come before smaller gaps, and 15 or 16 can play four rounds with none. So in
    their third round the best is the best of those that leave such a fourth.
    """
    dice, game = Random(seed), Game()

    def send(command):
        return apply(game, command, BOOK, dice, 0)

    game = send(do.NewEvent(rounds=rounds, pairing="swiss"))
    game = send(do.Enter(tuple(do.Arrival(f"Player {number}") for number in range(players))))
    for number in range(1, rounds + 1):
        before, game = game.event, send(do.SeatRound())
        pods = game.event.rounds[-1]
        if number > 1:
            ours = total(measures(before), [pod.players for pod in pods])
            looks_ahead = players in (15, 16) and number == 3 < rounds and not drops
            yield number, ours, optimum(before, ours, looks_ahead)
        for table, pod in enumerate(pods, start=1):
            seats = len(pod.players)
            game = send(do.Report(number, table, tuple(dice.sample(range(1, seats + 1), seats))))
        game = send(do.CloseRound())
        if drops and len(game.event.playing) > min(PLAYERS):
            game = send(do.EditPlayer(dice.choice(game.event.playing), dropped=True))


def ratio(ours, best):
    """Of the squared gaps. With more rematches or a less fair share of threes, it is infinite."""
    if ours[:2] != best[:2]:
        return float("inf")
    return ours[2] / best[2] if best[2] else 1 + ours[2]


def main():
    ratios = []
    for players, drops in product(PLAYERS, (False, True)):
        for number, ours, best in seatings(players, SEED + players, drops=drops):
            ratios.append(ratio(ours, best))
            if ratio(ours, best) > 1.0001:
                print(f"{players} players, round {number}: {ours} beside {best}", flush=True)
    exact = sum(each < 1.0001 for each in ratios)
    what = f"Swiss gaps beside the optimum, the worst of {len(ratios)} ({exact} are optimal)"
    return report(what, max(ratios), 1.1, "×")
