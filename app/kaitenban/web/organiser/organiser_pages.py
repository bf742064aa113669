"""What each of the organiser's pages shows: the values for its template."""

from collections.abc import Callable
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request

from kaitenban.event.hub_runner import HubRunner
from kaitenban.system.http_client import DEFAULT_PORT
from kaitenban.web import venue, visitors
from kaitenban.web.settings import lan_addresses
from kaitenban.web.site import Site
from kaitenban_engine.event import scoring
from kaitenban_engine.event.state import MAX_ROUNDS, MAX_TABLES, Event
from kaitenban_engine.match.state import MAX_SEATS
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.views import words
from kaitenban_ui.views.event import bulletin_text, checkin
from kaitenban_ui.views.event.round_page import RoundPage, gaps, misplaced, unseated
from kaitenban_ui.views.refusals import explain
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.web.paging import Browser, ListPage, number_in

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
    event, hub, number = asked.event, asked.runner.hub, asked.campaign.open_round
    return {
        "now": hub.now(),
        "round": RoundPage(event, asked.campaign, hub.attendance.summary()),
        "champions": [words.faction(each) for each in asked.campaign.champions],
        "tables": asked.browser.tables(event, number) if number else None,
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
    tables = asked.browser.tables(event, shown) if shown else None
    standings = asked.browser.standings(scoring.standings(event))
    pages_tables = tables and (asked.browser.find or tables.last > standings.last)
    return {
        "shown": shown,
        "tables": tables,
        "standings": standings,
        "paged": tables if pages_tables else standings,
        "lineup": Lineup({}),
        "misplaced": misplaced(event),
        "gaps": gaps(event, asked.campaign),
    }


def table_page(asked: Asked) -> Values:
    """The players of one table, or of a new one if the address has `new` for its number."""
    event, path = asked.event, asked.request.path_params
    number, table = number_in(path.get("round", "")), number_in(path.get("table", ""))
    pod = event.pod(number, table)
    if not 1 <= number <= len(event.rounds) or (table and pod is None):
        raise HTTPException(404)
    is_open = number == asked.campaign.open_round
    waiting = unseated(event, number) if is_open else []
    players = pod.players if pod else waiting[: 5 if len(waiting) == 5 else 4]
    seats = [*players, *[None] * max(4 - len(players), 1)][:MAX_SEATS]
    results = {
        player: f"{bulletin_text.table_name(at)} · {words.result(place, other.places)}"
        for at, other in enumerate(event.rounds[number - 1], start=1)
        if other.places and at != table
        for player, place in zip(other.players, other.places, strict=True)
    }
    return {
        "number": number,
        "table": table,
        "pod": pod,
        "seats": seats,
        "results": results,
        "back": "round" if is_open else f"results?round={number}",
    }


def tables_page(asked: Asked) -> Values:
    event, runner, hub = asked.event, asked.runner, asked.runner.hub
    address = asked.site.address()
    needed = max([-(-len(event.entrants) // 4), *map(len, event.rounds), *hub.joined])
    return {
        "tables": asked.browser.cards(min(needed + SPARE_TABLES, MAX_TABLES)),
        "joined": hub.joined,
        "quiet": set(filter(hub.is_quiet, hub.joined)),
        "keys": hub.keys,
        "broker": runner.broker_is_up,
        "broker_problem": runner.problem,
        "address": address,
        "host": address.removeprefix("http://").removesuffix("/").removesuffix(f":{DEFAULT_PORT}"),
        **_network(asked.site),
    }


def _network(site: Site) -> Values:
    """What the printed codes need. A table that makes its own Wi-Fi prints that."""
    chosen, scene = venue.load(site.data), site.running_scene()
    own = scene.appliance.wifi.own if scene and scene.appliance else None
    return {
        "lan": site.lan,
        "venue": chosen,
        "wifi": venue.Venue("", *own) if own else chosen,
        "addresses": lan_addresses() if site.lan and not site.address_is_fixed else {},
    }


def print_page(asked: Asked) -> Values:
    rows = scoring.standings(asked.event)
    return {"sheet": asked.request.query_params.get("sheet"), "standings": ListPage(rows, 1, 1)}


def checkin_page(asked: Asked) -> Values:
    record, wanted = asked.runner.attendance.record, asked.request.query_params.get("q", "")
    return {
        "record": record,
        "roll": checkin.roll_call(asked.event, record, wanted),
        "wanted": wanted,
        "club_is_shared": asked.site.table.scene.preferences.club_page,
        "address": f"{asked.site.address()}checkin",
        "leave_line": visitors.LEAVE_LINE,
        **_network(asked.site),
    }


PAGES: dict[str, Callable[[Asked], Values]] = {
    "round": round_page,
    "players": players_page,
    "results": results_page,
    "table": table_page,
    "tables": tables_page,
    "checkin": checkin_page,
    "print": print_page,
    "settings": lambda asked: {"gaps": gaps(asked.event, asked.campaign)},
}
