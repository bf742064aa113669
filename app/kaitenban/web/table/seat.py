"""Phones as seats: the page, its stream and its actions."""

import secrets
from collections import deque
from functools import partial
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from kaitenban.system.stale import Stale
from kaitenban.web import visitors
from kaitenban.web.site import Site, message, page
from kaitenban.web.table.seat_stream import MAX_PHONES, Phone, SeatStream
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_engine.names import check_name
from kaitenban_engine.refusal import Refusal
from kaitenban_ui.controls import seat_keys
from kaitenban_ui.language import _
from kaitenban_ui.state.club import Club
from kaitenban_ui.state.hardware import REPEAT_SECONDS
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views.refusals import explain
from kaitenban_ui.views.seat import at_seats, seat_actions
from kaitenban_ui.web import seat_parts
from kaitenban_ui.web.fingerprints import fingerprint

COOKIE = "seat"
COOKIE_SECONDS = 365 * 24 * 3600
KEY_LENGTH = 32
REMEMBERED_TAPS = 1000

Short = Annotated[str, Meta(max_length=100)]


class Tap(Struct, frozen=True):
    """What a phone sends."""

    action: Short
    seen: Short
    """The fingerprint that came with the offer of this action."""
    id: Short
    stamp: Short
    """From the latest message that the phone had."""
    text: str = ""


class Seats:
    """The routes under `/seat/CODE`. The code lets a phone take a seat; its cookie is its key."""

    def __init__(self, site: Site) -> None:
        self._site, self._table, self._stream = site, site.table, SeatStream(site)
        self._taps: deque[tuple[str, str]] = deque(maxlen=REMEMBERED_TAPS)
        self.routes = [
            Route("/seat/{code}", self._page),
            Route("/seat/{code}/stream", self._listen),
            Route("/seat/{code}/act", self._act, methods=["POST"]),
        ]

    def _page(self, request: Request) -> Response:
        """The seat page. It is no coroutine, so it runs on a thread and may wait for the disk."""
        phone, scene = _phone(request), self._site.running_scene()
        if scene is None:
            return message(404, _("The table is not running."))
        if not phone.key and (elsewhere := visitors.out_of_line(request)):
            return elsewhere
        people = self._site.club_or_empty().people if phone.is_invited(scene) else ()
        response = page("seat", people=people, faces=Face, settle=REPEAT_SECONDS)
        # Given before a seat is taken, so that a lost answer cannot lose the seat.
        key = phone.key or secrets.token_hex(KEY_LENGTH // 2)
        response.set_cookie(COOKIE, key, COOKIE_SECONDS, "/seat", httponly=True, samesite="lax")
        return response

    async def _listen(self, request: Request) -> Response:
        if self._stream.listeners >= MAX_PHONES:
            full = f"There is room for {MAX_PHONES} phones."
            return PlainTextResponse(full, 503, {"connection": "close"})
        messages = self._stream.listen(_phone(request))
        return StreamingResponse(messages, media_type="text/event-stream")

    async def _act(self, request: Request) -> Response:
        phone, scene = _phone(request), self._site.running_scene()
        try:
            tap = msgspec.json.decode(await request.body(), type=Tap)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            return PlainTextResponse(f"That is not a tap: {error}.", 400)
        if not phone.key:
            return PlainTextResponse(_("Allow cookies for this page, and load it again."), 403)
        if scene is None or not phone.is_known(scene):
            return PlainTextResponse(seat_parts.no_seat(scene), 403)
        if (phone.key, tap.id) in self._taps:
            return PlainTextResponse(_("That tap had already arrived."), 409)
        self._taps.append((phone.key, tap.id))
        try:
            if not self._stream.is_recent(tap.stamp):
                raise Stale
            await run_in_threadpool(self._carry_out, phone, tap)
        except Refusal as refusal:
            return PlainTextResponse(_explain(refusal), 409)
        self._stream.wake()
        return Response(status_code=204)

    def _carry_out(self, phone: Phone, tap: Tap) -> None:
        if tap.action == "leave_seat":
            self._table.update(partial(seat_keys.without_key, key=phone.key), quiet=True).result()
        elif tap.action.startswith(("take_", "sit_")):
            club = self._site.club_or_empty() if tap.action.startswith("sit_") else Club()
            self._table.update(
                partial(self._with_seat_taken, phone, tap, club), quiet=True
            ).result()
            self._table.submit_chosen(partial(_taking_over, phone), quiet=True).result()
        else:
            self._table.submit_chosen(partial(self._commands, phone, tap), quiet=True).result()

    def _with_seat_taken(self, phone: Phone, tap: Tap, club: Club, scene: Scene) -> Scene:
        """Give the phone a seat. It runs in the host's queue, so only one of two can get it."""
        taken = self._stream.taken(scene, phone)
        offers = seat_parts.ways_to_join(scene, taken)
        if not phone.is_invited(scene) or offers.get(tap.action) != tap.seen:
            raise Stale
        kind, _mark, person = tap.action.partition("_")
        if kind == "sit":
            seat = int(person)
            preferences = seat_keys.seated_by_name(scene.preferences, seat, tap.text, club, taken)
            scene = scene._replace(preferences=preferences)
            person = at_seats.in_setup(preferences)[seat].id
        self._stream.hear(phone)
        return seat_keys.with_key(scene, phone.key, person)

    def _commands(self, phone: Phone, tap: Tap, scene: Scene) -> tuple[do.Command, ...]:
        """A tap's commands. It is refused unless its key holds and its facts are as seen."""
        person, text = seat_keys.holder(scene, phone.key), tap.text.strip()
        seat = at_seats.seat_of(at_seats.in_match(scene.game.match), person)
        if seat is None:
            raise Stale
        if tap.action.startswith(("pin_", "name_")):
            check_name(text)
        else:
            text = "?"
        offer = seat_actions.for_phone(scene, seat, self._table.now(), text).get(tap.action)
        if offer is None or fingerprint(offer.rests_on) != tap.seen:
            raise Stale
        return offer.commands


def _taking_over(phone: Phone, scene: Scene) -> list[do.Command]:
    """In a demo, what puts the name that a phone has sat under into the game in play."""
    person, coming = seat_keys.holder(scene, phone.key), at_seats.in_setup(scene.preferences)
    seat, is_playing = (
        at_seats.seat_of(coming, person),
        at_seats.seat_of(at_seats.in_match(scene.game.match), person),
    )
    if seat is None or is_playing is not None or not seat_parts.takes_over(scene, seat):
        return []
    return [do.NamePlayer(seat, coming[seat].name)]


def _phone(request: Request) -> Phone:
    key = request.cookies.get(COOKIE, "")
    is_ours = len(key) == KEY_LENGTH and key.isascii() and key.isalnum()
    return Phone(key if is_ours else "", request.path_params["code"])


def _explain(refusal: Refusal) -> str:
    if refusal.cause == "stale":
        return _("The table had moved on, so that tap did nothing.")
    return explain(refusal)
