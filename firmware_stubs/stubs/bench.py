"""What the stubs share: the wires, the magnet, the USB buffers and the clock of a pretend Pico.

Like the stubs, this runs under CPython and MicroPython.
"""

USB_BUFFER_BYTES = 256
USB_WRITE_TIMEOUT_MS = 500


class Reset(BaseException):
    """The chip starts again."""


class Watcher:
    """Something that follows the wires by itself, as a PIO state machine does."""

    def follow(self) -> None:
        raise NotImplementedError


class Bench:
    def __init__(self) -> None:
        self.chip = "RP2040"
        self.now = 0
        self.driven: dict[int, int] = {}
        self.cut: set[int] = set()
        self.has_as5600 = False
        self.raw_angle = 0
        self.magnet = "ok"
        self.sda_held_clocks = 0  # the AS5600 holds SDA low for this many more clocks
        self.in_transfer = False  # and answers nothing until it has seen a STOP
        self.host_reads = True
        self.at_host = bytearray()
        self.power_on()

    def power_on(self) -> None:
        """Forget all that the chip held. The table stays as it is."""
        self.outputs: dict[int, int] = {}
        self.pulled_up: set[int] = set()
        self.watchers: list[Watcher] = []
        self.interrupts: list[Watcher] = []
        self.interrupts_on = True
        self.interrupt_byte = 3
        self.from_host = b""
        self.to_host = bytearray()
        self.watchdog_ms = 0  # 0 while it is off
        self.fed_at = 0

    def level(self, number: int) -> int:
        """Open-collector parts and buttons only pull down, so high needs the pull-up."""
        if number not in self.pulled_up:
            return 0
        return 1 if number in self.cut else self.driven.get(number, 1)

    def wires_changed(self) -> None:
        for watcher in self.watchers:
            watcher.follow()
        self.interrupt()

    def interrupt(self) -> None:
        for pin in self.interrupts if self.interrupts_on else ():
            pin.follow()

    def lock_heap(self, locked: bool) -> None:
        """Replaced under MicroPython, where a hard interrupt's handler may not allocate."""

    def in_mid_read(self) -> None:
        """Replaced to change the wires between a state machine's `exec` and its `get`."""

    def wait(self, milliseconds: int) -> None:
        for _ in range(milliseconds):
            self.now += 1
            if self.to_host and self.host_reads:
                self.at_host.extend(self.to_host)
                self.to_host = bytearray()
            if self.watchdog_ms and self.now - self.fed_at >= self.watchdog_ms:
                raise Reset
            self.each_millisecond()

    def each_millisecond(self) -> None:
        """Whoever drives the bench replaces this, to act while the firmware sleeps."""


bench = Bench()
