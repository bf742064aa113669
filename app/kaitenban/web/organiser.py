"""The organiser's pages. Every form posts to the page that it is on."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from kaitenban.event.hub_runner import HubRunner
from kaitenban.system.http_client import DEFAULT_PORT
from kaitenban.web import forms
from kaitenban.web.login import Login, form_token, is_organiser, same
from kaitenban.web.site import Site, message, page
from kaitenban_engine import commands as do
from kaitenban_engine.event import scoring
from kaitenban_engine.event.state import MAX_TABLES, Event
from kaitenban_engine.game import Game
from kaitenban_engine.refusal import Refusal
from kaitenban_ui.language import _
from kaitenban_ui.state.bulletin import Bulletin
from kaitenban_ui.views import bulletin_text, csv_export, story_lineup
from kaitenban_ui.views.notices import failure_text
from kaitenban_ui.views.refusals import explain

PAGES = ("round", "players", "results", "tables", "settings")
SPARE_TABLES = 2


class Organiser:
    """The routes behind the organiser's PIN."""

    def __init__(self, site: Site) -> None:
        self._site, login = site, Login(site.pin)
        self.routes = [
            Route("/organiser", self._page),
            Route("/organiser/login", login.log_in, methods=["POST"]),
            Route("/organiser/logout", login.log_out, methods=["POST"]),
            Route("/organiser/export/{file}", self._export),
            Route("/organiser/{page}", self._page, methods=["GET", "POST"]),
        ]

    async def _page(self, request: Request) -> Response:
        runner = self._site.runner
        if not is_organiser(request, self._site.pin):
            return page("login", 403 if request.method == "POST" else 200)
        if runner is None:
            return message(409, _("Another Kaitenban on this machine runs the event."))
        if request.path_params.get("page") not in PAGES:
            return RedirectResponse("/organiser/round", 303)
        if request.method != "POST":
            return await run_in_threadpool(self._show, request, runner, {}, "")
        fields, file = await forms.read_form(request)
        if not same(fields.get("token", ""), form_token(request, self._site.pin)):
            return message(403, _("That form was not from this login. Open the page again."))
        return await run_in_threadpool(self._act, request, runner, fields, file)

    def _act(
        self, request: Request, runner: HubRunner, fields: forms.Fields, file: bytes
    ) -> Response:
        try:
            command = forms.command_of(fields, file, runner.hub.game)
            runner.hub.do(command, forms.as_seen(fields, command))
        except Refusal as refusal:
            return self._show(request, runner, fields, explain(refusal))
        if isinstance(command, do.NewEvent):
            return RedirectResponse("/organiser/players", 303)
        return RedirectResponse(f"{request.url.path}?{request.url.query}".rstrip("?"), 303)

    def _show(
        self, request: Request, runner: HubRunner, typed: forms.Fields, problem: str
    ) -> Response:
        game = runner.hub.game
        event = game.event if game.event and not game.event.ended else None
        name = request.path_params["page"] if event else "settings"
        return page(
            f"organiser/{name}",
            409 if problem else 200,
            page=name,
            game=game,
            token=form_token(request, self._site.pin),
            names_path=self._site.names_path,
            failures=[*map(failure_text, self._site.failures.jobs)],
            typed=typed,
            default_scoring=runner.hub.default_scoring,
            problem=problem,
            **(self._particulars(request, runner, game, event) if event else {}),
        )

    def _particulars(
        self, request: Request, runner: HubRunner, game: Game, event: Event
    ) -> dict[str, object]:
        hub, rounds = runner.hub, {str(n): n for n in range(1, len(event.rounds) + 1)}
        needed = max([-(-len(event.entrants) // 4), *hub.joined])
        return {
            "now": hub.now(),
            "progress": bulletin_text.progress(Bulletin("event", game.campaign)),
            "lineup": story_lineup.in_bulletin(Bulletin("event", game.campaign)),
            "standings": scoring.standings(event),
            "shown": rounds.get(request.query_params.get("round", ""), len(rounds)),
            "disputes": [
                (number, table)
                for number, pods in enumerate(event.rounds, start=1)
                for table, pod in enumerate(pods, start=1)
                if pod.disputed
            ],
            "unsaved": {table: explain(why) for table, why in hub.unsaved.items()},
            "tables": range(1, min(needed + SPARE_TABLES, MAX_TABLES) + 1),
            "joined": hub.joined,
            "quiet": [table for table in hub.joined if hub.is_quiet(table)],
            "keys": hub.keys,
            "broker": runner.broker_is_up,
            "broker_problem": runner.problem,
            "address": self._site.address(),
            "default_port": DEFAULT_PORT,
            "lan": self._site.lan,
        }

    def _export(self, request: Request) -> Response:
        if not is_organiser(request, self._site.pin):
            return page("login", 403)
        game = self._site.runner.hub.game if self._site.runner else Game()
        files = csv_export.csv_files(game.campaign, game.event) if game.campaign else {}
        if (name := request.path_params["file"]) not in files:
            return message(404, _("There is no such page."))
        saved_as = {"content-disposition": f'attachment; filename="{name}"'}
        return Response(files[name], headers=saved_as, media_type="text/csv")
