"""The parts of the Pico's `machine` that the firmware uses."""

from bench import Watcher, bench

EIO, ETIMEDOUT = 5, 110
SDA, SCL = 4, 5
WATCHDOG_CONTROL = {"RP2040": 0x40058000, "RP2350": 0x400D8000}
WATCHDOG_ENABLE = 1 << 30
AS5600_STATUS = {"ok": 0x20, "weak": 0x30, "strong": 0x28, "no_magnet": 0x10}


def disable_irq() -> bool:
    state, bench.interrupts_on = bench.interrupts_on, False
    return state


def enable_irq(state: bool) -> None:
    bench.interrupts_on = state
    bench.interrupt()


class Pin(Watcher):
    IN, OUT, OPEN_DRAIN = 0, 1, 2
    PULL_UP = 1
    IRQ_FALLING, IRQ_RISING = 4, 8

    def __init__(self, number: int, mode: int = -1, pull: int = -1, *, value: int = 0) -> None:
        self.number = number
        if mode in (Pin.OUT, Pin.OPEN_DRAIN):
            bench.outputs[number] = value
        if pull == Pin.PULL_UP:
            bench.pulled_up.add(number)

    def value(self, level: int | None = None) -> int:
        if level is None:
            return 0 if self.number == SDA and bench.sda_held_clocks else bench.level(self.number)
        if self.number in bench.outputs:
            rose = level and not bench.outputs[self.number]
            bench.outputs[self.number] = 1 if level else 0
            if rose and self.number == SCL:
                assert bench.sda_held_clocks, "a clock too many, which could be taken for a write"
                bench.sda_held_clocks -= 1
            if rose and self.number == SDA and bench.outputs[SCL] and not bench.sda_held_clocks:
                bench.in_transfer = False
        return level

    def irq(self, handler: object, trigger: int, *, hard: bool) -> None:
        assert hard and trigger == Pin.IRQ_FALLING | Pin.IRQ_RISING
        self._handler, self._level = handler, self.value()
        bench.interrupts.append(self)

    def follow(self) -> None:
        if self.value() != self._level:
            self._level = self.value()
            state = disable_irq()
            bench.lock_heap(True)
            try:
                self._handler(self)  # type: ignore[operator]
            finally:
                bench.lock_heap(False)
            enable_irq(state)


class I2C:
    """A bus with an AS5600 or nothing on it. It has no way to write, as the firmware must not."""

    def __init__(self, bus: int, *, sda: Pin, scl: Pin, freq: int, timeout: int = 50_000) -> None:
        if (sda.number % 4, scl.number % 4) != (2 * bus, 2 * bus + 1):
            raise ValueError("these pins are not on this bus")
        self._timeout_ms = timeout // 1000
        for pin in (sda, scl):
            bench.outputs.pop(pin.number, None)

    def readfrom_mem(self, address: int, register: int, length: int) -> bytes:
        if bench.magnet == "stuck" or bench.in_transfer or SDA in bench.outputs:
            bench.wait(self._timeout_ms)
            raise OSError(ETIMEDOUT)
        if address != 0x36 or not bench.has_as5600 or bench.magnet == "no_answer":
            raise OSError(EIO)
        # With no magnet the angle is noise.
        angle = (bench.now * 997 if bench.magnet == "no_magnet" else bench.raw_angle) % 4096
        registers = {0x0B: AS5600_STATUS[bench.magnet], 0x0C: angle >> 8, 0x0D: angle & 0xFF}
        return bytes([registers[register + offset] for offset in range(length)])


class WDT:
    def __init__(self, *, timeout: int) -> None:
        bench.watchdog_ms = timeout
        self.feed()

    def feed(self) -> None:
        bench.fed_at = bench.now


class Memory:
    """Only the watchdog's control register, at this chip's address for it."""

    def __getitem__(self, address: int) -> int:
        assert address == WATCHDOG_CONTROL[bench.chip]
        return WATCHDOG_ENABLE if bench.watchdog_ms else 0

    def __setitem__(self, address: int, value: int) -> None:
        assert address == WATCHDOG_CONTROL[bench.chip]
        if not value & WATCHDOG_ENABLE:
            bench.watchdog_ms = 0


mem32 = Memory()
