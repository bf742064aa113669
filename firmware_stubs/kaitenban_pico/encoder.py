"""A quadrature encoder, counted in PIO so that a slow pass of the loop loses no edge."""

import rp2
from machine import Pin, disable_irq, enable_irq

from kaitenban_pico import edges, pins
from kaitenban_pico.index import Index

MASK = (1 << edges.BITS) - 1
# Of the index, in one pass of the loop. Any more are chatter, and are dropped.
MOST_INDEX_EDGES = 16


class Wire:
    def __init__(self, state_machine: int, own: Pin, other: Pin) -> None:
        self._machine = rp2.StateMachine(
            state_machine, edges.count_edges, in_base=own, jmp_pin=other
        )
        self._machine.active(1)
        # The registers start at any value, and a wire that is high at first counts as an edge.
        self._ahead = self._read(edges.READ_AHEAD)
        self._behind = self._read(edges.READ_BEHIND)
        self.changes = 0

    def lead(self) -> int:
        """The edges ahead of the other wire less those behind it, since the last call."""
        ahead, behind = self._read(edges.READ_AHEAD), self._read(edges.READ_BEHIND)
        new_ahead, new_behind = (self._ahead - ahead) & MASK, (self._behind - behind) & MASK
        self._ahead, self._behind = ahead, behind
        self.changes += new_ahead + new_behind
        return new_ahead - new_behind

    def peek(self) -> int:
        """What `lead` would return now, leaving it to be returned."""
        new_ahead = (self._ahead - self._read(edges.READ_AHEAD)) & MASK
        return new_ahead - ((self._behind - self._read(edges.READ_BEHIND)) & MASK)

    def _read(self, instruction: int) -> int:
        self._machine.exec(instruction)
        return self._machine.get()


class Encoder:
    """Counts all four edges of a cycle, upward when A leads.

    At speed the index's pulse is shorter than a slow pass of the loop, so an interrupt notes the
    count at each of its edges.
    """

    name = "encoder"
    status = "ok"

    def __init__(self) -> None:
        self._a = Pin(pins.ENCODER_A, Pin.IN, Pin.PULL_UP)
        self._b = Pin(pins.ENCODER_B, Pin.IN, Pin.PULL_UP)
        self._z = Pin(pins.INDEX, Pin.IN, Pin.PULL_UP)
        self._wire_a = Wire(0, self._a, self._b)
        self._wire_b = Wire(1, self._b, self._a)
        self._index = Index()
        self.position = 0
        # The interrupt fills one list while the loop reads the other.
        self._filling, self._filled = [0] * MOST_INDEX_EDGES, [0] * MOST_INDEX_EDGES
        self._caught = 0
        self._z.irq(self._catch, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def _catch(self, pin: Pin) -> None:
        """A hard interrupt runs even during garbage collection, and so must allocate nothing."""
        if self._caught < MOST_INDEX_EDGES:
            level = pin.value()
            self._filling[self._caught] = 2 * (self._wire_a.peek() - self._wire_b.peek()) + level
            self._caught += 1

    def update(self, now: int) -> None:
        # An interrupt in the middle of a read would take the loop's word from the FIFO.
        interrupts = disable_irq()
        moved = self._wire_a.lead() - self._wire_b.lead()
        level = self._z.value()
        self._filling, self._filled = self._filled, self._filling
        caught, self._caught = self._caught, 0
        enable_irq(interrupts)

        for number in range(caught):
            edge = self._filled[number]
            self._index.update(edge % 2, self.position + edge // 2)
        self.position += moved
        self._index.update(level, self.position)

    def levels(self) -> str:
        return f"{self._a.value()}{self._b.value()}{self._z.value()}"

    def totals(self) -> tuple[int, int, int, int]:
        return self._wire_a.changes, self._wire_b.changes, self._index.passes, self._index.position
