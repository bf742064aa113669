"""The results of the event that has ended, until the next begins."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kaitenban.web.public.public_view import PublicView
from kaitenban.web.site import message, page
from kaitenban_ui.language import _
from kaitenban_ui.views.story import story_lineup


class LastEvent:
    """`/results`."""

    def __init__(self, public: PublicView) -> None:
        self._public = public
        self.routes = [Route("/results", self._show)]

    def _show(self, _request: Request) -> Response:
        if (bulletin := self._public.last_event()) is None:
            return message(404, _("There are no results to show."))
        lineup = story_lineup.in_bulletin(bulletin)
        champions = [*map(lineup.everyone, bulletin.board.champions if bulletin.board else ())]
        return page("results", bulletin=bulletin, lineup=lineup, champions=champions)
