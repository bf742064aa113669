"""What anyone may read."""

import asyncio
from functools import lru_cache

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from kaitenban.scoreboard.updates import Update, Versions
from kaitenban.scripting import answers
from kaitenban.web.public.public_view import PublicView
from kaitenban.web.server import stream
from kaitenban.web.site import as_json, message, page
from kaitenban_engine.event.state import MAX_TABLES
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_ui.language import Language, _, language
from kaitenban_ui.views.event import bulletin_text
from kaitenban_ui.views.story import story_bulletin
from kaitenban_ui.views.story.story_champion import ChampionStory
from kaitenban_ui.web import art_files

ART_SECONDS = 3600


class Spectators:
    """The routes that need no login."""

    def __init__(self, public: PublicView, live: stream.Stream) -> None:
        self._public, self._stream = public, live
        self._versions = Versions()
        self._drawing = asyncio.Lock()  # so that a crowd has the picture drawn once
        self.routes = [
            Route("/", self._scoreboard),
            Route("/overlay", self._overlay),
            Route("/why/{faction}", self._why),
            Route("/champion.png", self._champion),
            Route("/api/stream", self._listen),
            Route("/api/state", self._state),
            Route("/api/bulletin", self._bulletin),
            Route("/art/{name}", _art),
        ]

    async def _scoreboard(self, _request: Request) -> Response:
        bulletin, tables = (await self._stream.catch_up()).bulletin, range(MAX_TABLES + 1)
        parts, links = self._stream.parts(), self._public.links()
        return page("spectator", bulletin=bulletin, parts=parts, tables=tables, links=links)

    async def _overlay(self, request: Request) -> Response:
        await self._stream.catch_up()
        tables = {str(number): number for number in range(1, MAX_TABLES + 1)}
        table = tables.get(request.query_params.get("table", ""), 1)
        return page("overlay", parts=self._stream.parts(), tables=(0, table))

    async def _why(self, request: Request) -> Response:
        bulletin, faction = (await self._stream.catch_up()).bulletin, request.path_params["faction"]
        if faction not in FACTIONS:
            raise HTTPException(404)
        asked = story_bulletin.reasons(bulletin, Faction(faction))
        if bulletin.kind != "event" and (why := self._public.why_at_event(Faction(faction))):
            asked = {"stake": why}
        return page("why", asked=asked, turns=bulletin.campaign and bulletin.campaign.turns)

    async def _champion(self, _request: Request) -> Response:
        if (story := bulletin_text.champion((await self._stream.catch_up()).bulletin)) is None:
            return message(404, _("There is no champion yet."))
        async with self._drawing:
            png = await run_in_threadpool(_champion_picture, story, language.get())
        return Response(png, media_type="image/png")

    async def _listen(self, _request: Request) -> Response:
        if self._stream.listeners >= stream.MAX_LISTENERS:
            full = f"There is room for {stream.MAX_LISTENERS} spectators."
            return PlainTextResponse(full, 503, {"connection": "close"})
        return StreamingResponse(self._stream.listen(), media_type="text/event-stream")

    async def _state(self, _request: Request) -> Response:
        edition = await self._stream.catch_up()
        return as_json(answers.state(self._public.game(edition)))

    async def _bulletin(self, request: Request) -> Response:
        bulletin, now, *_rest = await self._stream.catch_up()
        change = self._versions.since(request.query_params.get("since", ""), bulletin)
        return as_json(Update(*change, now, self._public.address()))


@lru_cache(maxsize=2)
def _champion_picture(story: ChampionStory, _written_in: Language) -> bytes:
    from kaitenban_ui.screens.pictures.png import draw_png
    from kaitenban_ui.screens.pictures.poster import champion_poster

    return champion_poster(draw_png, story)


async def _art(request: Request) -> Response:
    if (drawing := art_files.files().get(request.path_params["name"])) is None:
        raise HTTPException(404)
    return Response(drawing, 200, {"cache-control": f"max-age={ART_SECONDS}"}, "image/svg+xml")
