"""The date, on a machine whose clock can be trusted."""

import time
from pathlib import Path

EARLIEST = 1_735_689_600  # 2025: a clock that is behind this has been reset
SIGNS_OF_A_SET_CLOCK = ("run/systemd/timesync/synchronized", "run/kaitenban-date-set")


def trusted_time(root: Path = Path("/")) -> int | None:
    """Unix time, or `None` on a Pi that no time server or person has set since it was switched on.

    A Pi has no battery for its clock, and goes on from the time at which it last stopped.
    """
    is_board = (root / "proc/device-tree/model").exists()
    is_set = any((root / each).exists() for each in SIGNS_OF_A_SET_CLOCK)
    now = int(time.time())
    return now if now >= EARLIEST and (is_set or not is_board) else None
