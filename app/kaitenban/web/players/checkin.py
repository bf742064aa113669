"""The page behind the check-in QR code."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from kaitenban.web import forms, visitors
from kaitenban.web.credentials import sender
from kaitenban.web.public.public_view import PublicView
from kaitenban.web.server.rate_limit import RateLimit
from kaitenban.web.site import page
from kaitenban_engine.refusal import Refusal
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.language import _
from kaitenban_ui.views.event import checkin
from kaitenban_ui.views.refusals import explain
from kaitenban_ui.web.fingerprints import fingerprint


class CheckIn:
    """`/checkin`. A typed name only searches, by a GET; a tap on the answer checks in."""

    def __init__(self, public: PublicView) -> None:
        self._public, self._limit = public, RateLimit()
        self.routes = [Route("/checkin", self._arrive, methods=["GET", "POST"])]

    async def _arrive(self, request: Request) -> Response:
        phone, status, problem = visitors.phone_of(request), 200, ""
        if self._public.has_checked_in(phone):
            return RedirectResponse("/me", 303)
        if elsewhere := visitors.out_of_line(request):
            return elsewhere
        if request.method == "POST":
            fields, _file = await forms.read_form(request)
            name = fields.get("listed", fields.get("name", "")).strip()
            faction = next((each for each in FACTIONS if each == fields.get("faction")), None)
            if phone is None:
                status, problem = 409, _("Allow cookies for this page, and try again.")
            elif not self._limit.allows(sender(request)):
                status, problem = 429, _("Too many tries. Wait a minute.")
            else:
                try:
                    listed = "listed" in fields
                    await run_in_threadpool(self._public.check_in, phone, name, faction, listed)
                    return RedirectResponse("/me", 303)
                except Refusal as refusal:
                    status, problem = 409, explain(refusal)
        response = await run_in_threadpool(self._page, request, status, problem)
        return visitors.with_cookie(request, response)

    def _page(self, request: Request, status: int, problem: str) -> Response:
        if (offer := self._public.check_in_offer()) is None:
            return page("waiting", status)
        if visitors.is_current(request, version := fingerprint(offer)):
            return Response(status_code=204)
        typed = request.query_params.get("name", "").strip()
        found = checkin.search(offer.names, typed) if offer.names and typed else None
        values = {"offer": offer, "found": found, "in_line": visitors.is_in_line(request)}
        return page("checkin", status, problem=problem, version=version, **values)
