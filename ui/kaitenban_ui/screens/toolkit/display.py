"""What screens need of a display besides a pen: sound, and pictures as files."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from kaitenban_ui.screens.toolkit.box import Box
from kaitenban_ui.screens.toolkit.pen import Pen
from kaitenban_ui.state.sound_outputs import SoundOutput

DrawPng = Callable[[Box, float, Callable[[Pen], None]], bytes]
"""Gives a PNG of a sheet, at a scale, of what a function draws on it."""


class Speaker(Protocol):
    """Plays tunes by name. `chosen` is the id of the sound card that the user prefers."""

    @property
    def output(self) -> SoundOutput | None:
        """The output in use, if it is ours to choose."""

    def outputs(self) -> list[SoundOutput]:
        """The outputs to choose from. Empty if the system does the choosing."""

    def prepare(self, tune: str, chosen: str | None) -> object: ...

    def play(self, tune: str, chosen: str | None) -> object: ...

    def test(self, chosen: str | None) -> object: ...


class Display(NamedTuple):
    """One display's sound and pictures."""

    speaker: Speaker
    draw_png: DrawPng
    has_keyboard: bool = False
    """Whether it brings up a keyboard of its own, so that the screens need draw none."""
    open_folder: Callable[[str], object] | None = None
    """Shows a saved file or folder in the desktop's file manager, where there is one."""
    rotation: Callable[[], int] = int
    """By how many degrees the picture is turned now."""
    kanji: Callable[[str], list[str]] | None = None
    """The ways to write a reading, where the system has a dictionary."""
    other_screen: Callable[[], tuple[int, int] | None] | None = None
    """Finds a second screen, where there is a desktop."""
