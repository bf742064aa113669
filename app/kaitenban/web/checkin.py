"""Check-in: the page behind its QR code, and the organiser's page for it."""

import time

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from kaitenban.event.attendance import Attendance
from kaitenban.event.hub import Hub
from kaitenban.web import forms, visitors
from kaitenban.web.login import form_token, is_organiser, same, sender
from kaitenban.web.rate_limit import RateLimit
from kaitenban.web.site import Site, message, page
from kaitenban_engine.names import check_name
from kaitenban_engine.refusal import BadCommand, Refusal
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.language import _
from kaitenban_ui.state.club import Club
from kaitenban_ui.views import checkin
from kaitenban_ui.views.refusals import explain
from kaitenban_ui.web.fingerprints import fingerprint, mark

CLUB_SECONDS = 30.0


class CheckIn:
    """`/checkin` for players, and `/organiser/checkin`."""

    def __init__(self, site: Site) -> None:
        self._site, self._limit = site, RateLimit()
        self._club_read: tuple[Club, float] | None = None
        self.routes = [
            Route("/checkin", self._arrive, methods=["GET", "POST"]),
            Route("/organiser/checkin", self._oversee, methods=["GET", "POST"]),
        ]

    async def _arrive(self, request: Request) -> Response:
        hub, phone = visitors.hub_of(self._site), visitors.phone_of(request)
        if visitors.hub_of_player(self._site, phone):
            return RedirectResponse("/me", 303)
        if hub is None:
            return page("waiting")
        status, problem = 200, ""
        if request.method == "POST":
            fields, _file = await forms.read_form(request)
            if phone is None:
                status, problem = 409, _("Allow cookies for this page, and try again.")
            elif not self._limit.allows(sender(request)):
                status, problem = 429, _("Too many tries. Wait a minute.")
            else:
                try:
                    await run_in_threadpool(self._check_in, hub, phone, fields)
                    return RedirectResponse("/me", 303)
                except Refusal as refusal:
                    status, problem = 409, explain(refusal)
        response = await run_in_threadpool(self._choices, request, hub, status, problem)
        return visitors.with_cookie(request, response)

    def _check_in(self, hub: Hub, phone: str, fields: forms.Fields) -> None:
        check_name(name := fields.get("name", "").strip())
        person = self._club(hub).called(name)
        chosen = next((each for each in FACTIONS if each == fields.get("faction")), None)
        hub.attendance.check_in(phone, name, chosen or (person.faction if person else None))

    def _choices(self, request: Request, hub: Hub, status: int, problem: str) -> Response:
        game, record = hub.game, hub.attendance.record
        assert game.event and game.campaign
        names = checkin.choices(game.event, record, self._club(hub)) if record.is_open else None
        if visitors.is_current(request, version := fingerprint((game.event.id, names))):
            return Response(status_code=204)
        return page("checkin", status, game=game, names=names, problem=problem, version=version)

    def _club(self, hub: Hub) -> Club:
        """The club, if the organiser offers it. Every open page polls, so it is read seldom."""
        if not hub.attendance.record.offers_club:
            return Club()
        if self._club_read is None or time.monotonic() - self._club_read[1] > CLUB_SECONDS:
            self._club_read = (self._site.club_or_empty(), time.monotonic())
        return self._club_read[0]

    async def _oversee(self, request: Request) -> Response:
        if not is_organiser(request, self._site.pin):
            return page("login", 403 if request.method == "POST" else 200)
        if (hub := visitors.hub_of(self._site)) is None:
            return RedirectResponse("/organiser", 303)
        token, problem = form_token(request, self._site.pin), ""
        if request.method == "POST":
            fields, _file = await forms.read_form(request)
            if not same(fields.get("token", ""), token):
                return message(403, _("That form was not from this login. Open the page again."))
            try:
                await run_in_threadpool(_act, hub.attendance, fields)
            except Refusal as refusal:
                problem = explain(refusal)
            else:
                here = forms.posted_from(request)
                return RedirectResponse("/organiser/round" if fields["do"] == "keep" else here, 303)
        return await run_in_threadpool(self._overview, request, hub, token, problem)

    def _overview(self, request: Request, hub: Hub, token: str, problem: str) -> Response:
        game, record, wanted = hub.game, hub.attendance.record, request.query_params.get("q", "")
        assert game.event
        return page(
            "checkin_desk",
            409 if problem else 200,
            game=game,
            record=record,
            attendance=hub.attendance.summary(),
            roll=checkin.roll_call(game.event, record, wanted),
            wanted=wanted,
            address=f"{self._site.address()}checkin",
            lan=self._site.lan,
            token=token,
            problem=problem,
        )


def _act(attendance: Attendance, fields: forms.Fields) -> None:
    def number(name: str) -> int:
        if not (text := fields.get(name, "")).isdecimal() or len(text) > 4:
            raise BadCommand(f"The {name} must be a number.")
        return int(text)

    match fields.get("do"):
        case "open":
            attendance.set_open(True, "club" in fields)
        case "shut":
            attendance.set_open(False, attendance.record.offers_club)
        case "here":
            attendance.mark_here(number("player"), fields.get("name", ""))
        case "free" | "refuse" as action:
            attendance.release(number("player"), fields.get("name", ""), action == "refuse")
        case "drop_missing":
            attendance.drop_missing(number("count"))
        case "keep":
            at, seen = (number("round"), number("table")), fields.get("seen")
            attendance.keep_result(*at, lambda game: seen == mark(game, "report", *at))
        case _:
            raise BadCommand("No form sends that.")
