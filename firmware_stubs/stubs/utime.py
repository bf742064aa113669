"""The Pico's clock. It moves only while the firmware sleeps or waits."""

from bench import bench

PERIOD = 1 << 30
# The ticks wrap a second after the bench is set up, so that most tests cross the wrap.
START = PERIOD - 1000


def ticks_ms() -> int:
    return (START + bench.now) % PERIOD


def ticks_diff(later: int, earlier: int) -> int:
    return (later - earlier + PERIOD // 2) % PERIOD - PERIOD // 2


def sleep_ms(milliseconds: int) -> None:
    bench.wait(milliseconds)


def sleep_us(microseconds: int) -> None:
    assert microseconds < 100, "too long to leave off the clock"
