"""Learning a table's wiring from one revolution and a press of each button."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from kaitenban_device.source import AS5600_COUNTS, ButtonName, Reading, Sensor
from kaitenban_device.tracker import SAME_MAGNET_DEGREES, shortest
from kaitenban_device.wiring import MAX_COUNTS, MIN_COUNTS, Wiring

# A rest is within one count, and a seat within a third of the way to the next.
COUNTS_A_SEAT = 6
# One turn by hand is a few degrees out. A count this near to that of an encoder on sale is that.
USUAL_PULSES = (12, 15, 20, 24, 30, 48, 50, 60, 100, 128, 200, 256, 300, 360, 400, 500, 512, 600,
                1000, 1024, 2000, 2048, 2500)  # fmt: skip
HAND_ERROR = 0.012
LEAST_EDGES = 4

Step = Literal["line_up", "turn", "roll", "end_turn", "done"]
Trouble = Literal[
    "still", "dead_a", "dead_b", "coarse", "not_one_turn", "no_magnet", "lost", "same_button"
]


class Calibration:
    """`follow` every reading; `go_on` and `skip` are the person's taps."""

    def __init__(self, wiring: Wiring, seats: int) -> None:
        self.wiring, self.seats = wiring, seats
        self.step: Step = "line_up"
        self.trouble: Trouble | None = None
        self.travel = 0
        self.sensor: Sensor | None = None
        self.buttons_were_swapped = False
        self._start: Reading | None = None
        self._magnets: list[float] = []
        self._roll: ButtonName = "roll"

    def follow(self, reading: Reading | None) -> None:
        if self.step == "turn" and self._start:
            if reading is None or reading.boot != self._start.boot:
                self._again("lost")
            elif reading.blind:
                self._again("no_magnet")
            else:
                self.travel = reading.count - self._start.count
                self._magnets += (count - self._start.count for count in reading.magnets)
        if reading:
            self.sensor = reading.sensor
            for press in reading.presses:
                self._press(press.button)

    def go_on(self, reading: Reading | None) -> None:
        if reading is None:
            self._again("lost")
        elif self.step == "line_up":
            self.step, self.trouble, self.travel = "turn", None, 0
            self._start, self._magnets = reading, []
        elif self.step == "turn" and self._start:
            if trouble := _judge(self._start, reading, self.seats):
                self._again(trouble)
            else:
                self._learn(AS5600_COUNTS if reading.absolute else _likely(abs(self.travel)))
                self.step = "roll"

    def skip(self) -> None:
        """Pass over the sensor's steps, or the buttons', for a table that has none."""
        self.trouble = None
        if self.step in ("line_up", "turn"):
            self.wiring = replace(self.wiring, encoder=replace(self.wiring.encoder, enabled=False))
            self.step = "roll"
        else:
            self.step = "done"

    def _again(self, trouble: Trouble) -> None:
        self.step, self.trouble = "line_up", trouble

    def _learn(self, counts: int) -> None:
        degrees = 360 / counts if self.travel > 0 else -360 / counts
        encoder = replace(
            self.wiring.encoder,
            enabled=True,
            counts=counts,
            reverse=self.travel < 0,
            index_at=_distinct(count * degrees for count in self._magnets),
        )
        self.wiring = replace(self.wiring, encoder=encoder)

    def _press(self, button: ButtonName) -> None:
        if self.step == "roll":
            self.step, self.trouble, self._roll = "end_turn", None, button
        elif self.step == "end_turn" and button == self._roll:
            self.step, self.trouble = "roll", "same_button"
        elif self.step == "end_turn":
            self.step, self.buttons_were_swapped = "done", button == "roll"


def _judge(start: Reading, end: Reading, seats: int) -> Trouble | None:
    travel = abs(end.count - start.count)
    if end.absolute:
        return None if abs(travel / AS5600_COUNTS - 1) < 0.1 else "not_one_turn"
    a, b = (after - before for before, after in zip(start.edges, end.edges, strict=True))
    if max(a, b) < LEAST_EDGES:
        return "still"
    if min(a, b) < max(a, b) / 10:
        return "dead_a" if a < b else "dead_b"
    if travel < (a + b) / 20 or travel > MAX_COUNTS:  # there and back again
        return "not_one_turn"
    return "coarse" if _likely(travel) < max(COUNTS_A_SEAT * seats, MIN_COUNTS) else None


def _likely(counts: int) -> int:
    nearest = min((4 * pulses for pulses in USUAL_PULSES), key=lambda each: abs(each - counts))
    return nearest if abs(nearest - counts) <= max(nearest * HAND_ERROR, 2) else counts


def _distinct(angles: Iterable[float]) -> tuple[float, ...]:
    """The magnets' angles, each once, though an overshoot passes a magnet more than once."""
    found: list[float] = []
    for angle in angles:
        if all(abs(shortest(angle - each)) > SAME_MAGNET_DEGREES for each in found):
            found.append(round(angle % 360, 1))
    return tuple(sorted(found))
