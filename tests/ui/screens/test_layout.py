"""Every screen and dialog at the smallest size."""

from itertools import combinations

import pytest

from tests.rig import NAMES
from tests.ui.sideways import drawn_for
from tests.ui.tour import tour

LONGEST = ("寿限無" * 13, "W" * 40, *NAMES[2:])


def overlap(a, b):
    across = min(a.x + a.w, b.x + b.w) - max(a.x, b.x)
    down = min(a.y + a.h, b.y + b.h) - max(a.y, b.y)
    return min(across, down) > 0.5


def check(pen, stop):
    """Returns the targets."""
    ours = [text for text in pen.cut_texts if "寿限無" not in text and "WWW" not in text]
    assert ours == [], stop
    targets = [each for each in pen.targets if each.name]
    for name, (x, y, w, h) in ((each.name, each.box) for each in targets):
        assert min(w, h) > 47.9, (stop, name)
        assert min(x, y, 800 - x - w, 480 - y - h) >= 0, (stop, name)
    clashes = [(a.name, b.name) for a, b in combinations(targets, 2) if overlap(a.box, b.box)]
    assert clashes == [], stop
    return targets


@pytest.mark.parametrize(
    ("language", "names"),
    [("ja", NAMES[:4]), ("en", NAMES[:3]), ("en", NAMES[:6])],
    ids=["ja-4", "en-3", "en-6"],
)
def test_nothing_is_clipped_tiny_or_overlapping(table, screen, language, names):
    check_a_tour(table, screen, language, names)


@pytest.mark.parametrize(
    ("language", "names"), [("en", NAMES[:4]), ("ja", LONGEST)], ids=["en-4", "ja-8-longest"]
)
@pytest.mark.long
def test_nothing_is_clipped_in_a_real_window(window, table, screen, language, names):
    check_a_tour(table, screen, language, names)


def check_a_tour(table, screen, language, names):
    header = screen.stage.find("menu").box._replace(x=0, w=800)
    for stop in tour(screen, table, language, names):
        targets = check(screen.stage.pen, stop)
        whole_display = table.scene.hardware.calibrating or stop.startswith(
            ("damaged", "cannot-start")
        )
        if screen.context.navigation.dialog and not whole_display:
            assert {each.name for each in targets if overlap(each.box, header)} <= {"turn"}, stop
        if len(names) in (4, 8) and not whole_display:
            check(drawn_for(screen.screens, side=90), f"{stop}, laid flat and read from the right")
