"""The list of a table's screens, and the whole display: header, screen, dialog and warning."""

from collections.abc import Callable, Sequence
from functools import partial
from pkgutil import resolve_name

from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.parts import header
from kaitenban_ui.screens.table.screens.base import BaseScreen
from kaitenban_ui.screens.toolkit import GAP, TOUCH, Box, Pen, colours
from kaitenban_ui.screens.toolkit.facing import facing
from kaitenban_ui.views.table import notices
from kaitenban_ui.views.table.screens import Screen

# Each is imported when it is needed, for a quick start.
SCREENS = {
    Screen.TABLE: "table:TableScreen",
    Screen.ROTATION: "rotation:RotationScreen",
    Screen.BOARD: "board:BoardScreen",
    Screen.RESULT: "result:ResultScreen",
    Screen.FIGHT: "fight:FightScreen",
    Screen.LEAGUE: "league:LeagueScreen",
    Screen.CLUB: "club:ClubScreen",
    Screen.SETUP: "setup:SetupScreen",
    Screen.FIGHTING_GAME: "fighting_game:FightingGameScreen",
    Screen.HELP: "help:HelpScreen",
}


def make_screen(name: Screen, context: Context) -> BaseScreen:
    kind: type[BaseScreen] = resolve_name(f"{__package__}.screens.{SCREENS[name]}")
    return kind(context)


def draw(
    pen: Pen,
    context: Context,
    box: Box,
    present: BaseScreen,
    screens: Callable[[], Sequence[BaseScreen]],
    strip: header.Strip,
) -> None:
    if context.scene.hardware.calibrating:
        from kaitenban_ui.screens.table.screens import calibration

        calibration.draw(pen, context, box, context.scene.hardware.calibrating)
        return
    navigation, open_menu = context.navigation, partial(_open_menu, context, screens)
    side = 0 if navigation.shows_the_seats else navigation.side
    # A phone has no room for a header that stays where it is, so there the whole display turns.
    with facing(pen, box, side if box.is_small else 0) as display:
        top, body = header.split(context, display, strip)
        header.draw(pen, context, top, present.title(), strip, open_menu, present.points())
        with facing(pen, body, side) as room:
            if room.is_tall and strip == "title" and not box.is_small:  # the header is too narrow
                title, room = room.top(28, gap=2)
                pen.text(present.title(), title, 22, colours.GOLD, "left")
            present.draw(pen, room)
        pen.cover()
        # Below the header, so that no button that closes a dialog lies over one of the header's.
        below = display.top(top.h, gap=0)[1]
        covers_header = box.is_small and strip != "empty"
        if dialog := navigation.dialog:
            pen.targets.clear()
            pen.veil(box.inset(-2000), 0.82)
            with facing(pen, display if covers_header else below, navigation.dialog_side) as room:
                dialog(pen, room)
        if not (dialog and covers_header):
            header.draw_turn_button(pen, context, top.top(TOUCH)[0])
        if warning := notices.warning(context.scene, context.table.now()):
            _draw_warning(pen, context, header.free_room(context, top), below, warning)


def _draw_warning(pen: Pen, context: Context, top: Box, below: Box, text: str) -> None:
    """Draw a warning over the header, or under it if it is read from a short side."""
    side = context.navigation.dialog_side
    with facing(pen, below if (side - pen.angle) % 180 else top, side) as room:
        toast = room.inset(GAP).top(2 * TOUCH)[0] if room.h > 3 * TOUCH else room
        pen.panel(toast, colours.LACQUER, colours.ALERT)
        pen.text(text, toast.inset(12, 3), 20)


def _open_menu(context: Context, screens: Callable[[], Sequence[BaseScreen]]) -> None:
    from kaitenban_ui.screens.table.dialogs import menu

    menu.open_menu(
        context, {each.name: entry for each in screens() if (entry := each.menu_entry())}
    )
