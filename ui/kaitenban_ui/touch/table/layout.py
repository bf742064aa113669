"""The whole display: the header, a screen, and whatever lies over them."""

from kaitenban_ui.touch.table.context import Desk
from kaitenban_ui.touch.table.parts import header
from kaitenban_ui.touch.table.screens import (
    board,
    calibration,
    fight,
    help,
    league,
    result,
    rotation,
    setup,
    table,
)
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import GAP, TOUCH, Box
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import notices, screens
from kaitenban_ui.views.screens import Screen

SCREENS = {
    Screen.SETUP: setup.draw,
    Screen.TABLE: table.draw,
    Screen.ROTATION: rotation.draw,
    Screen.BOARD: board.draw,
    Screen.RESULT: result.draw,
    Screen.FIGHT: fight.draw,
    Screen.LEAGUE: league.draw,
    Screen.HELP: help.draw,
}


def moment(desk: Desk, now: float) -> object:
    """All that changes with time alone and calls for a full redraw."""
    scene = desk.scene
    return (
        screens.tumbling(scene, now),
        screens.refusal_shows(scene, now),
        desk.notice,
        result.step_number(desk, now) if desk.screen == Screen.RESULT else None,
    )


def draw(pen: Pen, desk: Desk, box: Box) -> None:
    top, body = box.inset(GAP, 4).top(TOUCH, gap=4)
    if desk.scene.calibrating:
        calibration.draw(pen, desk, box, desk.scene.calibrating)
        return
    header.draw(pen, desk, top)
    SCREENS[desk.screen](pen, desk, body)
    pen.cover()
    if desk.dialogs:
        pen.targets.clear()
        pen.veil(box.inset(-2000), 0.82)
        desk.dialogs[-1](pen, box)
    if warning := notices.warning(desk.scene, desk.table.now()):
        toast = top._replace(w=top.w - 128)
        pen.panel(toast, colours.LACQUER, colours.ALERT)
        pen.text(warning, toast.inset(12, 3), 20)
