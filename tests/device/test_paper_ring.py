"""`kaitenban ring`, proved from the print. The tracking benchmark makes the long run."""

from random import Random

import pypdfium2
import pytest

from kaitenban.ring.geometry import COUNTS, LARGEST_DIAMETER, SMALLEST_DIAMETER, Ring
from kaitenban.ring.sheets import PAGE
from tests.device import paper_ring
from tests.device.synthetic import Build
from tests.rig import run


def test_the_command_writes_a4_pages_and_spares_a_file_that_is_there(tmp_path):
    assert run("ring", tmp_path / "ring.pdf", "--lang", "ja").returncode == 0
    with pypdfium2.PdfDocument(tmp_path / "ring.pdf") as pdf:
        sizes = [[round(each * 25.4 / 72) for each in page.get_size()] for page in pdf]
    assert sizes == [[210, 297]] * 3
    (tmp_path / "mine.pdf").write_text("mine")
    assert b"is already there" in run("ring", tmp_path / "mine.pdf").stderr
    assert b"280<=x<=600" in run("ring", tmp_path / "x.pdf", "--diameter", 39).stderr


@pytest.mark.parametrize("diameter", [SMALLEST_DIAMETER, 390, 465, LARGEST_DIAMETER])
def test_the_scale_is_10_cm_and_no_ink_is_where_a_printer_cannot_reach(diameter):
    dots = paper_ring.DOTS
    for page in paper_ring.pages(diameter):
        ink = page.point(lambda grey: 255 * (grey < 220))
        left, top, right, bottom = (each / dots for each in ink.getbbox())
        assert min(left, top, PAGE[0] - right, PAGE[1] - bottom) >= 8
        left, _top, right, _bottom = ink.crop((0, 22 * dots, 118 * dots, 23 * dots)).getbbox()
        assert (right - left) / dots == pytest.approx(100, abs=0.7)


@pytest.mark.parametrize("diameter", [SMALLEST_DIAMETER, 390])
def test_one_turn_is_192_edges_and_one_index(diameter):
    sensors = paper_ring.Sensors(Ring(diameter), Build(COUNTS), Random(diameter))
    sensors.sweep(360)
    lines = [edge.line for edge in sensors.edges if edge.at]
    assert (lines.count("A"), lines.count("B"), lines.count("Z")) == (96, 96, 2)


def test_untidy_turns_end_at_the_right_seat():
    assert all(paper_ring.turns_followed(390, seed=1, moves=30))
