"""Every screen and dialog that a browser has, at a small phone's size: either way up, and flat."""

import re
from contextlib import nullcontext
from itertools import combinations, product
from unittest.mock import Mock

import pytest

from kaitenban_ui.screens.toolkit.scaling import handheld
from tests.app.browser.phone import SIDEWAYS, UPRIGHT
from tests.rig import NAMES
from tests.ui.recording import RecordingPen
from tests.ui.screens.test_layout import overlap
from tests.ui.sideways import turned_to
from tests.ui.tour import tour

NOT_IN_A_BROWSER = re.compile(
    "hardware|source|-rotation|touch-|^pins?\\b|calib|sound|game-|network|phones|join|damaged"
    "|cannot-start|power|seating|event|launch|unlink|menu|pressed"
)


def faults(pen, box):
    targets = [each for each in pen.targets if each.name]
    for name, (x, y, w, h) in ((each.name, each.box) for each in targets):
        if min(w, h) * pen.scale < 44 or min(x, y, box.w - x - w, box.h - y - h) < -0.01:
            yield name
    yield from ((a.name, b.name) for a, b in combinations(targets, 2) if overlap(a.box, b.box))
    if "plane" not in [each.name for each in targets]:  # a card that is cut says to tap it
        yield from (each for each in pen.cut_texts if "寿限無" not in each)


@pytest.mark.parametrize(("language", "players"), [("ja", 4), ("en", 4), ("ja", 3), ("en", 6)])
@pytest.mark.long
def test_nothing_is_clipped_tiny_or_overlapping(table, screen, language, players):
    found = {}
    for stop in tour(screen, table, language, NAMES[:players]):
        if NOT_IN_A_BROWSER.search(stop) or table.scene.hardware.calibrating:
            continue
        context = screen.context
        display = context.display
        context.browser, context.display = Mock(), display._replace(has_keyboard=True)
        for pixels, side in [*product((UPRIGHT, SIDEWAYS), (None, 90)), ((820, 1180), None)]:
            box, scale = handheld(*pixels)
            with turned_to(context, side) if side else nullcontext():
                screen.screens.draw(pen := RecordingPen(scale, set()), box)
            if wrong := [*faults(pen, box)]:
                found[stop, pixels, side] = wrong
        context.browser, context.display = None, display
        screen.stage.redraw()
        screen.stage.tick()
    assert not found, "\n".join(f"{where}: {what}" for where, what in found.items())


@pytest.mark.parametrize("pixels", [(360, 640), (412, 915), (844, 390), (768, 1024), (1920, 1080)])
def test_the_picture_fits_and_its_targets_are_large_enough(pixels):
    box, scale = handheld(*pixels)
    assert 48 * scale >= 44
    assert (box.w * scale <= pixels[0] + 1e-6, box.h * scale <= pixels[1] + 1e-6) == (True, True)
