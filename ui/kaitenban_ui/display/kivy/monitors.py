"""A desktop's other screen. Kivy does not list them, so SDL is asked."""

import ctypes
import sys

from kaitenban_ui.state.network import Corner


def other_screen() -> Corner | None:
    """The top left corner of a screen that our window is not on."""
    from kivy.core.window import Window, _window_sdl2

    # Elsewhere the extension leads to the library that it is linked to.
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else _window_sdl2.__file__)
    for number in range(sdl.SDL_GetNumVideoDisplays()):
        sdl.SDL_GetDisplayBounds(number, bounds := (ctypes.c_int * 4)())
        left, top, width, height = bounds
        if not (0 <= Window.left + 100 - left < width and 0 <= Window.top + 100 - top < height):
            return left, top
    return None
