"""Server-sent events for the phones at a table's seats: each is sent its own view."""

import asyncio
import math
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

import msgspec

from kaitenban.web.credentials import same
from kaitenban.web.site import Site
from kaitenban_ui.controls import seat_keys
from kaitenban_ui.state.network import SeatKey
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views.seat import at_seats
from kaitenban_ui.views.sugoroku.stakes import RoundStakes
from kaitenban_ui.views.table import screens
from kaitenban_ui.web import seat_parts
from kaitenban_ui.web.parts import Parts, difference
from kaitenban_ui.web.seat_parts import SeatView

MAX_PHONES = 64
TICK_SECONDS = 0.05
HEARTBEAT_SECONDS = 1.0
LATE_SECONDS = 5.0
"""A tap is dropped if the last message that its phone had is older than this."""
ABSENT_SECONDS = 30 * 60.0
"""Between games, a phone that has been away this long no longer keeps others from its seat."""


class Phone(NamedTuple):
    """A phone's own key, and the code in the URL that it opened."""

    key: str
    code: str

    def is_invited(self, scene: Scene) -> bool:
        return same(self.code, scene.seat_keys.code)

    def is_known(self, scene: Scene) -> bool:
        return self.is_invited(scene) or bool(seat_keys.holder(scene, self.key))


class SeatStream:
    """Tells each phone what has changed, and knows which phones are about."""

    def __init__(self, site: Site) -> None:
        self._table, self._scene, self.listeners = site.table, site.running_scene, 0
        self._stakes = RoundStakes(
            lambda work: site.failures.worker("stakes", lambda _stopping: work()).start()
        )
        self._forgotten = site.forgotten
        self._run = secrets.token_hex(4)  # taps that were meant for an earlier run are not known
        self._heard_at: dict[str, float] = {}
        self._next = asyncio.Event()

    def wake(self) -> None:
        """Send the news now, and not at the next tick."""
        waiting, self._next = self._next, asyncio.Event()
        waiting.set()

    def is_recent(self, stamp: str) -> bool:
        run, _colon, at = stamp.partition(":")
        return (
            run == self._run and at.isdecimal() and time.monotonic() - int(at) / 1000 < LATE_SECONDS
        )

    def hear(self, phone: Phone) -> None:
        self._heard_at[seat_keys.digest(phone.key)] = time.monotonic()

    def taken(self, scene: Scene, phone: Phone) -> set[str]:
        """The people for whom this phone may not act, since another does."""

        def holds(key: SeatKey) -> bool:
            silence = time.monotonic() - self._heard_at.get(key.digest, -math.inf)
            if key.address not in ("", at_seats.table_address(scene)):  # it cannot come back
                return silence < LATE_SECONDS
            return key.person in playing or silence < ABSENT_SECONDS

        playing = {each.id for each in at_seats.in_match(scene.game.in_play)}
        own = seat_keys.digest(phone.key)
        return {key.person for key in scene.seat_keys.keys if key.digest != own and holds(key)}

    async def listen(self, phone: Phone) -> AsyncIterator[bytes]:
        self.listeners += 1
        try:
            shown: Parts = {}
            view, drawn_from, sent_at = seat_parts.closed(None), None, 0.0
            while scene := self._scene():
                following, now, before = self._next, self._table.now(), view
                hidden = self._forgotten.ids(None)
                moment = (scene, screens.tumbling(scene, now), self._stakes.answers, hidden)
                if moment != drawn_from:
                    view, drawn_from = self._view(scene, phone, now), moment
                if view.state == "closed":
                    break
                if view != before or time.monotonic() - sent_at >= HEARTBEAT_SECONDS:
                    if view.state != "joining":
                        self.hear(phone)
                    yield self._message(shown, view)
                    shown, sent_at = view.parts, time.monotonic()
                with suppress(TimeoutError):
                    async with asyncio.timeout(TICK_SECONDS):
                        await following.wait()
            yield self._message(shown, seat_parts.closed(scene))
        finally:
            self.listeners -= 1

    def _view(self, scene: Scene, phone: Phone, now: float) -> SeatView:
        person = seat_keys.holder(scene, phone.key)
        public = scene._replace(game=self._forgotten.hide_in_game(scene.game))
        view = seat_parts.seated(public, person, self._stakes, now)
        self._stakes.catch_up()
        if view:
            return view
        if phone.is_invited(scene):
            return seat_parts.joining(scene, self.taken(scene, phone))
        return seat_parts.unseated(scene) if person else seat_parts.closed(scene)

    def _message(self, shown: Parts, view: SeatView) -> bytes:
        content = view._asdict() | {
            "parts": difference(shown, view.parts),
            "stamp": f"{self._run}:{int(time.monotonic() * 1000)}",
            "last": view.state == "closed",
        }
        return b"data: %s\n\n" % msgspec.json.encode(content)
