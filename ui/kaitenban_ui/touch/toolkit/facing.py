"""Drawing a part of the screen turned by quarters, towards one side of a screen that lies flat."""

from collections.abc import Iterator
from contextlib import contextmanager

from kaitenban_ui.touch.toolkit.box import Box
from kaitenban_ui.touch.toolkit.pen import Pen


def nearest_side(bearing: float) -> int:
    """0, 90, 180 or 270. From a corner it is the nearer long side, where text has more room."""
    return round(bearing / 90) % 4 * 90


@contextmanager
def facing(pen: Pen, box: Box, side: int) -> Iterator[Box]:
    """Yields `box` as it is seen from that side. What is drawn in it turns, and so do targets."""
    if not side:
        yield box
        return
    first, (x, y) = len(pen.targets), box.centre
    with pen.turned(side, box.centre):
        yield Box.around(box.centre, box.h, box.w) if side % 180 else box
    for target in pen.targets[first:]:  # the pen has turned each about its own centre only
        across, down = target.box.centre[0] - x, target.box.centre[1] - y
        for _quarter in range(side // 90):
            across, down = down, -across
        target.box = Box.around((x + across, y + down), target.box.w, target.box.h)
