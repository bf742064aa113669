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
    HelpScreen,
)


def draw(
    pen: Pen, context: Context, box: Box, present: BaseScreen, screens: Sequence[BaseScreen]
) -> None:
    top, body = box.inset(GAP, 4).top(TOUCH, gap=4)
    if context.scene.calibrating:
        calibration.draw(pen, context, box, context.scene.calibrating)
        return
    open_menu = partial(_open_menu, context, screens)
    header.draw(pen, context, top, present.title(), present.strip, open_menu)
    present.draw(pen, body)
    pen.cover()
    if dialog := context.navigation.dialog:
        pen.targets.clear()
        pen.veil(box.inset(-2000), 0.82)
        # Below the header, so that no button that closes a dialog lies over one of the header's.
        with facing(pen, box.top(TOUCH, gap=0)[1], context.navigation.dialog_side) as room:
            dialog(pen, room)
    if warning := notices.warning(context.scene, context.table.now()):
        toast = top._replace(w=top.w - 128)
        pen.panel(toast, colours.LACQUER, colours.ALERT)
        pen.text(warning, toast.inset(12, 3), 20)


def _open_menu(context: Context, screens: Sequence[BaseScreen]) -> None:
    menu.open_menu(context, [entry for each in screens if (entry := each.menu_entry())])
