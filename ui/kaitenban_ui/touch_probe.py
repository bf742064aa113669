"""`doctor`'s trial of the touch panel: `python -m kaitenban_ui.touch_probe MOUNTING SECONDS`.

It shows a mark in the game's own window, and prints what became of a tap as JSON.
"""

import ctypes
import sys

import msgspec
from msgspec import Struct

from kaitenban_ui.state.hardware import Mounting, Quarter
from kaitenban_ui.window import Options, open_window


class TouchTrial(Struct, frozen=True):
    """What the window made of the panel."""

    panels: int
    """How many SDL has opened."""
    tapped: bool = False
    quarter: Quarter | None = None
    """The further touch rotation that would have put the tap on the mark, if any would."""


def _try_touch(mounting: Mounting, seconds: float) -> TouchTrial:
    open_window(Options(fullscreen=True))
    from kivy.clock import Clock
    from kivy.core.window import _window_sdl2

    from kaitenban_ui.touch.toolkit.app import TouchApp
    from kaitenban_ui.touch.touch_check import TouchCheck

    check = TouchCheck(mounting)
    app = TouchApp(check, lambda: not check.tapped, fullscreen=True)
    Clock.schedule_once(lambda _seconds: app.stop(), seconds)
    app.run()
    panels = ctypes.CDLL(_window_sdl2.__file__).SDL_GetNumTouchDevices()
    return TouchTrial(panels, check.tapped, check.quarter)


if __name__ == "__main__":
    trial = _try_touch(msgspec.json.decode(sys.argv[1], type=Mounting), float(sys.argv[2]))
    print(msgspec.json.encode(trial).decode())
