"""What the players' pages share: a phone's cookie, a limit on its requests, and cheap polling."""

import secrets
import time
from collections import deque
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response

from kaitenban.event.attendance import phone_id
from kaitenban.event.hub import Hub
from kaitenban.web.site import Site

COOKIE = "player"
COOKIE_SECONDS = 30 * 24 * 3600
MOST_REQUESTS, WINDOW_SECONDS = 20, 60


def hub_of(site: Site) -> Hub | None:
    """The hub, if an event is on."""
    return site.runner.hub if site.runner and site.runner.hub.event else None


def phone_of(request: Request) -> str | None:
    cookie = request.cookies.get(COOKIE)
    return phone_id(cookie) if cookie else None


def with_cookie(request: Request, response: Response) -> Response:
    """A phone has its cookie before it claims a name, so an answer that is lost loses nothing."""
    cookie = request.cookies.get(COOKIE) or secrets.token_hex(16)
    response.set_cookie(COOKIE, cookie, COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


def is_current(request: Request, version: str) -> bool:
    """Whether this is a poll from a page that shows this version already."""
    return request.method == "GET" and request.headers.get("x-version") == version


class RateLimit:
    """Allows each sender so many requests a minute. Use it only on the server's loop."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._requests: deque[tuple[float, str]] = deque()

    def allows(self, who: str) -> bool:
        while self._requests and self._clock() - self._requests[0][0] >= WINDOW_SECONDS:
            self._requests.popleft()
        if sum(each == who for _at, each in self._requests) >= MOST_REQUESTS:
            return False
        self._requests.append((self._clock(), who))
        return True
