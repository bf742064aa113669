"""The organiser's routes. Every form posts to the page that it is on."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from kaitenban.event import history
from kaitenban.event.hub import Hub
from kaitenban.event.hub_runner import HubRunner
from kaitenban.web import entry_lists, forms
from kaitenban.web.login import Login, form_token, is_organiser, same
from kaitenban.web.organiser_pages import PAGES, Asked, Values, disputed_tables, results_page
from kaitenban.web.site import Site, message, page
from kaitenban_engine import commands as do
from kaitenban_engine.event.state import Event
from kaitenban_engine.game import Game
from kaitenban_engine.refusal import Code, Refusal
from kaitenban_ui.language import _
from kaitenban_ui.views import csv_export, event_text
from kaitenban_ui.views.notices import failure_text
from kaitenban_ui.views.refusals import explain
from kaitenban_ui.web import paging
from kaitenban_ui.web.fingerprints import mark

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
            return await run_in_threadpool(view, request, runner, fields, explain(refusal))
        return RedirectResponse(then or forms.posted_from(request), 303)

    def _act(
        self, request: Request, runner: HubRunner, fields: forms.Fields, file: bytes
    ) -> str | None:
        """Carry out a form. It returns the page to go to, if that is another."""
        hub, action = runner.hub, fields.get("do")
        if action in ("undo", "redo"):
            command = do.Undo() if action == "undo" else do.Redo()
            hub.do(command, lambda _game: _is_next_step(hub, action, fields))
            return None
        if action == "preview":
            return f"/organiser/list/{self._lists.add(fields.get('names', ''), file, _on(hub))}"
        if action == "accept":
            key = request.path_params.get("list", "")
            preview = self._lists.preview(key, _on(hub), request.query_params)
            hub.do(
                entry_lists.accepted(preview, fields),
                lambda _game: fields.get("seen") == entry_lists.mark(preview, _on(hub)),
            )
            return "/organiser/players"
        change = forms.command_of(fields)
        if isinstance(change, do.CloseRound):
            hub.do(change, partial(_saw_every_dispute, runner, fields))
        else:
            hub.do(change, forms.as_seen(fields, change))
        if isinstance(change, do.SetTable | do.AddTable | do.DissolveTable):
            is_open = hub.game.campaign and change.round == hub.game.campaign.open_round
            return "/organiser/round" if is_open else f"/organiser/results?round={change.round}"
        return "/organiser/players" if isinstance(change, do.NewEvent) else None

    def _present(
        self, request: Request, runner: HubRunner, typed: forms.Fields, problem: str
    ) -> Response:
        name, steps = request.path_params["page"], history.steps(runner.hub)
        if name not in PAGES:
            return RedirectResponse("/organiser/round", 303)
        if steps.game.event is None or steps.game.event.ended:
            name, values = "begin", Values(default_scoring=runner.hub.default_scoring)
        else:
            values = PAGES[name](self._asked(request, runner, steps.game))
            values["attendance"] = runner.attendance.summary()
        return self._page(name, request, steps.game, problem, typed=typed, steps=steps, **values)

    def _preview(
        self, request: Request, runner: HubRunner, _typed: forms.Fields, problem: str
    ) -> Response:
        key, game = request.path_params["list"], runner.hub.game
        values = Values(preview=None)
        if key in self._lists and game.event:
            try:
                preview = self._lists.preview(key, game.event, request.query_params)
                values = {"preview": preview, "seen": entry_lists.mark(preview, game.event)}
            except Refusal as refusal:
                problem = explain(refusal)
        return self._page("preview", request, game, problem, **values)

    def _events(self, request: Request, runner: HubRunner, *_refused: object) -> Response:
        events = history.events(runner.hub)
        return self._page("events", request, runner.hub.game, "", events=events)

    def _earlier(self, request: Request, runner: HubRunner, *_refused: object) -> Response:
        earlier = _game_named(request, runner.hub)
        values = results_page(self._asked(request, runner, earlier))
        folder = request.url.path
        return self._page(
            "earlier", request, runner.hub.game, "", earlier=earlier, folder=folder, **values
        )

    def _export(self, request: Request, runner: HubRunner, *_refused: object) -> Response:
        game = _game_named(request, runner.hub)
        files = csv_export.csv_files(game.campaign, game.event) if game.campaign else {}
        if (name := request.path_params["file"]) not in files:
            raise HTTPException(404)
        saved_as = {"content-disposition": f'attachment; filename="{name}"'}
        return Response(files[name], headers=saved_as, media_type="text/csv")

    def _asked(self, request: Request, runner: HubRunner, game: Game) -> Asked:
        assert game.event and game.campaign
        browser = paging.Browser(request.query_params)
        return Asked(request, browser, self._site, runner, game.event, game.campaign)

    def _page(
        self, name: str, request: Request, game: Game, problem: str, /, **values: object
    ) -> Response:
        return page(
            f"organiser/{name}",
            409 if problem else 200,
            page=name,
            game=game,
            problem=problem,
            token=form_token(request, self._site.pin),
            names_path=self._site.names_path,
            failures=[*map(failure_text, self._site.failures.jobs)],
            browser=paging.Browser(request.query_params),
            player_options=paging.player_options,
            event_text=event_text,
            **values,
        )


def _on(hub: Hub) -> Event:
    if (event := hub.event) is None:
        raise Refusal(Code.NOT_EXPECTED, "The event has ended, and takes no entries.", "ended")
    return event


def _is_next_step(hub: Hub, action: str, fields: forms.Fields) -> bool:
    """Whether the step that the button named is still the one that would be undone or redone."""
    steps = history.steps(hub)
    step = steps.undo if action == "undo" else steps.redo
    return step is not None and fields.get("seen") == str(step.id)


def _saw_every_dispute(runner: HubRunner, fields: forms.Fields, game: Game) -> bool:
    """Whether a form to close the round showed its results, and the disputes, as they are now."""
    disputed = disputed_tables(game.event, runner) if game.event else []
    return fields.get("seen") == mark(game, "close", *chain(*disputed))


def _game_named(request: Request, hub: Hub) -> Game:
    """The event in the address, or else the latest."""
    if "event" not in request.path_params:
        return hub.game
    for game in history.events(hub, paging.number_in(request.path_params["event"])).values():
        return game
    raise HTTPException(404)
