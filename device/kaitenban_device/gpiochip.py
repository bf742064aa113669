"""Asking the kernel about its GPIO chips. lgpio keeps no errno, so it cannot say why one fails."""

import os
import struct
from contextlib import suppress
from pathlib import Path

from kaitenban_device.source import PinsUnavailable

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, Pi 4, the earlier
MOST_CHIPS = 256
# The requests of <linux/gpio.h>, each with the layout of its answer.
CHIP_INFO = 0x8044B401, struct.Struct("32x32s4x")  # the label
LINE_INFO = 0xC100B405, struct.Struct("32x32sI4xQ176x")  # the user, the line and its flags
LINE_IS_USED = 1


def is_a_pi() -> bool:
    try:
        return b"Raspberry Pi" in Path("/proc/device-tree/model").read_bytes()
    except OSError:
        return False


def chip_path(number: int) -> Path:
    return Path(f"/dev/gpiochip{number}")


def header_chip() -> int:
    """The number of the chip behind the 40-pin header. Kernels number it as they please."""
    errors: list[OSError] = []
    others = []
    for number in range(MOST_CHIPS):
        try:
            [label] = CHIP_INFO[1].unpack(_ask(number, CHIP_INFO[0], bytes(CHIP_INFO[1].size)))
        except FileNotFoundError:
            continue
        except OSError as error:
            errors.append(OSError(error.errno, error.strerror, str(chip_path(number))))
            continue
        if _text(label) in HEADER_LABELS:
            return number
        others.append(_text(label))
    if denied := [each.filename for each in errors if isinstance(each, PermissionError)]:
        raise PinsUnavailable("denied", f"This user may not open {denied[0]}.")
    if errors:
        raise PinsUnavailable("error", f"{errors[0].filename}: {errors[0].strerror}.")
    found = f"only {', '.join(others)}" if others else "no /dev/gpiochip at all"
    raise PinsUnavailable("no_chip", f"The kernel has no GPIO chip for the header: {found}.")


def user_of(chip: int, pin: int) -> str | None:
    """What the program or driver that holds a pin calls itself; `None` if the pin is free."""
    request, layout = LINE_INFO
    with suppress(OSError):
        user, _pin, flags = layout.unpack(_ask(chip, request, layout.pack(b"", pin, 0)))
        if flags & LINE_IS_USED:
            return _text(user)
    return None


def _ask(chip: int, request: int, question: bytes) -> bytes:
    descriptor = os.open(chip_path(chip), os.O_RDWR)
    try:
        import fcntl  # Windows has none, and no chip either

        return fcntl.ioctl(descriptor, request, question)
    finally:
        os.close(descriptor)


def _text(field: bytes) -> str:
    return field.partition(b"\0")[0].decode(errors="replace")
