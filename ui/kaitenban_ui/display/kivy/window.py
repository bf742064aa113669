"""Opening Kivy's window. Kivy reads its settings as it is imported, so this must come first."""

import gc
import logging
import os
import sys
from typing import Any, NamedTuple

from kaitenban_ui.display.kivy import kms
from kaitenban_ui.language import ASSETS, Language, _
from kaitenban_ui.state.hardware import SMALLEST

NEEDS_NO_DISPLAY = "`kaitenban play` and `kaitenban demo --screenshot FILE.png` need no display."
_ENVIRONMENT = {
    "KIVY_NO_ARGS": "1",
    "KIVY_NO_CONFIG": "1",
    "KIVY_NO_FILELOG": "1",
    "KIVY_LOG_MODE": "PYTHON",
    "KIVY_WINDOW": "sdl2",
    "KIVY_TEXT": "sdl2",
    "KIVY_IMAGE": "sdl2",
    "KIVY_AUDIO": "sdl2",
    "SDL_TOUCH_MOUSE_EVENTS": "0",  # fingers are heard as fingers: see fingers.py
    "SDL_IME_SHOW_UI": "1",  # or Windows shows no kanji to choose from
}


class Options(NamedTuple):
    """The command line's choices for the window."""

    size: tuple[int, int] = SMALLEST
    fullscreen: bool = False
    language: Language | None = None


class NoDisplay(Exception):
    """The window cannot be opened. The message says why."""


def configure_kivy() -> None:
    for name, value in _ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    # Kivy logs a traceback for each optional part that it cannot find, such as a clipboard.
    logging.getLogger("kivy").addHandler(logging.NullHandler())


def obstacle() -> kms.DisplayFault | None:
    """Why the window cannot be opened now, as far as can be told without trying."""
    tried = "kivy.core.window" in sys.modules  # then it is we who have the screen
    return kms.display_fault() if kms.is_wanted() and not tried else None


def open_window(options: Options, hidden: bool = False) -> None:
    configure_kivy()
    if sys.platform == "linux" and not os.environ.get("SDL_VIDEODRIVER"):
        _choose_linux_driver(hidden)
    if fault := obstacle():
        raise NoDisplay(f"{fault} {NEEDS_NO_DISPLAY}")

    from kivy.config import Config

    settings: dict[str, dict[str, object]] = {
        "graphics": {
            "width": options.size[0],
            "height": options.size[1],
            "fullscreen": "auto" if options.fullscreen and not hidden else "0",
            "window_state": "hidden" if hidden else "visible",
            "multisamples": 0,  # halves the frame time; shapes smooth their own edges
            # With no desktop to pace it, SDL flips pages at once, which tears the picture.
            "vsync": 1 if kms.is_wanted() else "",
        },
        "kivy": {"exit_on_escape": 0, "keyboard_mode": "system", "window_icon": ""},
    }
    for section, values in settings.items():
        for key, setting in values.items():
            Config.set(section, key, setting)
    # With more than one input provider, a Pi reports each tap twice.
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", "mouse", "mouse,disable_multitouch")

    _skip_asyncio()
    _skip_kivy_styles()
    if "kivy.core.window" not in sys.modules:
        gc.freeze()  # Kivy collects garbage as it opens a window, and would walk all our modules
    from kivy.core.window import Window

    if Window is None:
        raise NoDisplay(f"Cannot open a window. {_why_no_window()}")


def window_rotation() -> int:
    from kivy.core.window import Window

    return int(Window.rotation)


def _why_no_window() -> str:
    if sys.platform != "linux":
        return _("It needs a graphics driver with OpenGL 2.")
    if fault := kms.missing_libraries(kms.GL_LIBRARIES):
        return str(fault)
    if os.environ.get("SDL_VIDEODRIVER") == "wayland":
        return (
            "This desktop is Wayland with no XWayland, which the window needs. On Debian, run "
            "`sudo apt install xwayland`, then log out and in again."
        )
    drivers = "OpenGL has a driver (on Debian, libgl1-mesa-dri)."
    if os.environ.get("SDL_VIDEODRIVER") == "x11":
        return f"Check that DISPLAY={os.environ.get('DISPLAY')} is your desktop, and that {drivers}"
    return f"Check that {drivers}"


def _skip_asyncio() -> None:
    """Make Kivy's clock without asyncio, which is slow to import and only `async_run` uses."""
    import kivy.context

    def register(name: str, clock: Any, **settings: object) -> Any:
        clock.init_async_lib = lambda _clock, _library: None
        return usual(name, clock, **settings)

    usual, kivy.context.register_context = kivy.context.register_context, register
    try:
        import kivy.clock
    finally:
        kivy.context.register_context = usual


def _skip_kivy_styles() -> None:
    """Import `kivy.lang` with an empty `style.kv`, since we use none of its widgets."""
    import kivy.resources

    usual, kivy.kivy_data_dir = kivy.kivy_data_dir, str(ASSETS / "no-widgets")
    try:
        import kivy.lang
    finally:
        kivy.kivy_data_dir = usual


def _choose_linux_driver(hidden: bool) -> None:
    """Name SDL's video driver. Left to itself, SDL falls back on one that nobody can see."""
    if hidden:
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
    elif os.environ.get("DISPLAY"):
        os.environ["SDL_VIDEODRIVER"] = "x11"
    elif os.environ.get("WAYLAND_DISPLAY"):
        os.environ["SDL_VIDEODRIVER"] = "wayland"  # which the SDL in Kivy's wheels lacks
    else:
        os.environ["SDL_VIDEODRIVER"] = kms.SDL_DRIVER
