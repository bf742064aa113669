"""`kaitenban table`: real hardware if there is any, and games that are kept."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kaitenban.cli.rescue import rescue
from kaitenban.storage.auto_backup import open_journal
from kaitenban.storage.database import Damaged
from kaitenban.storage.session import Session
from kaitenban.system import systemd
from kaitenban.system.problem import Problem
from kaitenban.table.display import show
from kaitenban.table.hardware import Hardware
from kaitenban.table.host import Host
from kaitenban.table.network import TableNetwork
from kaitenban.userfiles.config import default_config_file, load_config
from kaitenban.web.settings import WebSettings
from kaitenban_device.choice import Missing, open_source
from kaitenban_engine.game import Rulebook
from kaitenban_ui.window import Options


def run_table(
    data: Path,
    book: Rulebook,
    config_file: Path | None,
    sensor: bool,
    serving: WebSettings,
    options: Options,
) -> None:
    data = data.absolute()  # finding the pins changes the working directory for a moment
    while True:
        try:
            with open_host(data, book, config_file, sensor) as host:
                network = TableNetwork(host, data, book, serving)
                with network.running():
                    show(host, options, network=network)
            break
        except Problem as problem:
            # The appliance has no terminal on which an error could be read.
            if not (isinstance(problem, Damaged) or systemd.is_appliance()):
                raise
            rescue(problem, config_file, options)
    if host.scene.power == "off":
        systemd.power_off()


@contextmanager
def open_host(data: Path, book: Rulebook, config_file: Path | None, sensor: bool) -> Iterator[Host]:
    config, path = load_config(config_file), config_file or default_config_file()
    opener = open_source if sensor else lambda _wiring: Missing()
    # The pins are opened after the first frame, since their library is slow to load.
    with (
        open_journal(data) as kept,
        closing(Hardware(config, opener, path, connected=False)) as hardware,
    ):
        host = Host(Session(kept.journal, book), hardware, data, systemd.is_appliance())
        host.backup_failed = lambda: kept.failed
        yield host
