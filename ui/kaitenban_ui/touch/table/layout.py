"""The list of a table's screens, and the whole display: header, screen, dialog and warning."""

from collections.abc import Sequence
from functools import partial

from kaitenban_ui.touch.table.context import Context
from kaitenban_ui.touch.table.dialogs import menu
from kaitenban_ui.touch.table.parts import header
from kaitenban_ui.touch.table.screens import calibration
from kaitenban_ui.touch.table.screens.base import BaseScreen
from kaitenban_ui.touch.table.screens.board import BoardScreen
from kaitenban_ui.touch.table.screens.club import ClubScreen
from kaitenban_ui.touch.table.screens.fight import FightScreen
from kaitenban_ui.touch.table.screens.fighting_game import FightingGameScreen
from kaitenban_ui.touch.table.screens.help import HelpScreen
from kaitenban_ui.touch.table.screens.league import LeagueScreen
from kaitenban_ui.touch.table.screens.result import ResultScreen
from kaitenban_ui.touch.table.screens.rotation import RotationScreen
from kaitenban_ui.touch.table.screens.setup import SetupScreen
from kaitenban_ui.touch.table.screens.table import TableScreen
from kaitenban_ui.touch.toolkit import colours
from kaitenban_ui.touch.toolkit.box import GAP, TOUCH, Box
from kaitenban_ui.touch.toolkit.facing import facing
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import notices

# In the order of their menu entries.
SCREENS: tuple[type[BaseScreen], ...] = (
    TableScreen,
    RotationScreen,
    BoardScreen,
    ResultScreen,
    FightScreen,
    LeagueScreen,
    ClubScreen,
    SetupScreen,
    FightingGameScreen,
    HelpScreen,
)


def draw(
    pen: Pen,
    context: Context,
    box: Box,
    present: BaseScreen,
    screens: Sequence[BaseScreen],
    strip: header.Strip,
) -> None:
    top, body = box.inset(GAP, 4).top(TOUCH, gap=4)
    if context.scene.calibrating:
        calibration.draw(pen, context, box, context.scene.calibrating)
        return
    navigation, open_menu = context.navigation, partial(_open_menu, context, screens)
    header.draw(pen, context, top, present.title(), strip, open_menu, present.points())
    with facing(pen, body, 0 if navigation.shows_the_seats else navigation.side) as room:
        if room.is_tall and strip == "title":  # the header is too narrow for it from this side
            title, room = room.top(28, gap=2)
            pen.text(present.title(), title, 22, colours.GOLD, "left")
        present.draw(pen, room)
    pen.cover()
    # Below the header, so that no button that closes a dialog lies over one of the header's.
    below = box.top(TOUCH, gap=0)[1]
    if dialog := navigation.dialog:
        pen.targets.clear()
        pen.veil(box.inset(-2000), 0.82)
        with facing(pen, below, navigation.dialog_side) as room:
            dialog(pen, room)
    header.draw_turn_button(pen, context, top)
    if warning := notices.warning(context.scene, context.table.now()):
        _draw_warning(pen, context, header.free_room(context, top), below, warning)


def _draw_warning(pen: Pen, context: Context, top: Box, below: Box, text: str) -> None:
    """It lies over the header, unless it is read from a short side."""
    side = context.navigation.dialog_side
    with facing(pen, below if side % 180 else top, side) as room:
        toast = room.inset(GAP).top(2 * TOUCH)[0] if room.is_tall else room
        pen.panel(toast, colours.LACQUER, colours.ALERT)
        pen.text(text, toast.inset(12, 3), 20)


def _open_menu(context: Context, screens: Sequence[BaseScreen]) -> None:
    menu.open_menu(context, [entry for each in screens if (entry := each.menu_entry())])
