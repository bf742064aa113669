import math

import pytest

from kaitenban_engine.match.state import Face


def test_the_defaults_start_a_game_in_two_taps(table, screen):
    screen.tap("Start", "Start game 1")
    assert (screen.showing, table.match.seats, table.match.round) == ("table", 4, 1)


def test_with_no_sensor_the_keyboard_plays_a_whole_game(table, screen):
    table.wiring = None
    screen.restart()
    screen.key("enter", "enter", "o", "p")
    assert (screen.showing, table.piles) == ("rotation", (0, 1, 2, 3))
    screen.key("enter", "enter", "u")
    assert "Turn the table back: 1 seat clockwise" in screen.text
    screen.key("enter", "1", "x", "2", "3", "enter")
    assert [player.place for player in table.match.players] == [4, 4, 4, 1]


def test_a_held_key_is_one_roll(window, table, screen):
    table.sit()
    table.die.next_face = Face.BLANK
    screen.key("spacebar", repeats=4)
    assert len(table.match.rolls) == 1


def test_tab_reaches_a_button_with_no_key_of_its_own(window, table, screen):
    screen.key(*["tab"] * 3, "enter")  # menu, language, then the first crest
    assert "The faction of Player 1" in screen.text


def test_a_double_tap_on_continue_does_not_roll(table, screen):
    table.sit()
    table.press_roll(lands_on=Face.P)
    table.turn_and_rest(degrees=90)
    screen.tap("Continue")
    table.press_roll(lands_on=Face.P)
    table.turn_and_rest(degrees=90)
    table.wait(seconds=0.4)
    go_on = screen.pixel("Continue")
    for _ in range(2):
        screen.touch(go_on)
        table.wait(seconds=0.15)
    assert (screen.showing, len(table.match.rolls)) == ("table", 2)


def test_names_are_typed_in_kana_and_remembered(table, screen):
    screen.tap("language", "name 0", "し", "゛", "よ", "小", "カナ", "ハ", "゜", "決定")
    screen.restart()
    assert table.scene.preferences.seats[0].name == "じょパ"
    screen.tap("name 1", "以前の名前", "じょパ", "同じ人")
    assert [each.name for each in table.scene.preferences.seats[:2]] == ["", "じょパ"]


@pytest.mark.parametrize(
    ("typed", "cause"), [("x" * 40, "at most 40 characters"), ("\x07", "control characters")]
)
def test_a_bad_name_is_explained(table, screen, typed, cause):
    screen.tap("name 0")
    screen.type("髙橋")
    screen.type(typed)
    assert cause in screen.text
    screen.tap("Done")
    assert table.scene.preferences.seats[0].name == "髙橋"


def test_set_up_reaches_the_match(table, screen):
    screen.tap("+ Add a player", "remove 0", "remove 0")
    screen.tap("More", "Each player's deck", "Player 1", "Duel Party")
    screen.tap(
        "More", "House rules", "Empty seats", "park", "close", "Games", "Card game only", "Start"
    )
    match = table.match
    assert [player.shields for player in match.players] == [6, 7, 7]
    assert (match.empty_seat, table.scene.game.campaign) == ("park", None)


def test_leaving_a_game_unfinished_is_asked_about(table, screen):
    screen.tap("Start", "Start game 1", "End turn", "menu", "New game", "Start")
    assert table.match.turn_number == 2
    screen.tap("Start anyway")
    assert (table.match.turn_number, table.match.round) == (1, 1)


def test_when_time_is_up_shields_are_asked_for(table, screen):
    screen.tap("More", "Time limit", "20 minutes", "Start", "Start game 1")
    table.wait(seconds=20 * 60, frame=30)
    table.wait(seconds=0.4)
    screen.tap("Count shields", "shields 2 +", "shields 0 −", "Rank by shields")
    assert [player.place for player in table.match.players] == [4, 3, 1, 3]


def test_a_pinned_card_says_whose_zones_it_goes_to(table, screen):
    table.sit()
    screen.tap("seat 1", "Pin a card")
    screen.type("[b]{x}")
    screen.tap("Done", "Ren")
    table.press_roll(lands_on=Face.P)
    table.turn_and_rest(degrees=90)
    screen.tap("seat 0", "leave 4")
    assert "《[b]{x}》 goes to Ren's zones." in screen.text


def test_a_dead_wire_is_reported_and_confirm_takes_over(table, screen):
    table.sit()
    table.hardware.cut("B")
    table.press_roll(lands_on=Face.P)
    table.turn_and_rest(degrees=90)
    assert "two wires is dead" in screen.text
    assert table.piles == (0, 1, 2, 3)
    screen.tap("Confirm")
    assert table.piles == (1, 2, 3, 0)


def test_a_refused_press_says_why(table, screen):
    table.sit()
    table.press_roll(lands_on=Face.P)
    table.press("end_turn")
    assert "Turn the table first." in screen.text


def test_the_demos_drawn_parts_drive_the_pins(table, screen):
    screen.close()
    screen.open(demo=True)
    table.sit()
    table.die.next_face = Face.P
    screen.tap("roll button")
    table.wait(seconds=1)
    x, y = screen.pixel("turntable")
    quarter = (math.radians(degrees) for degrees in range(0, 91, 6))
    screen.touch(*((x + 80 * math.cos(a), y + 80 * math.sin(a)) for a in quarter))
    table.wait(seconds=0.6)
    assert (table.electronics.reading.count, table.piles) == (100, (1, 2, 3, 0))


def test_the_nearest_seat_is_drawn_at_the_bottom(table, screen):
    table.sit()
    bottom = screen.pixel("seat 0")
    screen.tap("menu", "Nearest seat", "Mika")
    assert screen.pixel("seat 2") == pytest.approx(bottom)
    assert screen.pixel("seat 3")[0] < bottom[0] < screen.pixel("seat 1")[0]


def test_sounds_follow_the_die_unless_muted(table, screen):
    from kaitenban_ui.display.kivy.speaker import SPEAKER
    from kaitenban_ui.screens.table.sounds import Sounds

    table.sit()
    sounds, heard = Sounds(SPEAKER, table.scene, table.host.now()), []
    while sounds.load_next():
        pass

    def frame():
        screen.frame()
        heard.extend(sounds.follow(table.scene, table.host.now()))

    table.each_frame = frame
    table.press_roll(lands_on=Face.P)
    table.turn_and_rest(degrees=90)
    screen.tap("menu", "Sound")
    table.press_roll(lands_on=Face.C)
    assert heard == ["tumble", "P", "chime"]


def test_the_board_cannot_discard_a_friendly(table, screen):
    screen.tap("Start")
    table.sit(friendly=True)
    assert "Friendly: not scored" in screen.text
    friendly = table.match
    screen.key("b", "enter")
    assert (screen.showing, table.match) == ("table", friendly)


def test_confirm_turns_the_demos_table(table, screen):
    screen.close()
    screen.open(demo=True)
    table.sit()
    for _ in range(3):
        table.press_roll(lands_on=Face.P)
        screen.tap("Confirm", "Continue")
    assert (table.piles, table.scene.hardware.fault, table.match.to_turn) == ((3, 0, 1, 2), None, 0)
