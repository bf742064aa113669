"""What each of the organiser's pages shows: the values for its template."""

from collections.abc import Callable
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request

from kaitenban.event.hub_runner import HubRunner
from kaitenban.system.http_client import DEFAULT_PORT
from kaitenban.web.site import Site
from kaitenban_engine.event import scoring
from kaitenban_engine.event.reducer import FINALISTS
from kaitenban_engine.event.state import MAX_ROUNDS, MAX_TABLES, Event
from kaitenban_engine.match.state import MAX_SEATS
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.views import words
from kaitenban_ui.views.refusals import explain
from kaitenban_ui.views.story_lineup import Lineup
from kaitenban_ui.web.paging import Browser, number_in

SPARE_TABLES = 2

Values = dict[str, object]


class Asked(NamedTuple):
    """A request for a page, and the event that it is about."""

    request: Request
    browser: Browser
    site: Site
    runner: HubRunner
    event: Event
    campaign: Campaign


def round_page(asked: Asked) -> Values:
    event, campaign, hub = asked.event, asked.campaign, asked.runner.hub
    number = campaign.open_round
    has_room = not event.final and 0 < campaign.settled < MAX_ROUNDS
    ranked = scoring.standings(event) if has_room and not number else []
    ranked = [each for each in ranked if not each.dropped]
    unseated = _unseated(event, number) if number else []
    return {
        "now": hub.now(),
        "champions": [words.faction(each) for each in campaign.champions],
        "tables": asked.browser.tables(event, number) if number else None,
        "unseated": unseated,
        "waiting": [event.entrants[each].name for each in unseated],
        "gaps": _gaps(asked),
        "finalists": ranked[:FINALISTS],
        "level": [e for e in ranked[FINALISTS:] if e.place == ranked[FINALISTS - 1].place],
        "disputes": _changed_by_machines(event),
        "disputed": disputed_tables(event, asked.runner),
        "unsaved": {table: explain(why) for table, why in hub.unsaved.items()},
        "quiet": set(filter(hub.is_quiet, hub.joined)),
    }


def players_page(asked: Asked) -> Values:
    event = asked.event
    factions = [each.faction for each in event.entrants if not each.dropped]
    return {
        "entrants": asked.browser.entrants(event),
        "tally": {faction: factions.count(faction) for faction in FACTIONS},
        "have_sat": {player for pods in event.rounds for pod in pods for player in pod.players},
    }


def results_page(asked: Asked) -> Values:
    event, wanted = asked.event, number_in(asked.request.query_params.get("round", ""))
    shown = min(wanted or MAX_ROUNDS, len(event.rounds))
    return {
        "shown": shown,
        "tables": asked.browser.tables(event, shown) if shown else None,
        "standings": asked.browser.standings(scoring.standings(event)),
        "lineup": Lineup({}),
        "gaps": _gaps(asked),
    }


def table_page(asked: Asked) -> Values:
    """The players of one table, or of a new one if the address has `new` for its number."""
    event, path = asked.event, asked.request.path_params
    number, table = number_in(path.get("round", "")), number_in(path.get("table", ""))
    pod = event.pod(number, table)
    if not 1 <= number <= len(event.rounds) or (table and pod is None):
        raise HTTPException(404)
    is_open = number == asked.campaign.open_round
    waiting = _unseated(event, number) if is_open else []
    players = pod.players if pod else waiting[: 5 if len(waiting) == 5 else 4]
    seats = [*players, *[None] * max(4 - len(players), 1)][:MAX_SEATS]
    return {"number": number, "table": table, "pod": pod, "seats": seats, "is_open": is_open}


def tables_page(asked: Asked) -> Values:
    event, runner, hub = asked.event, asked.runner, asked.runner.hub
    needed = max([-(-len(event.entrants) // 4), *map(len, event.rounds), *hub.joined])
    return {
        "tables": asked.browser.cards(min(needed + SPARE_TABLES, MAX_TABLES)),
        "joined": hub.joined,
        "quiet": set(filter(hub.is_quiet, hub.joined)),
        "keys": hub.keys,
        "broker": runner.broker_is_up,
        "broker_problem": runner.problem,
        "address": asked.site.address(),
        "default_port": DEFAULT_PORT,
        "lan": asked.site.lan,
    }


def settings_page(asked: Asked) -> Values:
    return {"gaps": _gaps(asked)}


PAGES: dict[str, Callable[[Asked], Values]] = {
    "round": round_page,
    "players": players_page,
    "results": results_page,
    "table": table_page,
    "tables": tables_page,
    "settings": settings_page,
}


def disputed_tables(event: Event, runner: HubRunner) -> list[tuple[int, int]]:
    """The round and table of each result that a player or a table's machine disputes."""
    by_players = [(each.round, each.table) for each in runner.attendance.record.disputes(event)]
    return sorted({*by_players, *_changed_by_machines(event)})


def _changed_by_machines(event: Event) -> list[tuple[int, int]]:
    return [
        (number, table)
        for number, pods in enumerate(event.rounds, start=1)
        for table, pod in enumerate(pods, start=1)
        if pod.disputed
    ]


def _unseated(event: Event, number: int) -> list[int]:
    """Those who wait for a table. Nobody waits for one in the final."""
    if event.final and event.final.round == number:
        return []
    seated = {player for pod in event.rounds[number - 1] for player in pod.players}
    return [player for player in event.playing if player not in seated]


def _gaps(asked: Asked) -> dict[int, list[int]]:
    """By closed round, its tables that have no result."""
    closed = range(1, asked.campaign.settled + 1)
    return {number: tables for number in closed if (tables := asked.event.missing(number))}
