"""The touchscreen and a phone offer a seat the same, and the table takes all that they offer."""

import pytest

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_ui.views.seat import seat_actions
from tests.plane_games import STORM, stacked
from tests.rig import Rig

ON_THE_SCREEN = {
    "roll": "roll",
    "End turn": "end_turn",
    "Planeswalk": "planeswalk",
    "Confirm": "confirm",
    "confirm and end": "confirm_and_end",
}
IN_THE_DIALOG = {
    "shields +": "add_shield",
    "shields −": "break_shield",
    "Pin a card": "pin_0",
    "Commander's name": "name_commander",
    "Extra turn after this": "have_turn",
    "Concede…": "concede",
    "cast 0": "cast",
    "put back 0": "put_back",
    "leave 0": "leave_0",
}
STORM_NEXT = stacked(stacked().deck[0], STORM, rotate=True)
MOMENTS = {
    "a new game": ({}, []),
    "a commander in play": ({}, [do.Cast(0)]),
    "a commander that rests": ({}, [do.Cast(0), do.Leave(0)]),
    "no shields": ({}, [do.SetShields(0, 0)]),
    "all the shields that count": ({}, [do.SetShields(0, 99)]),
    "a rotation to confirm": ({}, [do.Roll(Face.P)]),
    "a phenomenon": ({"planes": STORM_NEXT}, [do.Planeswalk()]),
    "a phenomenon and a rotation": ({"planes": STORM_NEXT}, [do.Roll(Face.P)]),
}


@pytest.fixture
def table(tmp_path):
    rig = Rig(tmp_path / "data", wiring=None)
    yield rig
    rig.close()


def reach(table, moment):
    options, commands = MOMENTS[moment]
    table.sit(formats=("dmedh",) * 4, **options)
    table.send(*commands)
    table.wait(seconds=3, frame=1)
    return seat_actions.for_phone(table.scene, 0, table.now)


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_screen_and_a_phone_offer_the_same(table, screen, moment):
    def live(buttons):
        return {action for name, action in buttons.items() if screen.stage.find(name)}

    on_phone = reach(table, moment).keys() & {*ON_THE_SCREEN.values(), *IN_THE_DIALOG.values()}
    on_screen = live(ON_THE_SCREEN)
    screen.tap("seat 0")
    assert on_screen | live(IN_THE_DIALOG) == on_phone


@pytest.mark.parametrize("moment", MOMENTS)
def test_nothing_that_is_offered_is_refused(table, moment):
    for name, action in reach(table, moment).items():
        if name not in ("confirm", "confirm_and_end"):  # Undo does not turn the table back
            table.send(*action.commands)
            assert table.scene.refused is None, name
            table.send(do.Undo())
