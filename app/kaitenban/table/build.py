"""Building a table. The product, the demo and the tests all use this one function."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from kaitenban.backup.automatic import open_journal
from kaitenban.storage.journal import Journal
from kaitenban.storage.session import Session
from kaitenban.system.jobs import Jobs, ThreadedJobs
from kaitenban.system.workers import Failures
from kaitenban.table.hardware import Hardware
from kaitenban.table.host import Host
from kaitenban_engine.game import Rulebook
from kaitenban_ui.state.appliance import ApplianceControls

if TYPE_CHECKING:
    from kaitenban.table.network import TableNetwork
    from kaitenban.web.settings import WebSettings


class TableParts(NamedTuple):
    """A table's parts, joined to each other. None has a thread until it is told to run."""

    host: Host
    network: "TableNetwork | None"
    journal: Journal
    jobs: Jobs
    appliance: ApplianceControls | None = None


@contextmanager
def open_table(
    data: Path | None,
    book: Rulebook,
    hardware: Hardware,
    web: "WebSettings | None" = None,
    appliance: bool = False,
    dice: Random | None = None,
    clock: Callable[[], float] = time.monotonic,
    journal_type: type[Journal] = Journal,
    jobs_type: Callable[[Failures], Jobs] = ThreadedJobs,
) -> Iterator[TableParts]:
    """Build a table. With no `data` it keeps nothing, with no `web` it has no network.

    It closes `hardware`.
    """
    with ExitStack() as stack:
        jobs = jobs_type(Failures())
        stack.enter_context(closing(hardware))
        journal = stack.enter_context(open_journal(data, jobs, "backup", journal_type))
        host = Host(Session(journal, book, dice, clock), hardware, jobs, data, appliance)
        stack.enter_context(closing(host))
        network = None
        if data and web:
            from kaitenban.table.network import TableNetwork

            network = stack.enter_context(
                closing(TableNetwork(host, data, book, web, jobs.failures))
            )
        yield TableParts(host, network, journal, jobs)
