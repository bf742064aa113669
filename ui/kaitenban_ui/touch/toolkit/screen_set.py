"""What a stage needs of whatever it shows: a table's screens, or the kiosk."""

from typing import Protocol

from kaitenban_ui.language import Language
from kaitenban_ui.state.hardware import Mounting
from kaitenban_ui.touch.toolkit.box import Box
from kaitenban_ui.touch.toolkit.pen import Pen


class TextField(Protocol):
    """What takes text from a real keyboard."""

    composing: str
    """What an input method (IME) is still converting. Meanwhile the keys are the IME's."""

    def type(self, typed: str) -> None: ...


class ScreenSet(Protocol):
    @property
    def language(self) -> Language: ...

    @property
    def mounting(self) -> Mounting: ...

    @property
    def text_field(self) -> TextField | None:
        """What takes typed text, while there is something that does."""

    def now(self) -> float: ...

    def pulse(self) -> object:
        """A cheap sign of news that cannot wait."""

    def catch_up(self) -> bool:
        """Take in what is new. False asks for one frame in which only the live parts change."""

    def view(self) -> object:
        """It changes when different things come under a finger."""

    def content(self) -> object:
        """It changes when all must be drawn again."""

    def draw(self, pen: Pen, box: Box) -> None: ...
