"""Seeded traces of a table in play, with the right answers, and with faults to order."""

import math
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from kaitenban_device.replay import Edge
from kaitenban_device.source import Press
from kaitenban_device.virtual import PHASES

MAGNET_AT = 37
MAGNET_WIDTH = 8


@dataclass
class Build:
    counts: int = 400
    seats: int = 4
    bounce: float = 0  # share of edges that bounce
    drop: float = 0  # share of reported edges that are lost
    slip: float = 0  # mean share of the turning that the wheel misses
    magnets: int = 0


@dataclass
class Habit:
    """How someone turns the table. Angles are for four seats, and scale with the seats' spacing."""

    off: float = 13  # the table is set down up to this far from the seat
    short: tuple[float, float] | None = None  # it first stops this far short, and is then nudged
    pause: tuple[float, float] | None = None  # it first stops after this share of the way
    longest_stop: float = 2.1  # seconds


STOPS_SHORT = Habit(short=(12, 42))
PAUSES = Habit(pause=(0.2, 0.85))
SLOPPY = Habit(off=23)


def turns(build, habits, seed, moves=25, recorder=None):
    """(edges, last rests) for this many turns of one or two seats, each after a press of Roll.

    The habits take turns, as the people round a table do.
    """
    random, pitch = Random(seed), 360 / build.seats
    table, seat, rests = (recorder or Recorder)(build, random), 0, []
    for habit in islice(cycle(habits), moves):
        table.press("R")
        table.now += 1.5
        seat += random.choice([1, 1, 2])
        goal = (seat + random.uniform(-1, 1) * habit.off / 90) * pitch
        if habit.short:
            table.sweep((seat - random.uniform(*habit.short) / 90) * pitch)
        elif habit.pause:
            table.sweep(table.angle + (goal - table.angle) * random.uniform(*habit.pause))
        if habit.short or habit.pause:
            table.now += random.uniform(0.5, habit.longest_stop)
        table.sweep(goal)
        table.now += random.uniform(3, 40)
        rests.append(seat % build.seats)
    return table.edges, rests


def last_rests(events):
    """Where a replay has the table at each press after the first, and at the end."""
    found, offset = [], 0
    for _at, event in events:
        if isinstance(event, Press):
            found.append(offset)
        else:
            offset = event.offset
    return [*found[1:], offset]


def evening(build, seed, moves=100):
    """(edges, rests) for this many turns, overshoots, flicks, long ways round, nudges and peeks."""
    random, pitch = Random(seed), 360 / build.seats
    table, seat, rests = Recorder(build, random), 0, [0]

    def set_down(overshoot=0.0):
        goal = seat * pitch + random.uniform(-1, 1) * pitch / 8
        if overshoot:
            table.sweep(goal + overshoot)
            table.now += random.uniform(0, 0.1)
        table.sweep(goal)
        rest(seat % build.seats)

    def rest(offset):
        table.now += random.uniform(0.8, 4)
        if offset != rests[-1]:
            rests.append(offset)

    for _ in range(moves):
        kind = random.choice(["turn"] * 4 + ["overshoot", "flick", "long way", "nudge", "peek"])
        if kind == "peek":
            table.sweep((seat + random.choice([-0.5, 0.5])) * pitch)
            rest(None)
        elif kind != "nudge":
            seat += random.choice([1, 2]) + {"flick": 1, "long way": -1}.get(kind, 0) * build.seats
        set_down(random.uniform(0.3, 1.1) * pitch if kind == "overshoot" else 0)
    return table.edges, rests[1:]


class Recorder:
    STEPS_A_COUNT = 1

    def __init__(self, build, random):
        self.build, self.random = build, random
        self.now, self.angle, self.wheel, self.count = 1.0, 0.0, 0.5, 0
        self.levels = {"A": 1, "B": 1, "Z": 1}
        self.edges = [Edge(0, line, level) for line, level in self.levels.items()]

    def sweep(self, goal):
        """Turn to `goal`, speeding up and slowing down as a hand does."""
        build, start = self.build, self.angle
        seconds = 0.4 + abs(goal - start) / 400
        grip = 1 - build.slip * self.random.uniform(0.5, 1.5)
        steps = math.ceil(abs(goal - start) * build.counts * self.STEPS_A_COUNT / 360) + 1
        for step in range(1, steps + 1):
            at = self.now + seconds * math.acos(1 - 2 * step / steps) / math.pi
            self.angle = start + (goal - start) * step / steps
            self.wheel += (goal - start) / steps * grip * build.counts / 360
            self.count = math.floor(self.wheel)
            for line, level in self.sensed().items():
                if level != self.levels[line]:
                    self.report(at, line, level)
        self.now += seconds + 0.001

    def sensed(self):
        levels = dict(zip("AB", PHASES[self.count % 4], strict=True))
        if magnets := self.build.magnets:
            levels["Z"] = int((self.angle - MAGNET_AT) % (360 / magnets) > MAGNET_WIDTH)
        return levels

    def press(self, line):
        self.edges += [Edge(self.now, line, 0), Edge(self.now + 0.1, line, 1)]
        self.now += 0.1

    def report(self, at, line, level):
        self.levels[line] = level
        bounces = self.random.randint(1, 2) if self.random.random() < self.build.bounce else 0
        for number, each in enumerate([level] + [1 - level, level] * bounces):
            if self.random.random() >= self.build.drop:
                self.edges.append(Edge(at + number * 3e-6, line, each))
