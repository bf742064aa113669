"""The ring's measurements. Lengths are millimetres, and angles degrees."""

import math
from typing import NamedTuple

STRIPES = 96
"""Half are black. Two sensors half a stripe out of step count each edge, so a turn is 192."""
COUNTS = 2 * STRIPES
STRIPE_DEGREES = 360 / STRIPES
TRACK_WIDTH = 20.0
RIM = 5.0
"""What is left bare round the ring, under the top's edge."""
SENSOR_WIDTH = 17.0
"""The room that a TCRT5000 board takes beside the next."""
USUAL_DIAMETER, SMALLEST_DIAMETER, LARGEST_DIAMETER = 390, 280, 600
LONGEST_PIECE = 175.0
TAB_DEGREES = 1.5
"""Each piece has a black tab to lie under the last, since bare wood in a gap would read white."""


class Ring(NamedTuple):
    """Two tracks: the stripes outside, and inside them a black one with a white window."""

    top_diameter: float = USUAL_DIAMETER

    @property
    def outer(self) -> float:
        return self.top_diameter / 2 - RIM

    @property
    def middle(self) -> float:
        return self.outer - TRACK_WIDTH

    @property
    def inner(self) -> float:
        return self.middle - TRACK_WIDTH

    @property
    def pieces(self) -> int:
        """As few as fit across A4. Each has an even number of stripes, so all are alike."""
        return next(
            count
            for count in (8, 12, 16)
            if 2 * self.outer * math.sin(math.pi / count) <= LONGEST_PIECE
        )

    @property
    def sensors(self) -> dict[str, tuple[float, float]]:
        """Each sensor's radius and angle. A and B are as near as their boards allow."""
        radius = self.outer - TRACK_WIDTH / 2
        stripe = radius * math.radians(STRIPE_DEGREES)
        apart = (math.ceil(SENSOR_WIDTH / stripe - 0.5) + 0.5) * STRIPE_DEGREES
        return {"A": (radius, -apart), "B": (radius, 0), "Z": (radius - TRACK_WIDTH, apart)}

    @property
    def window(self) -> tuple[float, float]:
        """Where the first piece's inner track is white, from the piece's middle."""
        return -STRIPE_DEGREES, STRIPE_DEGREES
