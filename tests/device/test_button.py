import pytest

from kaitenban_device.button import Button
from kaitenban_device.calibration import Calibration
from kaitenban_device.gestures import Gestures, Grip
from kaitenban_device.lines import Lines
from kaitenban_device.source import Press
from kaitenban_device.wiring import Wiring


def presses(*milliseconds, level=1):
    """The level flips at each of these times."""
    button, found = Button(level), []
    for at in milliseconds:
        level = 1 - level
        button.edge(1 + at / 1000, level)
        found += button.presses(1 + at / 1000)
    return len(found + button.presses(100))


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        pytest.param((0, 60), 1, id="clean"),
        pytest.param((0, 1, 2, 3, 4, 90, 91, 92, 93, 94), 1, id="bounce on press and release"),
        pytest.param((0, 5000), 1, id="held"),
        pytest.param((0,), 1, id="never let go"),
        pytest.param((0, 300, 320, 600), 1, id="a finger that slackens"),
        pytest.param((0, 0.2), 0, id="interference"),
        pytest.param((0, 120, 200, 215), 1, id="a switch that closes again"),
        pytest.param((0, 60, 130, 190), 2, id="two quick presses"),
    ],
)
def test_one_press_counts_once(edges, expected):
    assert presses(*edges) == expected


def test_a_button_held_at_power_on_is_no_press():
    assert presses(500, level=0) == 0
    assert presses(500, 900, 1000, level=0) == 1


def readings(**flips):
    """One every 10 ms for 6 s, while each line's level flips at these milliseconds."""
    lines = Lines({})
    for now in range(0, 6000, 10):
        for line, times in flips.items():
            if now in times:
                lines.edge[line](now / 1000, times.index(now) % 2)
        yield lines.read(now / 1000)


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        pytest.param((0, 100, 200, 300), [0], id="a double press"),
        pytest.param((0, 3000, 3390, 3500), [0], id="just too soon after a long press"),
        pytest.param((0, 100, 510, 600), [0, 0.51], id="just late enough"),
        pytest.param((0, 500, 800, 880, 1000, 1100), [0, 1], id="a repeat puts off no later press"),
        pytest.param((0, 100, 200, 2000, 2080, 2090), [0], id="a long repeat that rebounds"),
    ],
)
def test_end_turn_ignores_a_repeat(edges, expected):
    assert [press.at for reading in readings(E=edges) for press in reading.presses] == expected


def test_a_repeat_of_end_turn_can_still_begin_holding_both():
    gestures = Gestures()
    both = readings(E=(100, 200, 400), R=(500,))
    found = [each for reading in both for each in gestures.follow(reading, deaf=False)]
    assert found == [Press("end_turn", 0.1), Grip.BOTH, Grip.LONG_HOLD]


def test_a_press_that_begins_while_deaf_never_counts():
    gestures = Gestures()
    two = readings(R=(100, 300, 2000, 2100))
    found = [each for reading in two for each in gestures.follow(reading, deaf=reading.at < 0.2)]
    assert found == [Grip.LIFTED, Press("roll", 2)]


@pytest.mark.parametrize("line", "RE")
def test_a_rebound_is_no_step_of_a_calibration(line):
    calibration = Calibration(Wiring(), seats=4)
    calibration.skip()
    for reading in readings(**{line: (100, 220, 300, 320)}):
        calibration.follow(reading)
    assert (calibration.step, calibration.trouble) == ("end_turn", None)
