"""A table, a hub, the club, undo, backup and restore at random, against a recount kept on paper."""

from collections import Counter
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from random import Random

from kaitenban.backup.file import back_up
from kaitenban.backup.restore import restore
from kaitenban.club.reader import read_club
from kaitenban.event.hub_runner import open_hub
from kaitenban.system.workers import Failures
from kaitenban_engine import commands as do
from kaitenban_ui.state.club import ForgetPerson, RenamePerson
from tests.rig import BOOK, NAMES, Rig


@dataclass
class Cup:
    hidden: bool
    entered: list
    ended: bool = False
    seated_at: dict = field(default_factory=dict)
    results: dict = field(default_factory=dict)


@dataclass
class Paper:
    """What was played, written down with none of the product's code."""

    games: list = field(default_factory=list)
    forgotten: dict = field(default_factory=dict)
    renamed: dict = field(default_factory=dict)
    cups: dict = field(default_factory=dict)
    current: str | None = None

    def recount(self):
        played = [(when, None, places) for when, places in self.games]
        for key, cup in self.cups.items():
            if not (cup.hidden and key == self.current and not cup.ended):
                played += [(cup.seated_at[n], key, each) for (n, _), each in cup.results.items()]
        totals = {}
        for when, key, places in played:
            for name, place in places.items():
                since, cups = self.forgotten.get(name, (0, ()))
                if when > since and key not in cups:
                    shown = self.renamed.get(name, name)
                    totals.setdefault(shown, Counter()).update(
                        games=1, wins=place == 1, places=place
                    )
        return len(played), {name: tuple(each.values()) for name, each in totals.items()}


class Club:
    def __init__(self, folder, whims):
        self.folder, self.whims, self.paper = folder, whims, Paper()
        self.data, self.time, self.backups, self.goes_on = folder / "data", count(1), [], False
        self.open()

    def open(self):
        self.stack = ExitStack()
        self.table = Rig(self.data, wiring=None)
        self.stack.callback(self.table.close)
        self.hub = self.stack.enter_context(
            open_hub(self.data / "event", BOOK, None, Failures())
        ).hub

    def restart(self):
        self.stack.close()
        self.open()

    def play_at_the_table(self):
        names = self.whims.sample(NAMES, self.whims.randint(2, 4))
        if self.whims.random() < 0.3:
            self.table.send(do.NewCampaign(seed=1), do.OpenRound())
        fallen = [do.Eliminate((seat,)) for seat in range(len(names) - 1, 0, -1)]
        self.table.send(do.Start(tuple(names), 0), *fallen)
        assert self.table.match.over
        if self.whims.random() < 0.4:  # it was the other who won
            self.table.send(do.Undo())
            self.check()
            self.table.send(do.Eliminate((0,)))
            names[:2] = names[1::-1]
        self.paper.games.append((next(self.time), {name: n for n, name in enumerate(names, 1)}))

    def begin_an_event(self):
        hidden, plain = (self.whims.random() < 0.4 for _ in range(2))
        names = self.whims.sample(NAMES, self.whims.randint(3, 8))
        self.hub.do(do.NewEvent(rounds=3, hide_standings=hidden, sugoroku=not plain))
        self.hub.do(do.Enter(tuple(map(do.Arrival, names))))
        self.hub.do(do.RemovePlayer(0))
        self.hub.do(do.Enter((do.Arrival(names[0]),)))
        self.paper.current, self.goes_on = self.hub.event.id, True
        self.paper.cups[self.hub.event.id] = Cup(hidden, names)

    def run_the_event(self):
        if not self.goes_on:
            self.begin_an_event()
        cup, event = self.paper.cups[self.paper.current], self.hub.event
        if self.hub.game.campaign.open_round:
            self.report_or_close(cup, event)
        elif len(event.rounds) < 3:
            self.hub.do(do.SeatRound())
            cup.seated_at[len(event.rounds) + 1] = next(self.time)
        else:
            self.hub.do(do.ConfigureEvent(ended=True))
            cup.ended, self.goes_on = True, False

    def report_or_close(self, cup, event):
        number = len(event.rounds)
        for table, pod in enumerate(event.rounds[-1], 1):
            if (number, table) not in cup.results:
                places = self.whims.sample(range(1, len(pod.players) + 1), len(pod.players))
                self.hub.do(do.Report(number, table, tuple(places)))
                if self.whims.random() < 0.2:
                    self.hub.do(do.Undo())
                else:
                    names = [event.entrants[each].name for each in pod.players]
                    cup.results[number, table] = dict(zip(names, places, strict=True))
                return
        self.hub.do(do.CloseRound())

    def decide(self):
        name = self.whims.choice(NAMES)
        person = read_club(self.data).called(name)
        if person is None:
            return
        if self.whims.random() < 0.5:
            decision = RenamePerson(person.id, f"{name} {next(self.time)}")
            self.paper.renamed[name] = decision.name
        else:
            decision = ForgetPerson(person.id)
            cups = {key for key, cup in self.paper.cups.items() if name in cup.entered}
            self.paper.forgotten[name] = next(self.time), cups
            self.paper.renamed.pop(name, None)
        answer = self.table.host.records.decide(decision)
        self.table.wait(seconds=0.02)
        answer.result(timeout=0)

    def back_up(self):
        path = self.folder / f"backup-{next(self.time)}"
        assert back_up(self.data, path) == []
        self.backups.append((path, deepcopy(self.paper), self.goes_on))
        return path

    def move_to_a_new_machine(self):
        path, self.data = self.back_up(), self.folder / f"data-{next(self.time)}"
        self.stack.close()
        restore(path, self.data)
        self.open()

    def restore_everything(self):
        if self.backups:
            del self.backups[self.whims.randint(1, len(self.backups)) :]
            path, paper, self.goes_on = self.backups[-1]
            self.stack.close()
            restore(path, self.data)
            self.paper = deepcopy(paper)
            self.open()

    def restore_the_events(self):
        """The club keeps every result. Only what is hidden may change."""
        if self.backups:
            path, then, _goes_on = self.whims.choice(self.backups)
            self.stack.close()
            restore(path, self.data, only=self.data / "event")
            self.paper.current, self.goes_on = then.current, False
            if then.current:
                self.paper.cups[then.current].ended = then.cups[then.current].ended
            self.open()

    def check(self):
        club = read_club(self.data)
        scores = ((each.name, each.score) for each in club.people if each.score.games)
        found = {name: (each.games, each.wins, each.places) for name, each in scores}
        assert (club.games, found) == self.paper.recount()


STEPS = {
    Club.run_the_event: 14,
    Club.play_at_the_table: 3,
    Club.decide: 3,
    Club.back_up: 2,
    Club.begin_an_event: 0.5,
    Club.restart: 0.5,
    Club.restore_everything: 1,
    Club.restore_the_events: 1,
    Club.move_to_a_new_machine: 0.5,
}


def test_the_club_agrees_with_a_recount_after_every_step(tmp_path, size):
    taken = set()
    for seed in range(size(quick=2, full=60)):
        club = Club(tmp_path / str(seed), whims := Random(seed))
        try:
            for step in whims.choices([*STEPS], [*STEPS.values()], k=70):
                step(club)
                club.check()
                taken.add(step)
        finally:
            club.stack.close()
    assert taken == {*STEPS}


def test_restoring_the_events_brings_back_nobody_where_the_table_has_played_nothing(tmp_path):
    club = Club(tmp_path, Random(0))
    try:
        for step in (*[club.run_the_event] * 4, club.back_up, *[club.decide] * 12):
            step()
        assert club.paper.forgotten
        club.restore_the_events()
        club.check()
    finally:
        club.stack.close()
