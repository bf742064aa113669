"""The emblem of each season, from winter: snow, cherry blossom, waves and a maple leaf."""

from kaitenban_ui.art.figure import (
    Figure,
    around,
    circle,
    cut,
    fill,
    groove,
    joined,
    placed,
    stroke,
)

_LOBE = fill("M0 10 C-26 -24 -20 -56 0 -100 C20 -56 26 -24 0 10")
_LOBES = ((0, 1.15), (42, 1.02), (-42, 1.02), (84, 0.85), (-84, 0.85), (126, 0.55), (-126, 0.55))

EMBLEMS = (
    Figure(
        "winter", around(6, stroke("M0 0 L0 -90", 13) + stroke("M-24 -74 L0 -50 L24 -74", 11))
    ),
    Figure(
        "spring",
        around(5, fill("M0 0 C-46 -34 -46 -76 -14 -98 L0 -82 L14 -98 C46 -76 46 -34 0 0")),
        around(5, groove("M0 0 L0 -40", 6)),
        cut(circle(0, 0, 12)),
    ),
    Figure(
        "summer",
        *(
            stroke(f"M-88 {y} Q-66 {y - 34} -44 {y} Q-22 {y + 34} 0 {y} "
                   f"Q22 {y - 34} 44 {y} Q66 {y + 34} 88 {y}", 18)
            for y in (-48, 0, 48)
        ),
    ),
    Figure(
        "autumn",
        joined(placed(_LOBE, 0, 18, turn, scale) for turn, scale in _LOBES),
        stroke("M0 20 Q0 66 12 92", 9),
    ),
)  # fmt: skip
