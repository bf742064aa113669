"""The moments that an evening must survive, through mock pins and real touches."""

import pytest

from kaitenban_engine.match.state import Face
from kaitenban_ui.screens.toolkit import colours
from kaitenban_ui.screens.toolkit.box import towards


@pytest.fixture(autouse=True)
def _started(screen):
    screen.tap("More", "First player", "Player 1", "Start", "Start game 1")


def test_blank_blank_p_with_an_overshoot(table, screen):
    for cost, face in enumerate((Face.BLANK, Face.BLANK, Face.P)):
        assert f"Next roll costs (mana) | {cost} |" in screen.text
        table.press_roll(lands_on=face)
    assert table.match.spent == 0 + 1 + 2
    assert "1 seat counter-clockwise" in screen.text
    table.turn(degrees=170)
    assert table.piles == (0, 1, 2, 3)
    table.turn_and_rest(degrees=-80)
    assert table.piles == (1, 2, 3, 0)
    assert "Player 2 → Player 1" in screen.text
    table.turn_and_rest(degrees=8)
    table.wait(seconds=3, frame=0.5)
    screen.tap("End turn")
    assert (table.piles, table.match.turn_seat) == ((1, 2, 3, 0), 1)
    assert "Next roll costs (mana) | 0 |" in screen.text


def test_the_ring_fills_as_the_table_turns(table, screen, monkeypatch):
    table.press_roll(lands_on=Face.C)
    pen, sweeps = type(screen.stage.pen), []
    draw = pen.line
    near, far = (screen.stage.find(f"seat {seat}").box.centre for seat in (0, 2))
    left, right = (screen.stage.find(f"seat {seat}").box.centre for seat in (1, 3))

    def note(self, points, colour, width=1):
        if (colour, width) == (colours.GOOD, 6):
            sweeps.append(
                towards(((left[0] + right[0]) / 2, (near[1] + far[1]) / 2), points[-1]) % 360
            )
        draw(self, points, colour, width)

    monkeypatch.setattr(pen, "line", note)
    for degrees, filled in ((45, 90), (90, 270), (-45, 180)):
        table.turn(degrees)
        assert sweeps[-1] == pytest.approx(filled, abs=5)


def test_a_peek_changes_no_control(table, screen):
    table.turn_and_rest(degrees=90)
    assert table.piles == (0, 1, 2, 3)
    assert "Control stays. Turn the table back: 1 seat clockwise." in screen.text
    table.turn_and_rest(degrees=-135)
    assert "about 45° counter-clockwise" in screen.text
    screen.tap("End turn")  # it blocks nothing
    table.turn_and_rest(degrees=45)
    assert (table.piles, table.match.turn_seat) == ((0, 1, 2, 3), 1)
    assert "Turn the table back" not in screen.text


@pytest.mark.parametrize("face", [Face.BLANK, Face.P])
def test_two_taps_hand_a_roll_to_the_turn_it_belonged_to(table, screen, face):
    table.press_roll(lands_on=Face.BLANK)
    table.press_roll(lands_on=face)
    assert table.match.spent == 1
    screen.tap("Forgot End turn?", "The last roll")
    match = table.match
    assert [(roll.face, roll.cost) for roll in match.rolls] == [(face, 0)]
    assert (match.turn_seat, match.next_cost, bool(match.pending)) == (1, 1, face == Face.P)


def test_what_to_carry_past_an_empty_seat_and_what_to_carry_back(table, screen):
    screen.knock_out(0)
    table.press_roll(lands_on=Face.P)
    carry = "Carry the cards at Player 1's seat to Player 4"
    assert "1 seat counter-clockwise" in screen.text
    assert f"Then {carry[0].lower()}{carry[1:]}" in screen.text
    table.turn_and_rest(degrees=90)
    table.wait(seconds=10, frame=1)
    assert table.piles == (None, 2, 3, 1)
    assert carry in screen.text

    screen.tap("Undo")
    assert "Turn the table back | 1 seat clockwise" in screen.text
    table.turn_and_rest(degrees=-90)
    assert "Carry the cards at Player 1's seat to Player 2" in screen.text
    screen.tap("Carried")
    assert (screen.showing, table.piles) == ("table", (None, 1, 2, 3))


def test_undoing_the_wrong_elimination_restores_match_and_campaign(table, screen):
    table.press_roll(lands_on=Face.BLANK)
    screen.knock_out(1, 2)
    before = table.scene.game
    screen.knock_out(0)
    assert (screen.showing, table.scene.game.campaign.position.turn) == ("result", 5)
    assert "Undo | Player 1 out" in screen.text
    screen.tap("Undo")
    assert (screen.showing, table.scene.game) == ("table", before)
    screen.knock_out(3)
    assert table.scene.game.campaign.rounds[0].places["genbu"] == 1


def test_a_power_cut_between_a_roll_and_its_rotation(table, screen):
    """`test_desktop.py` does the same to a real process, with a real kill."""
    table.press_roll(lands_on=Face.C)
    table.turn_and_rest(degrees=180)
    table.press_roll(lands_on=Face.P)
    table.turn(degrees=40)
    before = table.match
    screen.restart()
    assert (screen.showing, table.match) == ("rotation", before)
    assert "Line the table up" in screen.text
    table.turn_and_rest(degrees=-40)
    assert table.match == before  # the encoder has no zero yet, so it is not believed
    screen.tap("Lined up")
    table.turn_and_rest(degrees=90)
    assert (table.piles, table.match.next_cost) == ((3, 0, 1, 2), 2)
    screen.tap("Undo", "Undo")
    assert table.match.next_cost == 0


def test_two_games_finish_an_evening(table, screen):
    for game in (1, 2):
        table.press_roll(lands_on=Face.P)
        table.turn_and_rest(degrees=90)
        screen.tap("Continue")
        screen.knock_out(3, 0, 1)
        if game == 1:
            table.wait(seconds=2, frame=0.5)
            assert "1st | Player 3 | +15 | 35" in screen.text
            screen.tap("Skip", "Next game", "Start game 2")
    table.wait(seconds=90, frame=1)  # the replay runs out by itself
    assert table.scene.game.campaign.champions == ["suzaku"]
    assert "Champion | Player 3 | Suzaku: " in screen.text


def test_a_double_tap_on_skip_leaves_the_result_up(table, screen):
    screen.knock_out(3, 0, 1)
    skip = screen.pixel("Skip")
    for _tap in range(2):
        screen.touch(skip)
        table.wait(seconds=0.1)
    assert (screen.showing, "Replay" in screen.text) == ("result", True)


def test_an_effect_puts_a_resting_commander_back(table, screen):
    screen.tap("seat 0")
    assert "Put back by effect" not in screen.text
    screen.tap("cast 0", "seat 0", "leave 0", "seat 0")
    assert "Resting until" in screen.text
    screen.tap("put back 0")
    commander = table.match.cards[0]
    assert (commander.pile, commander.casts, commander.resting) == (0, 1, None)
