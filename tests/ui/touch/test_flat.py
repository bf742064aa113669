"""A screen that lies flat between the players."""

import math

import pytest

from kaitenban_engine import commands as do
from kaitenban_ui.touch.toolkit import colours

# By seat, the way on the screen that is "down" to its player: seat 1 sits at the left.
DOWN = [(0, 1), (-1, 0), (0, -1), (1, 0)]


@pytest.fixture(autouse=True)
def _laid_flat(table, screen):
    table.sit()
    screen.tap("menu", "Screen")


def way(screen, start, end):
    (x, y), (to_x, to_y) = (screen.stage.find(name).box.centre for name in (start, end))
    length = math.hypot(to_x - x, to_y - y)
    return round((to_x - x) / length), round((to_y - y) / length)


def colour_inside(screen, name):
    """What is drawn just inside a corner of the place that takes a button's touches."""
    box = screen.stage.find(name).box
    image = screen.stage.export_as_image().texture
    at = 4 * (int(box.y + 7) * image.width + int(box.x + 7))
    return pytest.approx([each / 255 for each in image.pixels[at : at + 3]], abs=0.02)


@pytest.mark.parametrize("seat", range(4))
def test_the_turn_and_a_seats_dialogs_face_their_player_and_touches_follow(table, screen, seat):
    table.send(do.EndTurn(seat))
    assert way(screen, "End turn", "roll") == DOWN[(seat + 1) % 4]  # to their left
    assert list(colours.GOLD) == colour_inside(screen, "roll")
    screen.tap(f"seat {seat}", "shields −")
    assert way(screen, "Pin a card", "Win by effect…") == DOWN[seat]
    assert list(colours.LACQUER) == colour_inside(screen, "out")
    screen.tap("Pin a card")
    assert way(screen, "Delete", "Space") == DOWN[seat]
    screen.tap("Q", "Done", "Aoi")
    assert (table.match.players[seat].shields, table.match.cards[-1].name) == (6, "Q")
    screen.tap("menu")
    assert way(screen, "turn dialog", "close") == (1, 0)


def test_anyone_can_turn_a_dialog_to_themselves(screen):
    screen.tap("menu", "turn dialog")
    assert way(screen, "turn dialog", "close") == (0, -1)
    screen.tap("Hardware", "turn dialog")  # too wide to stand sideways
    assert way(screen, "turn dialog", "close") == (-1, 0)
