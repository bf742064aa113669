"""A table's screens and sounds, as the one `ScreenSet` that a stage shows."""

from msgspec.structs import replace

from kaitenban_ui.language import Language
from kaitenban_ui.screens.table import layout
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs import empty_seats
from kaitenban_ui.screens.table.dialogs.hardware import TouchRotationTrial
from kaitenban_ui.screens.table.dialogs.keyboard import Keyboard
from kaitenban_ui.screens.table.parts.header import Strip
from kaitenban_ui.screens.table.screens.base import BaseScreen
from kaitenban_ui.screens.toolkit import Box, Pen
from kaitenban_ui.screens.toolkit.screen_set import TextField
from kaitenban_ui.state.hardware import Mounting
from kaitenban_ui.views.table.screens import Screen, refusal_shows, tumbling


class TableScreens:
    """Makes one of each screen, keeps them up with the table, and draws the one in view."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._screens: dict[Screen, BaseScreen] = {}
        self._appliance = None
        if context.appliance:
            from kaitenban_ui.screens.table.dialogs.appliance.follower import Follower

            self._appliance = Follower(context)
        self._entered: tuple[Screen, str] | None = None
        self._empty_seats = empty_seats.Question(context)

    @property
    def language(self) -> Language:
        return self.context.language

    @property
    def mounting(self) -> Mounting:
        settings, dialog = self.context.scene.hardware.settings, self.context.navigation.dialog
        mounting = settings.mounting if settings else Mounting()
        if isinstance(dialog, TouchRotationTrial):
            return replace(mounting, touch_rotation=dialog.quarter)
        return mounting

    @property
    def text_field(self) -> TextField | None:
        dialog = self.context.navigation.dialog
        return dialog if isinstance(dialog, Keyboard) else None

    @property
    def present(self) -> BaseScreen:
        return self._screen(self.context.navigation.screen)

    def all_screens(self) -> list[BaseScreen]:
        return [self._screen(name) for name in layout.SCREENS]

    def _screen(self, name: Screen) -> BaseScreen:
        if name not in self._screens:
            self._screens[name] = layout.make_screen(name, self.context)
        return self._screens[name]

    @property
    def strip(self) -> Strip:
        return self.present.strip

    def now(self) -> float:
        return self.context.table.now()

    def pulse(self) -> object:
        table, machine = self.context.table, self._appliance and self._appliance.pulse()
        return table.scene, table.angle(), self.context.stakes.answers, machine

    def catch_up(self) -> bool:
        context, navigation = self.context, self.context.navigation
        throw, has_die = context.scene.animations.throw, navigation.shows_the_seats
        was_asking = navigation.dialog is self._empty_seats
        context.catch_up()
        if self._appliance:
            self._appliance.catch_up()
        dialog = navigation.dialog
        if isinstance(dialog, TouchRotationTrial) and self.now() >= dialog.until:
            navigation.close()
        if self._entered != (navigation.screen, navigation.purpose):
            self._entered = (navigation.screen, navigation.purpose)
            self.present.enter(navigation.purpose)
        self._empty_seats.catch_up(was_asking)
        for screen in self._screens.values():
            screen.catch_up()
        context.sounds.follow(context.scene, self.now())
        # The die goes up at once; the rest can follow a frame later.
        return not has_die or context.scene.animations.throw in (None, throw)

    def view(self) -> object:
        navigation, calibrating = self.context.navigation, self.context.scene.hardware.calibrating
        step = (
            calibrating and calibrating.step,
            self._appliance and self._appliance.first_start_step,
        )
        # The seats stay where they are during a rotation, so a tap on one still counts.
        screen = Screen.TABLE if navigation.screen == Screen.ROTATION else navigation.screen
        return screen, navigation.dialog, step, self.present.view()

    def content(self) -> object:
        context, scene, now = self.context, self.context.scene, self.now()
        timed = tumbling(scene, now), refusal_shows(scene, now), self.present.moment()
        return scene, context.stakes.answers, context.navigation.notice, timed

    def draw(self, pen: Pen, box: Box) -> None:
        layout.draw(pen, self.context, box, self.present, self.all_screens, self.strip)
