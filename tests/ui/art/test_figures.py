"""The crests and the die, as pixels."""

import math
from itertools import combinations

import pytest

from kaitenban_engine.match.state import Face
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.art import beasts, die, raster, scenery
from kaitenban_ui.art.figure import Figure, circle, cut, fill, stroke
from kaitenban_ui.art.shapes import Decal

BEASTS = [beasts.figure(each) for each in (*FACTIONS, None)]


@pytest.mark.parametrize(
    ("layers", "area"),
    [
        (fill(circle(0, 0, 90)) + cut(circle(10, 0, 40)), math.pi * (90**2 - 40**2)),
        (stroke("M-50 0 L50 0", 40), 100 * 40 + math.pi * 20**2),
        (stroke(circle(0, 0, 60), 20), math.tau * 60 * 20),
    ],
)
def test_a_figure_covers_its_true_area(layers, area):
    covered = sum(raster.coverage(Figure("", layers), 100)) / 255 * 4
    assert covered == pytest.approx(area, rel=0.01)


def test_at_24_pixels_and_without_colour_no_two_crests_are_alike():
    for a, b in combinations((raster.coverage(each, 24) for each in BEASTS), 2):
        assert sum(abs(x - y) > 127 for x, y in zip(a, b, strict=True)) > 24 * 24 / 10


@pytest.mark.parametrize("face", Face)
def test_the_cube_shows_other_faces_as_it_tumbles_and_only_its_own_at_rest(face):
    def symbols(share):
        decals = [each for each in die.cube((0, 0), 100, face, share) if isinstance(each, Decal)]
        return {
            shown for shown, figure in die.SYMBOLS.items() if figure in (d.figure for d in decals)
        }

    assert symbols(1) == {face} - {Face.BLANK}
    assert set().union(*(symbols(step / 30) for step in range(30))) == {Face.P, Face.C}


@pytest.mark.parametrize(
    ("names", "kind"),
    [
        (("渦潮の海峡", "Whirlpool Strait", "水底の書庫", "Lantern Marsh"), "water"),
        (("千の門の城下町", "Morning Market", "水車の里", "Waterwheel Village"), "town"),
        (("星読みのやぐら", "Stargazers' Tower"), "sky"),
        (("ガラスの砂漠", "Glass Desert"), "plain"),
        (("追い風の峠", "Winning Seat"), "mountains"),
    ],
)
def test_a_planes_scenery_fits_its_name(names, kind):
    assert {scenery.kind(name) for name in names} == {kind}
