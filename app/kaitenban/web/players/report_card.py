"""The page behind a table's printed card, on which its players report their result."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from kaitenban.event.hub import Hub
from kaitenban.web import forms
from kaitenban.web.credentials import same
from kaitenban.web.site import Site, message, page
from kaitenban_engine import commands as do
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_ui.language import _
from kaitenban_ui.state.attendance import KEPT
from kaitenban_ui.views.refusals import explain
from kaitenban_ui.web.hidden_fields import HiddenFields
from kaitenban_ui.web.paging import number_in


class ReportCards:
    """`/report/TABLE/KEY`, for whoever has that table's card."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.routes = [Route("/report/{table}/{key}", self._report, methods=["GET", "POST"])]

    async def _report(self, request: Request) -> Response:
        runner, table = self._site.runner, number_in(request.path_params["table"])
        event = runner.hub.event if runner else None
        key = request.path_params["key"]
        if not (runner and event and same(key, runner.hub.keys.form_key(event.id, table))):
            return message(404, _("This code is not for the present event. Ask the organiser."))
        if request.method == "POST":
            fields, _file = await forms.read_form(request)
            try:
                await run_in_threadpool(_send_result, runner.hub, table, fields)
            except Refusal as refusal:
                return _report_page(self._site, runner.hub, table, explain(refusal))
            return RedirectResponse(request.url.path, 303)
        return _report_page(self._site, runner.hub, table)


def _report_page(site: Site, hub: Hub, table: int, problem: str = "") -> Response:
    facts = hub.attendance.facts()
    assert facts.event and facts.campaign
    number = len(facts.event.rounds)
    pod, objection = facts.event.pod(number, table), facts.objections.get((number, table))
    is_theirs = pod is not None and pod.reporter in (None, "phone") and objection != KEPT
    return page(
        "report",
        409 if problem else 200,
        problem=problem,
        event=site.forgotten.hide_in_event(facts.event),
        hidden=HiddenFields(facts),
        number=number,
        table=table,
        pod=pod,
        is_disputed=objection not in (None, KEPT),
        can_send=is_theirs and facts.campaign.open_round,
    )


def _send_result(hub: Hub, table: int, fields: forms.Fields) -> None:
    """Report a result for the table in the URL. A form that names another is refused."""
    sent = forms.command_of({**fields, "do": "report"})
    if not isinstance(sent, do.Report) or sent.table != table or sent.places is None:
        raise BadCommand("A table can report only its own places.", "organiser")
    with hub.reading():
        if hub.attendance.facts().objections.get((sent.round, table)) == KEPT:
            raise Refusal(Code.NOT_EXPECTED, "The organiser has kept this result.", "organiser")
        hub.do(do.Report(sent.round, table, sent.places, by="phone"), forms.seen_in(fields))
