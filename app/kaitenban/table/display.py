"""Putting a host on the touchscreen. Kivy is imported here, and only when it is needed."""

import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from kaitenban.system import kanji
from kaitenban.system.desktop import has_desktop, open_folder
from kaitenban.system.outputs import write_files
from kaitenban.system.problem import Problem
from kaitenban.system.systemd import Heartbeat, is_appliance
from kaitenban.table.build import TableParts
from kaitenban.table.hotplug import ScreenWatch, wait_for_display
from kaitenban_ui.display.kivy.monitors import other_screen
from kaitenban_ui.display.kivy.window import NoDisplay, Options, open_window, window_rotation
from kaitenban_ui.language import Language
from kaitenban_ui.state.guide import Guide
from kaitenban_ui.state.scene import DemoParts
from kaitenban_ui.views.sugoroku.stakes import RoundStakes
from kaitenban_ui.views.table.screens import Screen

if TYPE_CHECKING:
    from kaitenban.table.guided_screens import OpenGuided
    from kaitenban_ui.display.kivy.app import TouchApp
    from kaitenban_ui.screens.table.screen_set import TableScreens
    from kaitenban_ui.screens.toolkit import Box, Pen
    from kaitenban_ui.screens.toolkit.screen_set import ScreenSet


def show(
    table: TableParts,
    options: Options,
    demo: DemoParts | None = None,
    each_step: Callable[[], None] | None = None,
    guide: Guide | None = None,
    open_guided: "OpenGuided | None" = None,
) -> None:
    """Run a table and its screen until someone quits, or its host fails."""
    host, stop = table.host, threading.Event()

    def progress() -> int:
        if stop.is_set():
            raise Problem("The table stopped while it waited for a display.")
        return host.steps

    # The host runs first, since phones and the event need it while there is no screen.
    with host.running(stop, each_step), table.network.running() if table.network else nullcontext():
        open_display(options, progress=progress)
        table_app(table, options, stop, demo, guide, open_guided).run()


def table_screens(
    table: TableParts,
    language: Language | None,
    stop: threading.Event,
    demo: DemoParts | None = None,
    threaded: bool = True,
    guide: Guide | None = None,
) -> "TableScreens":
    """Build the table's screens. Unless `threaded`, stakes are worked out between frames."""
    from kaitenban_ui.display.kivy.speaker import SPEAKER
    from kaitenban_ui.screens.table.context import Context
    from kaitenban_ui.screens.table.screen_set import TableScreens
    from kaitenban_ui.screens.toolkit.display import Display

    def run(work: Callable[[], None]) -> None:
        if threaded:
            table.jobs.run("stakes", lambda _stopping: work())
        else:
            work()

    display = Display(
        SPEAKER,
        _draw_png,
        open_folder=open_folder if has_desktop() else None,
        rotation=window_rotation,
        other_screen=other_screen if has_desktop() else None,
        kanji=kanji.spellings if kanji.is_installed() else None,
    )
    context = Context(
        table.host,
        display,
        table.network,
        demo,
        language,
        RoundStakes(run),
        stop.set,
        None,
        table.appliance,
    )
    if guide:
        from kaitenban_ui.screens.table.coach import CoachedScreens

        return CoachedScreens(context, guide)
    return TableScreens(context)


def _draw_png(sheet: "Box", scale: float, draw: "Callable[[Pen], None]") -> bytes:
    from kaitenban_ui.screens.pictures.png import draw_png  # Pillow is slow to import

    return draw_png(sheet, scale, draw)


def table_app(
    table: TableParts,
    options: Options,
    stop: threading.Event,
    demo: DemoParts | None = None,
    guide: Guide | None = None,
    open_guided: "OpenGuided | None" = None,
) -> "TouchApp":
    from kaitenban.table.guided_screens import ScreensOrGuide

    host, screens = table.host, table_screens(table, options.language, stop, demo, guide=guide)

    def finish_starting() -> None:
        host.finish_starting()
        screens.all_screens()
        if table.appliance:
            table.appliance.on_shown()

    return watched_app(
        ScreensOrGuide(screens, open_guided) if open_guided else screens,
        options,
        goes_on=lambda: not stop.is_set() and host.scene.power not in ("off", "restart"),
        progress=lambda: host.steps,
        once_shown=finish_starting,
        chore=screens.context.sounds.load_next,
    )


def watched_app(
    screen_set: "ScreenSet",
    options: Options,
    goes_on: Callable[[], bool],
    progress: Callable[[], int] = time.monotonic_ns,
    once_shown: Callable[[], None] | None = None,
    chore: Callable[[], bool] | None = None,
) -> "TouchApp":
    """The Kivy app for these screens, which runs while `goes_on` and until SIGTERM.

    It feeds systemd's watchdog for as long as `progress` moves.
    """
    from kaitenban_ui.display.kivy.app import TouchApp

    heartbeat, screen = Heartbeat(), ScreenWatch()

    def alive() -> bool:
        heartbeat.beat(progress())
        change = screen.look()
        if change == "back":
            app.widget.canvas.ask_update()
        # SDL keeps to the connector that it began on, so the appliance starts again.
        return goes_on() and not (change == "moved" and is_appliance())

    app = TouchApp(screen_set, alive, options.fullscreen, once_shown, chore)
    signal.signal(signal.SIGTERM, lambda *_: app.stop())
    return app


def photograph(
    table: TableParts, options: Options, demo: DemoParts, screen: Screen, path: Path
) -> None:
    open_display(options, hidden=True)
    screens = table_screens(table, options.language, threading.Event(), demo, threaded=False)
    screens.context.navigation.go(screen)
    save_picture(screens, options, path)


def save_picture(screen_set: "ScreenSet", options: Options, path: Path) -> None:
    from kaitenban_ui.display.kivy.widget import StageWidget, png

    widget = StageWidget(screen_set, options.size)
    for _frame in range(2):  # the stakes come a frame after they are asked for
        widget.stage.tick()
    write_files(path.parent, {path.name: png(widget)})


def open_display(
    options: Options, hidden: bool = False, progress: Callable[[], int] = time.monotonic_ns
) -> None:
    """Open the window, first waiting for a screen if there is none yet."""
    if not hidden:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that all that is open is closed
        wait_for_display(progress)
    try:
        open_window(options, hidden)
    except NoDisplay as error:
        raise Problem(str(error)) from None
