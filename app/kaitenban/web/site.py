"""What the pages are served from."""

import logging
import math
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from starlette.responses import HTMLResponse, Response

from kaitenban.club import decks
from kaitenban.club.reader import read_club
from kaitenban.event.hub_runner import HubRunner
from kaitenban.scoreboard.forgotten import ForgottenNames
from kaitenban.system.problem import Problem
from kaitenban.system.workers import Failures
from kaitenban.web.organiser.organiser_pin import OrganiserPin
from kaitenban_ui.state.bulletin import IDLE, Edition, Feed
from kaitenban_ui.state.club import Club
from kaitenban_ui.state.scene import Scene, Table
from kaitenban_ui.web import pages

SHARING_SECONDS = 5.0

log = logging.getLogger(__name__)


class LocalTable(NamedTuple):
    """This machine's own table, with what the pages need of it besides."""

    table: Table
    feed: Feed
    change_decks: Callable[[decks.Change], Future[Scene]]
    is_running: bool = True
    """Whether it runs in this process, without which no phone can have a seat."""


class Links(NamedTuple):
    """Which other public pages there are to link to."""

    results: bool
    """Whether the latest event has some to show, once it has ended."""
    club: bool


@dataclass
class Site:
    """All that the routes read and call."""

    feed: Feed
    forgotten: ForgottenNames
    data: Path
    local: LocalTable
    pin: OrganiserPin
    runner: HubRunner | None
    """`None` if another process runs this machine's event."""
    address: Callable[[], str]
    lan: bool
    failures: Failures
    names_path: str = field(default_factory=lambda: f"/names/{secrets.token_hex(10)}")
    """Only the table's own screen and the organiser are told it."""
    decks_path: str = field(default_factory=lambda: f"/decks/{secrets.token_hex(10)}")
    """Only the table's own screen and the names and organiser's pages are told it."""
    address_is_fixed: bool = False
    """Whether `--address` has chosen it."""
    _club_shared: tuple[bool, float] = (False, -math.inf)

    @property
    def table(self) -> Table:
        return self.local.table

    def running_scene(self) -> Scene | None:
        return self.table.scene if self.local.is_running else None

    def links(self) -> Links:
        """Everyone polls My page, so whether the club is shared is read only now and then."""
        event, now = self.runner.hub.game.event if self.runner else None, time.monotonic()
        if self.local.is_running or now - self._club_shared[1] > SHARING_SECONDS:
            self._club_shared = self.table.scene.preferences.club_page, now
        return Links(
            bool(event and event.rounds and not event.hide_standings), self._club_shared[0]
        )

    def share_club(self, is_shared: bool) -> None:
        self.table.revise(lambda now: replace(now, club_page=is_shared), quiet=True).result()
        self._club_shared = is_shared, time.monotonic()

    def club_or_empty(self) -> Club:
        """The club, or an empty one if it cannot be read, since a name can still be typed."""
        try:
            return read_club(self.data)
        except Problem as problem:
            log.warning("%s", problem)
            return Club()

    def edition(self) -> Edition:
        """The latest edition with the pages' address, for a display in this process."""
        return (self.feed() or IDLE)._replace(address=self.address() if self.lan else None)


def page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(pages.render(template, **values), status)


def as_json(content: object) -> Response:
    return Response(msgspec.json.encode(content), media_type="application/json")


def message(status: int, problem: str) -> HTMLResponse:
    return page("message", status, problem=problem)
