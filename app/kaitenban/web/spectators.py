"""What anyone may read."""

import msgspec
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from kaitenban.scoreboard.feeds import Sent
from kaitenban.scripting import answers
from kaitenban.web import stream
from kaitenban.web.site import Site, page
from kaitenban_engine.event.state import MAX_TABLES


class Spectators:
    """The routes that need no login."""

    def __init__(self, site: Site, live: stream.Stream) -> None:
        self._site, self._stream = site, live
        self.routes = [
            Route("/", self._scoreboard),
            Route("/overlay", self._overlay),
            Route("/api/stream", self._listen),
            Route("/api/state", self._state),
            Route("/api/bulletin", self._bulletin),
        ]

    async def _scoreboard(self, _request: Request) -> Response:
        self._stream.refresh()
        return page("spectator", parts=self._stream.parts(), tables=range(MAX_TABLES + 1))

    async def _overlay(self, request: Request) -> Response:
        self._stream.refresh()
        tables = {str(number): number for number in range(1, MAX_TABLES + 1)}
        table = tables.get(request.query_params.get("table", ""), 1)
        return page("overlay", parts=self._stream.parts(), tables=(0, table))

    async def _listen(self, _request: Request) -> Response:
        if self._stream.listeners >= stream.MAX_LISTENERS:
            full = f"There is room for {stream.MAX_LISTENERS} spectators."
            return PlainTextResponse(full, 503, {"connection": "close"})
        return StreamingResponse(self._stream.listen(), media_type="text/event-stream")

    async def _state(self, _request: Request) -> Response:
        edition = self._stream.refresh()
        game = self._site.table.game()
        if edition.bulletin.kind == "event":
            game = replace(game, campaign=edition.bulletin.campaign)
        return _json(answers.state(game))

    async def _bulletin(self, _request: Request) -> Response:
        bulletin, now, _address = self._stream.refresh()
        return _json(Sent(bulletin, now, self._site.address() if self._site.lan else None))


def _json(content: object) -> Response:
    return Response(msgspec.json.encode(content), media_type="application/json")
