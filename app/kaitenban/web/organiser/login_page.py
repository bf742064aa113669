"""The organiser's login. It is signed with the stored PIN, so a new PIN logs everyone out."""

import hmac

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from kaitenban.web.credentials import same, sender
from kaitenban.web.organiser.login_store import LOGIN_SECONDS
from kaitenban.web.organiser.organiser_pin import THIS_MACHINE, Limiter, OrganiserPin
from kaitenban.web.site import page
from kaitenban_ui.language import _

COOKIE = "organiser"


def _signature(pin: OrganiserPin, text: str) -> str:
    return hmac.new(pin.stored(), text.encode(errors="replace"), "sha256").hexdigest()


def is_organiser(request: Request, pin: OrganiserPin) -> bool:
    nonce, _dot, signature = request.cookies.get(COOKIE, "").partition(".")
    is_signed = bool(pin.stored()) and same(signature, _signature(pin, f"login {nonce}"))
    return is_signed and pin.logins.holds(nonce)


def form_token(request: Request, pin: OrganiserPin) -> str:
    """The CSRF token for this login. Another site can send the cookie, but cannot read this."""
    return _signature(pin, f"form {request.cookies.get(COOKIE)}")


class Login:
    """The routes by which the organiser logs in with the PIN, and out."""

    def __init__(self, pin: OrganiserPin) -> None:
        self._pin, self._limiter = pin, Limiter()

    async def log_in(self, request: Request) -> Response:
        guess = str((await request.form(max_files=0)).get("pin", ""))
        if not self._limiter.allows(sender(request)):
            return page("login", 429, problem=_("Too many tries. Wait five minutes."))
        if not await run_in_threadpool(self._pin.matches, guess):
            return page("login", 403, problem=_("That is not the PIN."))
        self._limiter.forgive(sender(request))
        return await self._logged_in()

    async def with_ticket(self, request: Request) -> Response:
        """Log in a browser that the table's own screen has opened."""
        if sender(request) == THIS_MACHINE and self._pin.takes_ticket(
            request.path_params["ticket"]
        ):
            return await self._logged_in()
        return RedirectResponse("/organiser", 303)

    async def _logged_in(self) -> Response:
        nonce = await run_in_threadpool(self._pin.logins.begin)
        response = RedirectResponse("/organiser", 303)
        cookie = f"{nonce}.{_signature(self._pin, f'login {nonce}')}"
        response.set_cookie(COOKIE, cookie, LOGIN_SECONDS, httponly=True, samesite="strict")
        return response

    async def log_out(self, request: Request) -> Response:
        nonce = request.cookies.get(COOKIE, "").partition(".")[0]
        await run_in_threadpool(self._pin.logins.end, nonce)
        response = RedirectResponse("/", 303)
        response.delete_cookie(COOKIE)
        return response
