"""A table's screens, which give way to the guided game's for as long as that is played."""

from collections.abc import Callable
from typing import Protocol

from kaitenban_ui.language import Language
from kaitenban_ui.screens.table.screen_set import TableScreens
from kaitenban_ui.screens.toolkit import Box, Pen
from kaitenban_ui.screens.toolkit.display import Display
from kaitenban_ui.screens.toolkit.screen_set import TextField
from kaitenban_ui.state.hardware import Mounting

STEPS_A_SECOND = 20


class Guided(Protocol):
    """A guided game that is being played."""

    @property
    def screens(self) -> TableScreens: ...

    def step(self) -> bool: ...

    def close(self) -> None: ...


OpenGuided = Callable[[Display, Language], Guided]


class ScreensOrGuide:
    """The `ScreenSet` of a table that offers the guided game. The mounting stays the table's."""

    def __init__(self, own: TableScreens, open_guided: OpenGuided) -> None:
        self._own, self._open_guided = own, open_guided
        self._guided: Guided | None = None
        own.context.begin_guided_game = self._begin

    def _begin(self) -> None:
        self._guided = self._open_guided(self._own.context.display, self._own.language)

    @property
    def shown(self) -> TableScreens:
        return self._guided.screens if self._guided else self._own

    @property
    def language(self) -> Language:
        return self.shown.language

    @property
    def mounting(self) -> Mounting:
        return self._own.mounting

    @property
    def text_field(self) -> TextField | None:
        return self.shown.text_field

    def now(self) -> float:
        return self._own.now()

    def pulse(self) -> object:
        return int(self.now() * STEPS_A_SECOND) if self._guided else self._own.pulse()

    def catch_up(self) -> bool:
        if self._guided and not self._guided.step():
            self._guided.close()
            self._guided = None
        return self.shown.catch_up()

    def view(self) -> object:
        return self.shown, self.shown.view()

    def content(self) -> object:
        return self.shown.content()

    def draw(self, pen: Pen, box: Box) -> None:
        self.shown.draw(pen, box)
