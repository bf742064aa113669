"""Opening the I2C bus, which may first have to be cleared."""

import utime
from machine import I2C, Pin

from kaitenban_pico import pins

# Slow enough for a cable to the middle of the table.
BUS_HZ = 100_000
HALF_CLOCK_US = 5
TIMEOUT_US = 2000
CLOCKS_A_BYTE = 9


def open_bus() -> I2C:
    """A sensor cut off in mid-byte, by noise or a restart, holds SDA low until it is clocked on."""
    sda = Pin(pins.SDA, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
    scl = Pin(pins.SCL, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
    utime.sleep_us(HALF_CLOCK_US)
    for _ in range(CLOCKS_A_BYTE):
        if sda.value():
            break  # a sensor that is listening would take more clocks for a write
        _pulse(scl)
    _pulse(sda)  # a START and a STOP, since SCL is high
    # This takes the pins back, and resets the controller.
    return I2C(0, sda=sda, scl=scl, freq=BUS_HZ, timeout=TIMEOUT_US)


def _pulse(pin: Pin) -> None:
    for level in (0, 1):
        pin.value(level)
        utime.sleep_us(HALF_CLOCK_US)
