"""What the players' pages share: a phone's cookie, and cheap polling."""

import secrets

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from kaitenban.event.attendance import phone_id
from kaitenban.event.hub import Hub
from kaitenban.web.site import Site

COOKIE = "player"
LEAVE_LINE = "openExternalBrowser=1"
COOKIE_SECONDS = 30 * 24 * 3600


def hub_of(site: Site) -> Hub | None:
    """The hub, if an event is on."""
    return site.runner.hub if site.runner and site.runner.hub.event else None


def hub_of_player(site: Site, phone: str | None) -> Hub | None:
    """The hub, if this phone has checked in to its latest event, which may have ended."""
    hub = site.runner.hub if site.runner else None
    if not (hub and phone and (event := hub.game.event)):
        return None
    return None if hub.attendance.record.player_of(event, phone) is None else hub


def phone_of(request: Request) -> str | None:
    cookie = request.cookies.get(COOKIE)
    return phone_id(cookie) if cookie else None


def with_cookie(request: Request, response: Response) -> Response:
    """Give the phone its cookie, before it claims a name, so a lost answer loses nothing."""
    cookie = request.cookies.get(COOKIE) or secrets.token_hex(16)
    response.set_cookie(COOKIE, cookie, COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


def is_current(request: Request, version: str) -> bool:
    """Whether this is a poll from a page that shows this version already."""
    return request.method == "GET" and request.headers.get("x-version") == version


def is_in_line(request: Request) -> bool:
    """Whether this is the browser inside the LINE app, whose cookies the usual one lacks."""
    return " Line/" in request.headers.get("user-agent", "")


def out_of_line(request: Request) -> Response | None:
    """The way to the phone's usual browser, for a first visit from LINE's."""
    if request.method != "GET" or request.url.query or not is_in_line(request):
        return None
    return RedirectResponse(f"{request.url.path}?{LEAVE_LINE}", 303)
