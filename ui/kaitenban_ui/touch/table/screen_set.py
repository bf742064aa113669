"""A table's screens and sounds as a stage's programme."""

from msgspec.structs import replace

from kaitenban_ui.language import Language
from kaitenban_ui.state.hardware import Mounting
from kaitenban_ui.touch.table import layout
from kaitenban_ui.touch.table.context import Desk
from kaitenban_ui.touch.table.dialogs.keyboard import Keyboard
from kaitenban_ui.touch.table.sounds import Sounds
from kaitenban_ui.touch.toolkit.box import Box
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.touch.toolkit.screen_set import TextField
from kaitenban_ui.views.screens import Screen


class TableScreens:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.sounds = Sounds(desk.scene, desk.table.now())

    @property
    def language(self) -> Language:
        return self.desk.language

    @property
    def mounting(self) -> Mounting:
        return replace(self.desk.mounting, touch_rotation=self.desk.touch_rotation)

    @property
    def text_field(self) -> TextField | None:
        top = self.desk.dialogs[-1] if self.desk.dialogs else None
        return top if isinstance(top, Keyboard) else None

    def now(self) -> float:
        return self.desk.table.now()

    def pulse(self) -> object:
        return self.desk.table.scene, self.desk.table.angle(), self.desk.stakes.answers

    def catch_up(self) -> bool:
        desk = self.desk
        throw, has_die = desk.scene.throw, desk.screen in (Screen.TABLE, Screen.ROTATION)
        desk.catch_up()
        self.sounds.follow(desk.scene, self.now())
        # The die goes up at once; the rest can follow a frame later.
        return not has_die or desk.scene.throw in (None, throw)

    def view(self) -> object:
        desk, calibrating = self.desk, self.desk.scene.calibrating
        skipped = desk.replay_began is None  # Next game appears where Skip was
        return desk.screen, desk.dialogs[-1:], calibrating and calibrating.step, skipped

    def content(self) -> object:
        return self.desk.scene, self.desk.stakes.answers, layout.moment(self.desk, self.now())

    def draw(self, pen: Pen, box: Box) -> None:
        layout.draw(pen, self.desk, box)
