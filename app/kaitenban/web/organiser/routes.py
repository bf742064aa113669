"""The organiser's routes. Every form posts to the page that it is on."""

from collections.abc import Callable
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from kaitenban.event import history
from kaitenban.event.attendance import Attendance
from kaitenban.event.hub import Hub
from kaitenban.event.hub_runner import HubRunner
from kaitenban.system.problem import Problem
from kaitenban.system.stale import Stale
from kaitenban.web import forms, venue
from kaitenban.web.credentials import same
from kaitenban.web.organiser import entry_lists, next_event
from kaitenban.web.organiser.login_page import Login, form_token, is_organiser
from kaitenban.web.organiser.organiser_pages import PAGES, Asked, Values, results_page
from kaitenban.web.site import Site, message, page
from kaitenban_engine import commands as do
from kaitenban_engine.facts import Facts
from kaitenban_engine.game import Game
from kaitenban_engine.refusal import Code, Refusal
from kaitenban_ui.language import _
from kaitenban_ui.views.refusals import explain
from kaitenban_ui.views.sugoroku import csv_export
from kaitenban_ui.views.table.notices import failure_text
from kaitenban_ui.web import paging
from kaitenban_ui.web.fingerprints import is_fresh, mark
from kaitenban_ui.web.hidden_fields import HiddenFields

View = Callable[[Request, HubRunner, forms.Fields, str], Response]
"""Draws a page, given what was typed into a refused form and why it was refused."""


class Organiser:
    """The routes behind the organiser's PIN."""

    def __init__(self, site: Site) -> None:
        self._site, self._lists, login = site, entry_lists.EntryLists(), Login(site.pin)
        views: dict[str, View] = {
            "": lambda *_any: RedirectResponse("/organiser/round", 303),
            "/export/{file}": self._export,
            "/events": self._events,
            "/events/{event}": self._earlier,
            "/events/{event}/{file}": self._export,
            "/list/{list}": self._preview,
            "/{page}": self._present,
            "/{page}/{round}/{table}": self._present,
        }
        self.routes = [
            Route("/organiser/login", login.log_in, methods=["POST"]),
            Route("/organiser/login/{ticket}", login.with_ticket),
            Route("/organiser/logout", login.log_out, methods=["POST"]),
            *(
                Route(f"/organiser{path}", partial(self._serve, view), methods=["GET", "POST"])
                for path, view in views.items()
            ),
        ]

    async def _serve(self, view: View, request: Request) -> Response:
        runner, posts = self._site.runner, request.method == "POST"
        if not is_organiser(request, self._site.pin):
            if posts:
                return page("login", 403, problem=_("Nothing was changed: please log in again."))
            return page("login", 403 if "file" in request.path_params else 200)
        if runner is None:
            return message(409, _("Another Kaitenban on this machine runs the event."))
        if not posts:
            return await run_in_threadpool(view, request, runner, {}, "")
        fields, file = await forms.read_form(request)
        if not same(fields.get("token", ""), form_token(request, self._site.pin)):
            problem = _("That form was not from this login. Open the page again.")
            refused = await run_in_threadpool(view, request, runner, {}, problem)
            refused.status_code = 403
            return refused
        try:
            then = await run_in_threadpool(self._act, request, runner, fields, file)
        except Refusal as refusal:
            typed = {} if isinstance(refusal, Stale) else fields
            return await run_in_threadpool(view, request, runner, typed, explain(refusal))
        return RedirectResponse(then or forms.posted_from(request), 303)

    def _act(
        self, request: Request, runner: HubRunner, fields: forms.Fields, file: bytes
    ) -> str | None:
        """Carry out a form. It returns the page to go to, if that is another."""
        hub, action, seen = runner.hub, fields.get("do"), forms.seen_in(fields)
        if action == "preview":
            key = self._lists.add(fields.get("names", ""), file, hub.attendance.entered())
            return f"/organiser/list/{key}"
        if action == "accept":
            key = request.path_params.get("list", "")
            preview = self._lists.preview(key, hub.attendance.entered(), request.query_params)
            if not is_fresh(entry_lists.rests_on(preview, hub.attendance.facts()), seen):
                raise Stale
            hub.do(entry_lists.accepted(preview, fields), seen)
            return "/organiser/players"
        if action == "venue":
            address, name = (fields.get(each, "").strip()[:64] for each in ("address", "wifi_name"))
            _save_venue(
                self._site, venue.Venue(address, name, fields.get("wifi_password", "")[:64])
            )
            return None
        if action == "share_club":
            self._site.share_club(fields.get("shared") == "true")
            return None
        if _carry_out_at_desk(hub.attendance, fields, seen):
            return None
        change, regulars = forms.command_of(fields), tuple[do.Arrival, ...]()
        if isinstance(change, do.NewEvent) and "regulars" in fields:
            regulars = self._regulars(history.last_event(hub).left)
        hub.do(change, seen)
        if additions := regulars and hub.attendance.entered().compare(regulars).additions:
            hub.do(do.Enter(additions))
        if isinstance(change, do.SetTable | do.AddTable | do.DissolveTable):
            is_open = hub.game.campaign and change.round == hub.game.campaign.open_round
            return "/organiser/round" if is_open else f"/organiser/results?round={change.round}"
        return "/organiser/players" if isinstance(change, do.NewEvent) else None

    def _regulars(self, last: Game) -> tuple[do.Arrival, ...]:
        return next_event.players(last, self._site.forgotten.ids(last.event))

    def _present(
        self, request: Request, runner: HubRunner, typed: forms.Fields, problem: str
    ) -> Response:
        name, steps = request.path_params["page"], history.steps(runner.hub)
        if name not in PAGES:
            return RedirectResponse("/organiser/round", 303)
        if steps.game.event is None or steps.game.event.ended:
            last = history.last_event(runner.hub)
            usual = next_event.choices(last.begun, runner.hub.default_scoring)
            name, values = "begin", Values(usual=usual, regulars=len(self._regulars(last.left)))
        else:
            values = PAGES[name](self._page_request(request, runner, steps.game))
            values["attendance"] = summary = runner.attendance.summary()
            has_news = summary.is_open or summary.disputes or not steps.game.event.rounds
            is_news_here = name in ("round", "results") and has_news
            values["shows_attendance"] = name == "players" or is_news_here
        return self._page(name, request, steps.facts, problem, typed=typed, steps=steps, **values)

    def _preview(
        self, request: Request, runner: HubRunner, _typed: forms.Fields, problem: str
    ) -> Response:
        key, facts = request.path_params["list"], runner.attendance.facts()
        values = Values(preview=None)
        if key in self._lists and facts.event:
            try:
                preview = self._lists.preview(
                    key, runner.attendance.entered(), request.query_params
                )
                values = {"preview": preview, "seen": mark(entry_lists.rests_on(preview, facts))}
            except Refusal as refusal:
                problem = explain(refusal)
        return self._page("preview", request, facts, problem, **values)

    def _events(self, request: Request, runner: HubRunner, *_refused: object) -> Response:
        values = {"events": history.events(runner.hub), "dates": history.dates(runner.hub)}
        return self._page("events", request, runner.attendance.facts(), "", **values)

    def _earlier(self, request: Request, runner: HubRunner, *_refused: object) -> Response:
        earlier = _game_named(request, runner.hub)
        values = results_page(self._page_request(request, runner, earlier))
        values |= {"earlier": earlier, "folder": request.url.path}
        return self._page("earlier", request, runner.attendance.facts(), "", **values)

    def _export(self, request: Request, runner: HubRunner, *_refused: object) -> Response:
        game = _game_named(request, runner.hub)
        files = csv_export.csv_files(game.campaign, game.event) if game.campaign else {}
        if (name := request.path_params["file"]) not in files:
            raise HTTPException(404)
        saved_as = {"content-disposition": f'attachment; filename="{name}"'}
        return Response(files[name], headers=saved_as, media_type="text/csv")

    def _page_request(self, request: Request, runner: HubRunner, game: Game) -> Asked:
        assert game.event and game.campaign
        browser = paging.Browser(request.query_params)
        return Asked(request, browser, self._site, runner, game.event, game.campaign)

    def _page(
        self, name: str, request: Request, facts: Facts, problem: str, /, **values: object
    ) -> Response:
        return page(
            f"organiser/{name}",
            409 if problem else 200,
            page=name,
            game=Game(None, facts.campaign, facts.event),
            hidden=HiddenFields(facts, form_token(request, self._site.pin)),
            problem=problem,
            token=form_token(request, self._site.pin),
            machine=(self._site.names_path, self._site.decks_path, self._site.links().club),
            failures=[*map(failure_text, self._site.failures.jobs)],
            browser=paging.Browser(request.query_params),
            player_options=paging.player_options,
            **values,
        )


def _carry_out_at_desk(attendance: Attendance, fields: forms.Fields, seen: str) -> bool:
    """Carry out a form about check-in or a dispute, and say whether it was one."""
    player, number, table = (
        paging.number_in(fields.get(name, "")) for name in ("player", "round", "table")
    )
    match fields.get("do"):
        case "open":
            attendance.set_open(True, "club" in fields, seen)
        case "shut":
            attendance.set_open(False, attendance.record.offers_club, seen)
        case "here":
            attendance.mark_here(player, seen)
        case "free" | "refuse" as action:
            attendance.release(player, action == "refuse", seen)
        case "drop_missing":
            attendance.drop_missing(seen)
        case "keep":
            attendance.keep_result(number, table, seen)
        case _:
            return False
    return True


def _save_venue(site: Site, chosen: venue.Venue) -> None:
    try:
        venue.save(site.data, chosen)
    except Problem as problem:
        raise Refusal(Code.NOT_SAVED, str(problem)) from None


def _game_named(request: Request, hub: Hub) -> Game:
    """The event in the address, or else the latest."""
    if "event" not in request.path_params:
        return hub.game
    for game in history.events(hub, paging.number_in(request.path_params["event"])).values():
        return game
    raise HTTPException(404)
