"""My page: one player's table, results and place, and what they may do from their phone."""

import asyncio

from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from kaitenban.event.attendance import Attendance
from kaitenban.event.hub import Hub
from kaitenban.scoreboard import bulletins
from kaitenban.web import forms, visitors
from kaitenban.web.server.rate_limit import RateLimit
from kaitenban.web.site import Site, page
from kaitenban_engine.game import Game
from kaitenban_engine.refusal import BadCommand, Refusal
from kaitenban_ui.language import Language, _, language
from kaitenban_ui.views.event.my_page import EventView
from kaitenban_ui.views.refusals import explain
from kaitenban_ui.web.fingerprints import fingerprint
from kaitenban_ui.web.hidden_fields import HiddenFields

# A phone's timers stop while it sleeps, so a running clock is sent again this often.
CLOCK_SECONDS = 20


class PersonalPages:
    """`/me`, for whichever player the phone has checked in as."""

    def __init__(self, site: Site) -> None:
        self._site, self._limit = site, RateLimit()
        self._views: dict[Language, tuple[Game, frozenset[str], EventView]] = {}
        self._viewing = asyncio.Lock()
        self.routes = [Route("/me", self._page, methods=["GET", "POST"])]

    async def _page(self, request: Request) -> Response:
        phone = visitors.phone_of(request)
        if not (phone and (hub := visitors.hub_of_player(self._site, phone))):
            return RedirectResponse("/checkin", 303)
        status, problem = 200, ""
        if request.method == "POST":
            if not self._limit.allows(phone):
                status, problem = 429, _("Too many tries. Wait a minute.")
            else:
                fields, _file = await forms.read_form(request)
                try:
                    await run_in_threadpool(_act, hub.attendance, phone, fields)
                    return RedirectResponse("/checkin" if fields["do"] == "not_me" else "/me", 303)
                except Refusal as refusal:
                    status, problem = 409, explain(refusal)
        facts = hub.attendance.facts()  # first, so that no form is marked newer than it shows
        view, record = await self._view(hub), hub.attendance.record
        if (player := record.player_of(view.event, phone)) is None:
            return RedirectResponse("/checkin", 303)
        mine, now = view.page(player, record), hub.now()
        runs = mine.clock and mine.clock.since is not None
        table = mine.table and facts.table(len(view.event.rounds), mine.table.number)
        tick = runs and (now + player) // CLOCK_SECONDS
        links = self._site.links()
        version = fingerprint((mine, facts.entrant(player), table, tick, links))
        if visitors.is_current(request, version):
            return Response(status_code=204)
        values = {"mine": mine, "event": view.event, "now": now, "version": version, "links": links}
        return page("person", status, problem=problem, hidden=HiddenFields(facts), **values)

    async def _view(self, hub: Hub) -> EventView:
        async with self._viewing:
            game, kept = hub.game, self._views.get(language.get())
            forgotten = self._site.forgotten.ids(game.event)
            if kept is None or kept[0] is not game or kept[1] != forgotten:
                view = await run_in_threadpool(self._view_of, game)
                kept = self._views[language.get()] = (game, forgotten, view)
            return kept[2]

    def _view_of(self, game: Game) -> EventView:
        assert game.event
        event = self._site.forgotten.hide_in_event(game.event)
        return EventView(event, bulletins.of_event(replace(game, event=event), {}, (), ()))


def _act(attendance: Attendance, phone: str, fields: forms.Fields) -> None:
    seen = forms.seen_in(fields)
    match fields.get("do"):
        case "report":
            places = forms.places_of(fields)
            if not all(each in [*"12345678"] for each in places):
                raise BadCommand("Give every player a place.", "places")
            attendance.report(phone, tuple(map(int, places)), seen)
        case "confirm" | "dispute" as answer:
            attendance.answer(phone, answer == "confirm", seen)
        case "not_me":
            attendance.check_out(phone, seen)
        case "drop":
            attendance.drop(phone, seen)
        case _:
            raise BadCommand("No form sends that.")
