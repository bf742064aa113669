"""What a table may do: report its own result, by phone or by its machine, and name its players."""

from functools import partial

from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from kaitenban.event.hub import Hub
from kaitenban.system.stale import Stale
from kaitenban.web import forms
from kaitenban.web.login import same, sender
from kaitenban.web.organiser_pin import Limiter
from kaitenban.web.site import Site, as_json, message, page
from kaitenban_engine import commands as do
from kaitenban_engine.game import Game
from kaitenban_engine.names import check_name
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_ui.language import _
from kaitenban_ui.state.attendance import Answers
from kaitenban_ui.state.club import Club
from kaitenban_ui.state.preferences import Preferences
from kaitenban_ui.views import setup
from kaitenban_ui.views.refusals import explain
from kaitenban_ui.web.fingerprints import fingerprint


class Tables:
    """The routes for a table's players and for its machine."""

    def __init__(self, site: Site) -> None:
        self._site, self._limiter = site, Limiter()
        self.routes = [
            Route("/report/{table}/{key}", self._report, methods=["GET", "POST"]),
            Route("/names/{key}", self._names, methods=["GET", "POST"]),
            Route("/api/join", self._join, methods=["POST"]),
            Route("/api/table/{table}", self._status, methods=["POST"]),
        ]

    async def _report(self, request: Request) -> Response:
        runner, table = self._site.runner, _table(request)
        event = runner.hub.event if runner else None
        key = request.path_params["key"]
        if not (runner and event and same(key, runner.hub.keys.form_key(event.id, table))):
            return message(404, _("This code is not for the present event. Ask the organiser."))
        if request.method == "POST":
            fields, _file = await forms.read_form(request)
            try:
                await run_in_threadpool(_send_result, runner.hub, table, fields)
            except Refusal as refusal:
                return _report_page(runner.hub, table, explain(refusal))
            return RedirectResponse(request.url.path, 303)
        return _report_page(runner.hub, table)

    async def _names(self, request: Request) -> Response:
        table, problem = self._site.table, ""
        if not same(request.scope["path"], self._site.names_path):
            return message(404, _("This code is out of date. Scan the one on the table's screen."))
        if request.method == "POST":
            typed, _file = await forms.read_form(request)
            try:
                club = await run_in_threadpool(self._site.club_or_empty)
                await run_in_threadpool(table.revise, partial(_renamed, typed, club))
                return RedirectResponse(f"{request.url.path}?saved", 303)
            except Refusal as refusal:
                problem = explain(refusal)
        seats = (await run_in_threadpool(table.preferences)).seats
        saved = "saved" in request.query_params and not problem
        values = {"seats": seats, "seen": fingerprint(seats), "saved": saved}
        values["decks_path"] = self._site.decks_path
        return page("names", 409 if problem else 200, problem=problem, **values)

    async def _join(self, request: Request) -> Response:
        runner, code = self._site.runner, (await request.body()).decode(errors="replace")
        if not self._limiter.allows(sender(request)):
            return PlainTextResponse("Too many tries. Wait five minutes.", 429)
        try:
            welcome = await run_in_threadpool(runner.join, code) if runner else None
        except Refusal as refusal:
            return PlainTextResponse(str(refusal), 503)
        if welcome is None:
            return PlainTextResponse("That is no table's code.", 403)
        self._limiter.forgive(sender(request))
        return as_json(welcome)

    async def _status(self, request: Request) -> Response:
        runner, table, payload = self._site.runner, _table(request), await request.body()
        if runner is None or not await run_in_threadpool(runner.hub.hear, table, payload):
            return PlainTextResponse("That is not this table's status.", 403)
        return Response(runner.hub.sealed(table, runner.hub.orders(table)))


def _table(request: Request) -> int:
    text = request.path_params["table"]
    return int(text) if text.isdecimal() and len(text) < 4 else 0


def _report_page(hub: Hub, table: int, problem: str = "") -> Response:
    game, status = hub.game, 409 if problem else 200
    answers = _answers(hub, game, table)
    return page("report", status, game=game, table=table, answers=answers, problem=problem)


def _answers(hub: Hub, game: Game, table: int) -> Answers | None:
    """What has been said of this table's result in the latest round."""
    event = game.event
    return hub.attendance.record.answers_to(event, len(event.rounds), table) if event else None


def _send_result(hub: Hub, table: int, fields: forms.Fields) -> None:
    """Report a result for the table in the URL. A form that names another is refused."""
    command = forms.command_of({**fields, "do": "report"})
    if not isinstance(command, do.Report) or command.table != table:
        raise BadCommand("A table can report only itself.", "organiser")

    def may_be_changed(game: Game) -> bool:
        if (answers := _answers(hub, game, table)) and answers.kept:
            raise Refusal(Code.NOT_EXPECTED, "The organiser has kept this result.", "organiser")
        return forms.as_seen(fields, command)(game)

    hub.do(replace(command, by="phone"), may_be_changed)


def _renamed(typed: forms.Fields, club: Club, preferences: Preferences) -> Preferences:
    if typed.get("seen") != fingerprint(preferences.seats):
        raise Stale
    seats = enumerate(preferences.seats)
    names = [typed.get(f"name-{seat}", seating.name).strip() for seat, seating in seats]
    for name in filter(None, names):
        check_name(name)
    return setup.with_names(preferences, names, club)
