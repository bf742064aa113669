"""A screen that lies flat between the players."""

import math

import pytest

from kaitenban_engine import commands as do
from kaitenban_ui.screens.toolkit import colours
from kaitenban_ui.screens.toolkit.pen import Pen
from kaitenban_ui.views.table import setup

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


@pytest.fixture
def readers(screen, monkeypatch):
    """`readers("words")`: the seats that the drawn texts with these words face."""

    def note(pen, text, *args, **options):
        drawn.append((pen, text, -round(pen.angle) // 90 % 4))
        draw(pen, text, *args, **options)

    drawn, draw = [], Pen.text
    monkeypatch.setattr(Pen, "text", note)
    return lambda words: {
        seat for pen, text, seat in drawn if pen is screen.stage.pen and words in text
    }


def colour_inside(screen, name):
    """What is drawn just inside a corner of the place that takes a button's touches."""
    box = screen.stage.find(name).box
    image = screen.app.widget.export_as_image().texture
    at = 4 * (int(box.y + 7) * image.width + int(box.x + 7))
    return pytest.approx([each / 255 for each in image.pixels[at : at + 3]], abs=0.02)


@pytest.mark.parametrize("seat", range(4))
def test_the_turn_and_a_seats_dialogs_face_their_player_and_touches_follow(
    window, table, screen, seat
):
    table.send(do.EndTurn(seat))
    assert way(screen, "End turn", "roll") == DOWN[(seat + 1) % 4]  # to their left
    assert list(colours.GOLD) == colour_inside(screen, "roll")
    screen.tap(f"seat {seat}", "shields −")
    assert way(screen, "Win by effect…", "Concede…") == DOWN[(seat - 1) % 4]
    assert list(colours.LACQUER) == colour_inside(screen, "out")
    screen.tap("Pin a card")
    assert way(screen, "Delete", "Space") == DOWN[seat]
    screen.tap("Q", "Done", "Aoi")
    assert (table.match.players[seat].shields, table.match.cards[-1].name) == (6, "Q")


@pytest.mark.parametrize("seat", range(4))
def test_the_header_and_the_menu_face_the_turn_player_and_stay_in_place(
    table, screen, readers, seat
):
    places = [screen.pixel(name) for name in ("menu", "turn", "pause")]
    table.send(do.EndTurn(seat))
    assert readers("0:0") == {seat}
    assert [screen.pixel(name) for name in ("menu", "turn", "pause")] == places
    screen.tap("menu")
    assert readers("Settings") == {seat}
    screen.tap("Help")
    assert readers("marks a house rule") == {seat}


def test_one_arrow_turns_a_wide_dialog_to_every_seat_and_leaves_the_screen(screen, readers):
    screen.tap("menu", "Hardware")
    for seat in (3, 2, 1, 0, 3):
        screen.touch(screen.pixel("turn"))
        screen.table.wait(seconds=0.1)
        assert readers("Calibrate") == {seat}
    screen.table.wait(seconds=0.4)
    screen.tap("close")
    assert readers("0:0") == {0}


def test_the_arrow_passes_over_sides_where_nobody_sits(table, screen, readers):
    table.sit(seats=2)
    screen.tap("menu", "turn")
    assert readers("Settings") == {2}


def test_the_keypad_turns_and_its_keys_follow(table, screen, readers):
    from tests.ui.sidetrips import Unplugged

    screen.restart(network := Unplugged(table))
    network.shows()
    screen.tap("menu", "Phones and events", "Join an event", "turn")
    assert readers("The address on") == {3}
    screen.tap("7", "Done", "4", "Done")
    assert network.joined == [("192.168.100.7", "4")]


def test_a_side_seat_reads_a_notice_by_tapping_it_and_a_warning_at_once(table, screen, readers):
    table.send(do.EndTurn(1), do.Pause())
    screen.tap("notice")
    assert 1 in readers("Paused")
    screen.tap("Play on")
    assert table.match.paused_at is None
    table.send(do.Redo())
    assert readers("nothing to redo") == {1}


def test_each_persons_stake_and_sum_face_them(table, screen, readers):
    screen.context.prefer(nearest_seat=1)
    table.send(do.NewCampaign(clear_table=True, seed=1), do.OpenRound())
    table.wait(seconds=6, frame=1)
    assert readers("Why?") == {0, 1, 2, 3}
    screen.tap("suzaku")  # the third seat's, which is now at the left
    assert readers("Every outcome") == {1}
    screen.tap("close")
    table.send(setup.start(table.scene), do.Eliminate((0, 1, 3)))
    screen.tap("Skip")
    assert [readers(f"Player {n}") >= {(n - 2) % 4} for n in (1, 2, 3, 4)] == [True] * 4
    assert readers("= ") == {0, 1, 2, 3}
    assert readers("1st") == {1}


def test_a_turned_board_answers_for_the_square_that_is_touched(table, screen):
    table.send(do.NewCampaign(clear_table=True, seed=1), do.OpenRound())
    table.wait(seconds=6, frame=1)
    told = []
    for across, down in ((-1, -1), (-1, 1), (1, 1), (1, -1)):
        box = screen.stage.find("board").box
        (x, y), reach = box.centre, min(box.w, box.h) * 0.42
        screen.touch(screen.stage.pen.to_pixels((x + across * reach, y + down * reach)))
        table.wait(seconds=0.6, frame=0.2)
        told.append(screen.context.navigation.dialog._title)
        screen.tap("close", "turn")
    assert len(set(told)) == 1
