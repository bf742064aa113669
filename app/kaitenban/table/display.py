"""Putting a host on the touchscreen. Kivy is imported here, and only when it is needed."""

import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from kaitenban.system.problem import Problem
from kaitenban.system.systemd import Heartbeat, is_appliance
from kaitenban.table.host import Host
from kaitenban.table.hotplug import ScreenWatch, wait_for_display
from kaitenban.table.pace import running
from kaitenban_ui.state.network import Network
from kaitenban_ui.state.scene import DemoParts
from kaitenban_ui.views.screens import Screen
from kaitenban_ui.window import NoDisplay, Options, open_window

if TYPE_CHECKING:
    from kaitenban_ui.touch.toolkit.app import TouchApp
    from kaitenban_ui.touch.toolkit.screen_set import ScreenSet


def show(
    host: Host,
    options: Options,
    parts: DemoParts | None = None,
    each_step: Callable[[], None] | None = None,
    network: Network | None = None,
) -> None:
    def progress() -> int:
        if host.crash:
            raise host.crash
        return host.steps

    # The host runs first, since phones and the event need it while there is no screen.
    with running(host, each_step):
        open_display(options, progress=progress)
        table_app(host, options, parts, network).run()


def table_app(
    host: Host, options: Options, parts: DemoParts | None = None, network: Network | None = None
) -> "TouchApp":
    from kaitenban_ui.touch.table.context import Desk
    from kaitenban_ui.touch.table.screen_set import TableScreens

    def goes_on() -> bool:
        return host.crash is None and host.scene.power != "off"

    tabletop = TableScreens(Desk(host, parts, options.language, network))
    app = watched_app(tabletop, options, goes_on, lambda: host.steps)
    tabletop.desk.quit, tabletop.desk.stakes.in_background = app.stop, True
    app.once_shown = host.shown
    app.chores.append(tabletop.sounds.load_next)
    return app


def watched_app(
    screen_set: "ScreenSet",
    options: Options,
    goes_on: Callable[[], bool] = lambda: True,
    progress: Callable[[], int] = time.monotonic_ns,
) -> "TouchApp":
    """It stops when asked to, and tells systemd that it lives for as long as `progress` moves."""
    from kivy.core.window import Window

    from kaitenban_ui.touch.toolkit.app import TouchApp

    heartbeat, screen = Heartbeat(), ScreenWatch()

    def alive() -> bool:
        heartbeat.beat(progress())
        change = screen.look()
        if change == "back":
            Window.canvas.ask_update()
        # SDL keeps to the connector that it began on, so the appliance starts again.
        return goes_on() and not (change == "moved" and is_appliance())

    app = TouchApp(screen_set, alive, options.fullscreen)
    signal.signal(signal.SIGTERM, lambda *_: app.stop())
    return app


def photograph(host: Host, options: Options, parts: DemoParts, screen: Screen, path: Path) -> None:
    open_display(options, hidden=True)
    from kaitenban_ui.touch.table.context import Desk
    from kaitenban_ui.touch.table.screen_set import TableScreens

    desk = Desk(host, parts, options.language)
    desk.go(screen)
    save_picture(TableScreens(desk), options, path)


def save_picture(screen_set: "ScreenSet", options: Options, path: Path) -> None:
    from kaitenban_ui.touch.pictures.poster import png
    from kaitenban_ui.touch.toolkit.stage import Stage

    stage = Stage(screen_set, size=options.size)
    stage.tick()
    try:
        path.write_bytes(png(stage))
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}.") from None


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
