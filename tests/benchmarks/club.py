"""Opening the club at 500 games and at 5,000, each time with one more game to take in."""

import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

from kaitenban.club.reader import read_club
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from tests.benchmarks.report import report
from tests.rig import Script

GAMES, RUNS = 500, 21
PEOPLE = [f"Person {number}" for number in range(30)]
COMMANDERS = [f"Commander {number}" for number in range(40)]


def play_a_game(session, whims):
    """A game of an evening's campaign, between four of the club's people."""
    if not (session.game.campaign and session.game.campaign.expects):
        session.carry_out(do.NewCampaign(scoring="crown"))
    people, decks = (tuple(whims.sample(each, 4)) for each in (PEOPLE, COMMANDERS))
    commands = [do.OpenRound(), do.Start(people, commanders=decks), do.Cast(0)]
    commands += [do.Roll(Face.BLANK), do.Roll(Face.P), do.Confirm()]
    for command in commands + [do.Eliminate((seat,)) for seat in whims.sample(range(4), 3)]:
        session.carry_out(command)


def seconds_to_open(folder):
    began = time.perf_counter()
    assert read_club(folder).games >= int(folder.name)
    return time.perf_counter() - began


def main():
    whims, sessions, making = Random(1), {}, []
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        for games in (GAMES, 10 * GAMES):
            game = Script(stack, folder=(folder := Path(scratch, str(games))))
            game.connection.execute("PRAGMA synchronous = OFF")
            for _ in range(games):
                play_a_game(game.session, whims)
            sessions[folder] = game.session
            making.append(seconds_to_open(folder))
            report(f"Make the club's index of {games} games, once", making[-1], None, " s")
        times = {folder: [] for folder in sessions}
        for _ in range(RUNS):
            for folder, session in sessions.items():
                play_a_game(session, whims)
                times[folder].append(seconds_to_open(folder))
    short, long = (1000 * statistics.median(each) for each in times.values())
    what = f"Open the club at {10 * GAMES} games, {long:.1f} ms beside {short:.1f} ms at {GAMES}"
    is_linear = report("Make it for 10× the games", making[1] / making[0], 15, "×")
    return report(what, long / short, 2, "×") and is_linear
