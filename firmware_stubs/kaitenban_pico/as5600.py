"""An AS5600 magnetic angle sensor. It is only ever read: a write can burn its fuses for good."""

from kaitenban_pico.i2c import open_bus

ADDRESS = 0x36
STATUS = 0x0B
RAW_ANGLE = 0x0C
DETECTED, TOO_WEAK, TOO_STRONG = 0x20, 0x10, 0x08
COUNTS = 4096

READ_EVERY_MS = 5
# A stuck bus costs a timeout each try, and the buttons must still be read.
RETRY_MS = 50
TRIES_AT_BOOT = 3


class AS5600:
    name = "as5600"

    def __init__(self) -> None:
        self._bus = open_bus()
        self._due = 0
        self._placed = False
        self.status = "no_answer"
        self.position = 0

    def update(self, now: int) -> None:
        if now >= self._due:
            self.read()
            self._due = now + (RETRY_MS if self.status == "no_answer" else READ_EVERY_MS)

    def read(self) -> None:
        try:
            flags = self._bus.readfrom_mem(ADDRESS, STATUS, 1)[0]
            high, low = self._bus.readfrom_mem(ADDRESS, RAW_ANGLE, 2)
        except OSError:
            self.status, self._bus = "no_answer", open_bus()
            return
        if not flags & DETECTED:
            self.status = "no_magnet"
            return
        self.status = "weak" if flags & TOO_WEAK else "strong" if flags & TOO_STRONG else "ok"
        angle = (high << 8 | low) % COUNTS
        if self._placed:
            self.position += (angle - self.position + COUNTS // 2) % COUNTS - COUNTS // 2
        else:
            self.position, self._placed = angle, True

    def levels(self) -> str:
        return "111"

    def totals(self) -> tuple[int, int, int, int]:
        return 0, 0, 0, 0


def find() -> AS5600 | None:
    sensor = AS5600()
    for _ in range(TRIES_AT_BOOT):
        sensor.read()
        if sensor.status != "no_answer":
            return sensor
    return None
