"""`kaitenban table`: real hardware if there is any, and games that are kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kaitenban.storage.database import Damaged
from kaitenban.system import systemd
from kaitenban.system.problem import Problem
from kaitenban.table.build import TableParts, open_table
from kaitenban.table.display import show
from kaitenban.table.hardware import Hardware
from kaitenban.userfiles.config import default_config_file, load_config
from kaitenban.web.settings import WebSettings
from kaitenban_device.source import Missing, Source
from kaitenban_device.wiring import Wiring
from kaitenban_engine.game import Rulebook
from kaitenban_ui.display.kivy.window import Options
from kaitenban_ui.language import Language, _

if TYPE_CHECKING:
    from kaitenban.appliance.service import Service
    from kaitenban.table.guided_screens import Guided
    from kaitenban_ui.screens.toolkit.display import Display


def run_table(
    data: Path,
    book: Rulebook,
    config_file: Path | None,
    sensor: bool,
    serving: WebSettings,
    options: Options,
) -> None:
    data = data.absolute()  # finding the pins changes the working directory for a moment
    opener = _open_source if sensor else lambda _wiring: Missing()
    service = _service(data, config_file) if systemd.is_appliance() else None
    while True:
        try:
            config, path = load_config(config_file), config_file or default_config_file()
            hardware = Hardware(config, opener, path, connected=False)
            with (
                open_table(data, book, hardware, serving, bool(service)) as table,
                _as_appliance(service, table) as table,
            ):
                show(table, options, open_guided=partial(_open_guided, book))
            break
        except Problem as problem:
            # The appliance has no terminal on which an error could be read.
            if not (isinstance(problem, Damaged) or service):
                raise
            if service and service.updates.is_on_trial:  # the version before it comes back
                raise
            from kaitenban.cli.rescue import rescue

            rescue(problem, data, config_file, options)
    if service:
        service.finish()
    if table.host.scene.power == "off":
        systemd.power_off()


def _service(data: Path, config_file: Path | None) -> "Service":
    from kaitenban.appliance.places import Places
    from kaitenban.appliance.service import Service

    return Service(Places.of(data, config_file), _install_firmware)


@contextmanager
def _as_appliance(service: "Service | None", table: TableParts) -> Iterator[TableParts]:
    """The table with its machine's Wi-Fi and USB stick, if it is the appliance."""
    if service is None:
        yield table
        return
    from kaitenban.appliance.controls import Appliance

    appliance, failures = Appliance(service, table), table.jobs.failures
    with appliance.poller.worker(failures), appliance.wifi.poller.worker(failures):
        yield table._replace(appliance=appliance)


def _install_firmware() -> str:
    from kaitenban.cli.firmware import install

    install(None)
    return _("The Pico has its firmware. If it is not seen, unplug it and plug it in again.")


def _open_guided(book: Rulebook, display: "Display", language: Language) -> "Guided":
    from kaitenban.demo.guided_table import GuidedTable

    return GuidedTable(book, display, language)


def _open_source(wiring: Wiring) -> Source:
    """Open the pins or the Pico. It follows the first frame, as their libraries load slowly."""
    from kaitenban_device.choice import open_source

    return open_source(wiring)
