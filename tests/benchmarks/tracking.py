"""How many synthetic traces of 100 moves are tracked with no mistake, beside gpiozero; and how
many turns by untidy hands end at the wrong seat, or at none."""

import time
from itertools import pairwise

from gpiozero import RotaryEncoder
from gpiozero.pins.mock import MockFactory

from kaitenban_device.replay import replay
from kaitenban_device.slip import SEAT_SHARE
from tests.device import paper_ring
from tests.device.synthetic import PAUSES, SLOPPY, STOPS_SHORT, Build, evening, last_rests, turns

TRACES = 30
PAUSE_SECONDS = 0.7
BUILDS = {
    "400 counts, clean": Build(),
    "400 counts, 30% bounce, 3% of edges lost": Build(bounce=0.3, drop=0.03),
    "80 counts, 20% bounce": Build(80, bounce=0.2),
    "80 counts, 1% of edges lost": Build(80, drop=0.01),
    "400 counts, 2% slip": Build(slip=0.02),
    "400 counts, 4% slip, one index magnet": Build(slip=0.04, magnets=1),
    "400 counts, 1% slip, 8 seats": Build(seats=8, slip=0.01),
}
HABIT_TRACES = 200
TURNS_A_MISTAKE = 500
RINGS, RING_DIAMETERS = 60, (390, 280, 390, 450, 390, 600)
HABITS = {
    "stops short and nudges": (Build(), [STOPS_SHORT]),
    "stops short and nudges, 2.5% slip": (Build(slip=0.025), [STOPS_SHORT]),
    "pauses on the way": (Build(), [PAUSES]),
    "sets down up to 23° off": (Build(2400), [SLOPPY]),
    "all three in turn, 1% slip": (Build(slip=0.01), [STOPS_SHORT, PAUSES, SLOPPY]),
    "sets down up to 23° off, 2% slip, one index magnet": (Build(slip=0.02, magnets=1), [SLOPPY]),
}
NEEDS_A_MAGNET = "sets down up to 23° off, 2% slip", Build(slip=0.02), [SLOPPY]
"""The stated limit of tracking, which is measured but has no target."""


def by_rotary_encoder(edges, build):
    """The rests that its steps give, if the table is read wherever it pauses."""
    factory, rests = MockFactory(), [0]
    with RotaryEncoder(17, 27, max_steps=0, pin_factory=factory) as encoder:
        callbacks = {"A": encoder.a.pin.when_changed, "B": encoder.b.pin.when_changed}
        turning = [edge for edge in edges if edge.line in callbacks and edge.at]
        for edge, following in pairwise([*turning, None]):
            callbacks[edge.line](edge.at, edge.level)
            if following is None or following.at - edge.at > PAUSE_SECONDS:
                seats = 4 * encoder.steps * build.seats / build.counts
                at_seat = abs(seats - round(seats)) <= SEAT_SHARE
                rest = round(seats) % build.seats if at_seat else None
                rests += [rest] * (rest != rests[-1])
    return rests[1:]


def by_us(edges, build):
    return [rest.offset for _at, rest in replay(edges, build.counts, build.seats)]


def score(track, traces, build):
    began = time.process_time()
    right = sum(track(edges, build) == rests for edges, rests in traces)
    return right, time.process_time() - began


def habit_is_followed(name, build, habits):
    right = []
    for seed in range(20_000, 20_000 + HABIT_TRACES):
        edges, rests = turns(build, habits, seed)
        found = last_rests(replay(edges, build.counts, build.seats))
        right += (ours == true for ours, true in zip(found, rests, strict=True))
    print(f"Wrong of {len(right)} turns, {name}: {right.count(False)}")
    return right.count(False) * TURNS_A_MISTAKE <= len(right)


def ring_is_followed():
    right = []
    for seed in range(30_000, 30_000 + RINGS):
        right += paper_ring.turns_followed(RING_DIAMETERS[seed % len(RING_DIAMETERS)], seed)
    print(f"Wrong of {len(right)} turns, on {RINGS} paper rings: {right.count(False)}")
    return right.count(False) * TURNS_A_MISTAKE <= len(right)


def main():
    for name, build in BUILDS.items():
        traces = [evening(build, seed) for seed in range(1000, 1000 + TRACES)]
        (ours, our_cpu), (theirs, their_cpu) = (
            score(track, traces, build) for track in (by_us, by_rotary_encoder)
        )
        print(
            f"Wholly right of {TRACES}, {name}: {ours}, and RotaryEncoder {theirs}; "
            f"CPU {our_cpu / their_cpu:.2f}×"
        )
    habit_is_followed(*NEEDS_A_MAGNET)
    followed = [habit_is_followed(name, *how) for name, how in HABITS.items()]
    return all([*followed, ring_is_followed()])
