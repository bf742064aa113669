"""The five beasts' crests, in the manner of kamon: one colour, within a ring."""

from functools import cache

from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.art.figure import (
    Figure,
    Layers,
    both_sides,
    circle,
    cut,
    fill,
    groove,
    joined,
    placed,
    polygon,
    stroke,
)


@cache
def figure(faction: Faction | None) -> Figure:
    """`None` is the Yellow Dragon."""
    beast = {
        Faction.GENBU: _tortoise_and_snake,
        Faction.SEIRYU: _dragon,
        Faction.SUZAKU: _bird,
        Faction.BYAKKO: _tiger,
        None: _yellow_dragon,
    }[faction]
    return Figure(faction or "dragon", beast(), stroke(circle(0, 0, 95.5), 8))


def _tortoise_and_snake() -> Layers:
    snake = "M52 26 C84 4 76 -44 48 -44 C26 -44 34 -72 6 -72 C-8 -72 -14 -66 -22 -62"
    snake_head = (
        fill("M10 -7 C2 -16 -12 -14 -27 -3 Q-30 0 -27 3 C-12 13 2 15 10 7")
        + cut(circle(-11, -4, 3))
        + stroke("M-28 0 L-37 0 L-43 -5", 2.4)
        + stroke("M-37 0 L-43 5", 2.4)
    )
    plate = [(6, -15), (24, -6), (24, 14), (6, 23), (-12, 14), (-12, -6), (6, -15)]
    seams = ("M6 -15 L6 -32", "M24 -6 L44 -17", "M24 14 L42 24 L62 14", "M42 24 L42 34")
    seams += ("M-12 -6 L-32 -17", "M-12 14 L-30 24 L-50 14", "M-30 24 L-30 34", "M6 23 L6 34")
    return joined(
        (
            stroke(snake, 13),
            placed(snake_head, -22, -62, -24),
            fill("M-34 40 C-56 40 -60 24 -61 12 C-70 14 -84 10 -85 0 C-84 -12 -72 -20 -60 -18 "
                 "C-44 -15 -46 4 -34 14"),
            cut(circle(-68, -7, 3.6)),
            groove("M-86 2 Q-77 5 -69 3", 2.2),
            fill("M-34 38 C-36 50 -42 56 -48 62 Q-48 67 -42 67 L-22 67 C-14 60 -10 50 -10 38"),
            fill("M22 38 C24 50 24 56 20 62 Q20 67 26 67 L44 67 C50 58 50 48 46 38"),
            fill("M52 32 Q66 36 76 30 Q70 46 50 46"),
            fill("M-44 33 C-46 -4 -24 -29 6 -29 C36 -29 58 -4 56 33", gap=4),
            groove(polygon(plate), 4),
            *(groove(seam, 4) for seam in seams[:2] + seams[3:5] + seams[6:]),
            groove("M24 14 L42 24 L56 16", 4),
            groove("M-12 14 L-30 24 L-44 16", 4),
            stroke("M-42 37 Q6 47 54 37", 9, gap=3.5),
            stroke("M-10 78 Q0 81 10 78", 5),
        )
    )  # fmt: skip


def _dragon_head() -> Layers:
    """In profile, facing left, with the hinge of the jaw near the middle."""
    mane = (
        "M10 -22 C30 -34 48 -24 68 -32 C62 -18 52 -14 44 -12 C54 -8 62 -8 72 -6 "
        "C62 4 52 4 42 4 C50 10 54 16 62 22 C48 26 38 22 30 18 C32 26 32 32 34 40 "
        "C20 36 10 28 4 18"
    )
    head = (
        "M-66 -8 C-74 -16 -68 -30 -58 -27 C-52 -25 -50 -19 -42 -19 C-34 -19 -30 -24 -26 -30 "
        "C-18 -40 -2 -38 8 -30 C22 -24 28 -10 24 4 C20 20 4 26 -10 26 L-14 38 L-22 28 "
        "L-30 42 L-34 30 L-46 42 L-46 30 C-54 30 -58 26 -58 20 L-52 20 L-49 11 L-44 19 "
        "C-30 17 -16 12 -8 2 C-16 -1 -22 -2 -28 -2 L-32 6 L-36 -3 L-41 4 L-45 -4 L-52 -5 "
        "L-57 8 L-61 -6"
    )
    return joined(
        (
            fill(mane, gap=3),
            fill("M-8 -34 C2 -52 6 -54 6 -70 C12 -64 13 -58 12 -52 C24 -58 34 -60 48 -70 "
                 "C42 -54 20 -48 6 -30", gap=2),
            fill(head, gap=3),
            cut("M-27 -15 C-20 -24 -10 -27 2 -27 C-2 -14 -14 -10 -27 -15"),
            fill(circle(-12, -20, 3.8)),
            cut(circle(-61, -19, 2.8)),
            groove("M8 -12 C18 -4 12 12 0 15", 2.6),
            stroke("M-48 -22 C-40 -36 -56 -42 -46 -52 C-42 -56 -36 -56 -32 -54", 3),
        )
    )  # fmt: skip


def _dragon() -> Layers:
    neck = "M26 -10 C66 6 66 50 28 62 C4 70 -14 52 -32 56"
    fins = ((61, 12, 62), (66, 32, 95), (58, 53, 128), (41, 68, 155), (20, 74, 178))
    fin = fill("M-9 4 Q-6 -8 6 -13 Q4 -4 9 4")
    scale = groove("M-4 -6 Q5 0 -4 6", 2.4)
    scales = ((54, 30, 95), (49, 45, 125), (38, 57, 150), (23, 63, 172), (8, 63, 190))
    return joined(
        (
            *(placed(fin, x, y, turn) for x, y, turn in fins),
            stroke(neck, 22, gap=2),
            fill("M-28 45 C-44 42 -54 46 -68 38 C-66 48 -62 52 -56 55 L-62 59 "
                 "C-52 66 -42 68 -28 67"),
            *(placed(scale, x, y, turn) for x, y, turn in scales),
            placed(_dragon_head(), -4, -9, 0, 1.02),
        )
    )  # fmt: skip


def _yellow_dragon() -> Layers:
    """From the front, in a mane like the sun, since it holds the centre."""
    ray = fill("M-12 -50 C-14 -66 -2 -72 0 -86 C4 -72 14 -66 12 -50")
    face = (
        "M0 -44 C14 -44 20 -38 28 -36 L50 -42 L42 -22 C48 -8 38 4 27 10 C36 18 36 34 24 38 "
        "C24 52 16 60 10 62 L0 84 L-10 62 C-16 60 -24 52 -24 38 C-36 34 -36 18 -27 10 "
        "C-38 4 -48 -8 -42 -22 L-50 -42 L-28 -36 C-20 -38 -14 -44 0 -44"
    )
    return joined(
        (
            fill(circle(0, 0, 54)),
            both_sides(*(placed(ray, degrees=turn) for turn in (58, 83, 108, 133, 157))),
            both_sides(
                fill("M8 -40 C10 -56 10 -64 4 -80 C14 -74 18 -68 20 -62 C26 -68 32 -72 42 -76 "
                     "C36 -62 26 -56 24 -36", gap=4)
            ),
            fill(face, gap=5),
            both_sides(
                cut("M7 -8 C12 -20 24 -26 37 -26 C34 -10 22 -3 7 -8"),
                fill(circle(22, -16, 4.6)),
                groove("M7 -8 C6 2 8 8 12 13", 2.6),
                cut("M7 24 C8 16 20 15 21 22 C18 27 12 27 7 24"),
                cut("M0 35 Q10 38 21 34 L17 52 Q8 56 0 55"),
                fill("M10 34 L19 33 L14 50"),
                stroke("M31 24 C48 16 60 22 56 36 C53 48 44 52 46 62", 4, gap=3),
            ),
            cut(polygon(((0, -37), (5, -28), (0, -19), (-5, -28)))),
        )
    )  # fmt: skip


def _bird() -> Layers:
    feathers = (
        "M10 30 C36 44 62 40 80 22 C56 26 36 22 14 12",
        "M12 22 C44 30 72 18 86 -6 C62 6 40 8 16 4",
        "M14 14 C48 14 76 -6 79 -35 C62 -14 42 -6 18 -4",
        "M16 8 C50 0 70 -28 63 -59 C54 -34 40 -20 20 -10",
        "M16 2 C48 -12 58 -44 41 -76 C42 -50 34 -30 18 -14",
    )
    body = (
        "M0 44 C-20 30 -22 8 -12 -10 C-6 -22 -2 -30 -8 -37 C-14 -40 -22 -40 -33 -36 "
        "C-30 -44 -24 -48 -19 -50 C-14 -62 4 -62 10 -50 C16 -38 8 -24 12 -10 C20 10 20 30 0 44"
    )
    return joined(
        (
            both_sides(
                fill("M4 36 C20 42 26 56 40 54 C48 53 52 48 62 50 C58 64 46 72 34 69 "
                     "C18 65 10 52 4 36"),
                *(fill(feather, gap=2.4) for feather in feathers),
                fill("M8 26 C30 24 42 6 34 -18 C28 -10 20 -8 10 -8", gap=2.4),
            ),
            fill("M0 36 C6 52 16 60 14 70 C12 78 4 80 0 87 C-4 80 -12 78 -14 70 "
                 "C-16 60 -6 52 0 36", gap=2.4),
            cut("M0 60 Q9 70 0 77 Q-9 70 0 60"),
            cut("M28 58 Q38 57 46 60 Q38 68 28 58"),
            cut("M-28 58 Q-38 57 -46 60 Q-38 68 -28 58"),
            fill("M-10 -56 C-14 -70 -6 -80 6 -85 C0 -76 0 -70 0 -64 C6 -74 16 -78 26 -76 "
                 "C18 -72 14 -66 11 -61 C18 -64 24 -62 30 -57 C20 -57 14 -54 8 -48"),
            fill(body, gap=2.4),
            cut(circle(-7, -49, 3.2)),
            *(groove(f"M-7 {y} Q0 {y + 9} 7 {y}", 2.2) for y in (2, 12, 22)),
        )
    )  # fmt: skip


def _tiger() -> Layers:
    half_face = (
        "M-1 -64 C24 -64 46 -56 58 -36 C66 -24 70 -12 82 2 L72 4 L82 22 L68 22 L72 42 L57 39 "
        "L55 59 L40 53 C30 72 16 80 -1 80"
    )
    return joined(
        (
            both_sides(
                fill(circle(46, -52, 18)),
                cut(circle(47, -52, 9)),
                fill(half_face),
                cut("M12 -6 C16 -20 32 -25 48 -23 C44 -8 30 -1 18 -5 L13 6"),
                fill(circle(29, -14, 6)),
                cut(circle(29, -15, 3)),
                cut("M26 -32 C34 -42 46 -42 58 -37 L61 -31 C48 -35 38 -35 26 -32"),
                cut("M70 -16 C62 -4 52 2 38 5 C54 8 66 4 75 -7"),
                cut("M72 12 C62 18 54 20 42 19 C52 27 62 27 70 22"),
                cut("M60 38 C54 38 48 36 43 33 C44 42 48 46 57 47"),
                cut("M0 42 C8 50 22 50 31 42 C28 60 16 69 0 69"),
                fill("M12 44 L25 42 L18 62"),
                groove("M0 28 L0 38 C6 49 26 50 33 38 C36 30 32 22 26 17", 3.4),
                cut(circle(15, 35, 1.8)),
                cut(circle(23, 32, 1.8)),
            ),
            cut("M-15 15 Q0 10 15 15 Q12 25 0 31 Q-12 25 -15 15"),
            cut("M-22 -55 Q0 -60 22 -55 Q0 -47 -22 -55"),
            cut("M-18 -42 Q0 -47 18 -42 Q0 -35 -18 -42"),
            cut("M-16 -29 Q0 -35 16 -29 Q0 -23 -16 -29"),
            cut("M-3 -56 L3 -56 L3 -28 L0 -16 L-3 -28"),
        )
    )
