"""uvicorn on a thread of its own, with a limit on connections."""

import asyncio
import logging
import mimetypes
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from uvicorn.protocols.http.h11_impl import H11Protocol

from kaitenban.system.problem import Problem
from kaitenban.web.organiser.routes import Organiser
from kaitenban.web.players.checkin import CheckIn
from kaitenban.web.players.my_page import PersonalPages
from kaitenban.web.players.report_card import ReportCards
from kaitenban.web.public.club import ClubPages
from kaitenban.web.public.last_event import LastEvent
from kaitenban.web.public.public_view import PublicView
from kaitenban.web.public.spectators import Spectators
from kaitenban.web.server.guard import Guard
from kaitenban.web.server.repeats import Repeats
from kaitenban.web.server.stream import Stream
from kaitenban.web.site import Site, message
from kaitenban.web.table.backup_download import BackupDownload
from kaitenban.web.table.decks import DeckPages
from kaitenban.web.table.names import NamesPage
from kaitenban.web.table.seat import Seats
from kaitenban.web.table.table_machines import TableMachines
from kaitenban_ui.language import _
from kaitenban_ui.web.pages import STATIC

MAX_CONNECTIONS = 2000
MAX_HEADER_BYTES = 16_000
HEADER_SECONDS = 15
STALLED_MILLISECONDS = 60_000
UNREAD_SECONDS = 10
ACCEPT_RETRY_SECONDS = 0.02
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
"""Windows' registry may say otherwise, and a browser would then use no script or style."""
SEND_BUFFER_BYTES = 64_000  # or the kernel would hold megabytes for each phone that reads nothing

log = logging.getLogger(__name__)


class _Connection(H11Protocol):
    """An HTTP connection that is dropped when idle or unread, or when there are too many.

    uvicorn would keep one that never finishes a request for ever.
    """

    _unread: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MAX_CONNECTIONS:
            transport.abort()
        else:
            self.loop.call_later(HEADER_SECONDS, self._drop_if_idle, None)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._unread = self.loop.call_later(UNREAD_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._unread:
            self._unread.cancel()

    def _drop_if_idle(self, last: object) -> None:
        if self.cycle is None or (self.cycle is last and self.cycle.response_complete):
            self.transport.abort()
        elif not self.transport.is_closing():
            self.loop.call_later(HEADER_SECONDS, self._drop_if_idle, self.cycle)


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=1024)
    except OSError as error:
        cause = f"Cannot serve on port {port}: {(error.strerror or '').partition(' (')[0]}."
        raise Problem(f"{cause} Choose another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    if sys.platform == "linux":  # frees the place of a phone that left without a word
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_MILLISECONDS)
    return listener


async def _accept(listener: socket.socket, connection: Callable[[], _Connection]) -> None:
    """Take connections until cancelled.

    asyncio's own server on Windows closes the listener for good when one is reset too early.
    """
    loop = asyncio.get_running_loop()

    async def set_up(accepted: socket.socket) -> None:
        try:
            await loop.connect_accepted_socket(connection, accepted)
        except OSError:
            accepted.close()

    listener.setblocking(False)
    async with asyncio.TaskGroup() as tasks:
        while True:
            try:
                accepted, _address = await loop.sock_accept(listener)
            except OSError as error:
                log.debug("A connection could not be accepted: %s", error)
                await asyncio.sleep(ACCEPT_RETRY_SECONDS)
            else:
                tasks.create_task(set_up(accepted))


def _allow_enough_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 2 * MAX_CONNECTIONS):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _application(site: Site, public: PublicView, stream: Stream) -> Starlette:
    return Starlette(
        routes=[
            *Spectators(public, stream).routes,
            *ReportCards(site).routes,
            *NamesPage(site).routes,
            *TableMachines(site).routes,
            *Seats(site).routes,
            *ClubPages(public).routes,
            *LastEvent(public).routes,
            *DeckPages(site).routes,
            *BackupDownload(site).routes,
            *CheckIn(public).routes,
            *PersonalPages(site).routes,
            *Organiser(site).routes,
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        middleware=[
            Middleware(Guard, site),
            Middleware(GZipMiddleware, compresslevel=5),
            Middleware(Repeats),
        ],
        exception_handlers={
            404: lambda _request, _error: message(404, _("There is no such page.")),
            ClientDisconnect: lambda _request, _error: Response(status_code=400),
        },
    )


@contextmanager
def serving(site: Site, listener: socket.socket) -> Iterator[None]:
    _allow_enough_files()
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
    public = PublicView(site)
    stream = Stream(public.feed)
    config = uvicorn.Config(
        _application(site, public, stream),
        http=_Connection,
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,  # addresses hold keys
        proxy_headers=False,  # or anyone could claim a fresh address for each guess
        server_header=False,
        h11_max_incomplete_event_size=MAX_HEADER_BYTES,
        timeout_graceful_shutdown=3,
    )
    config.load()
    server = uvicorn.Server(config)
    connection = partial(_Connection, config, server.server_state, {})

    async def serve(stopping: threading.Event) -> None:
        running = asyncio.create_task(server.serve(sockets=[]))
        accepting = asyncio.create_task(_accept(listener, connection))
        try:
            await stream.run(lambda: stopping.is_set() or running.done() or accepting.done())
            await asyncio.sleep(0.05)
        finally:
            accepting.cancel()
            with suppress(asyncio.CancelledError):
                await accepting
            for each in list(server.server_state.connections):
                each.transport.abort()
            server.should_exit = True
            await running

    with site.failures.worker("web", lambda stopping: asyncio.run(serve(stopping))):
        yield
