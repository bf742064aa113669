"""A campaign as CSV files for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from kaitenban_engine.event import scoring
from kaitenban_engine.event.state import Event
from kaitenban_engine.link.records import records
from kaitenban_engine.ranking import standing
from kaitenban_engine.sugoroku import ledger
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.views import words
from kaitenban_ui.views.sugoroku import narration, standings

Row = Sequence[str | float]


def csv_files(campaign: Campaign, event: Event | None = None) -> dict[str, bytes]:
    tables = {}
    if event is None or event.sugoroku:
        tables = {"standings.csv": _standings(campaign), "ledger.csv": _ledger(campaign)}
    tables["players.csv"] = _event_table(event, _entrants(event)) if event else players(campaign)
    if event:
        tables["results.csv"] = _event_table(event, _results(event))
    return {name: csv_bytes(rows) for name, rows in tables.items()}


def _event_table(event: Event, rows: Iterator[Row]) -> Iterator[Row]:
    """Leave out the columns that mean nothing in this event."""
    used = {
        _("Faction"): event.sugoroku,
        _("Opponents' mean"): event.opponents_break_ties,
        _("Final table"): event.final is not None,
        _("Expelled"): any(each.expelled for each in event.entrants),
        _("Member ID"): any(each.id for each in event.entrants),
    }
    header = next(rows)
    kept = [used.get(str(heading), True) for heading in header]
    return (list(compress(row, kept)) for row in (header, *rows))


def _entrants(event: Event) -> Iterator[Row]:
    headings = _("Points"), _("Games"), _("Wins"), _("Dropped"), _("Opponents' mean")
    added = _("Expelled"), _("Member ID")
    yield _("Place"), _("Name"), _("Faction"), *headings, _("Final table"), *added
    for each in scoring.standings(event):
        figures = each.points, each.games, each.wins, "○" * each.dropped, each.opponents
        last = each.final_place or "", "○" * each.expelled, event.entrants[each.player].id or ""
        yield each.place, each.name, words.faction(each.faction), *figures, *last


def _results(event: Event) -> Iterator[Row]:
    yield _("Round"), _("Table"), _("Name"), _("Faction"), _("Place"), _("Member ID")
    for number, pods in enumerate(event.rounds, start=1):
        for table, pod in enumerate(pods, start=1):
            for seat, player in enumerate(pod.players):
                name, faction = event.entrants[player].name, words.faction(pod.factions[seat])
                place = pod.places[seat] if pod.places else ""
                yield number, table, name, faction, place, event.entrants[player].id or ""


def _standings(campaign: Campaign) -> Iterator[Row]:
    position = campaign.position
    places = standing(
        {each: position.points[each] * 100 + position.land(each) for each in FACTIONS}
    )
    yield _("Place"), _("Faction"), _("Points"), _("Land"), _("Champion")
    for faction in standings.standings(position):
        figures = position.points[faction], position.land(faction)
        yield (
            places[faction],
            words.faction(faction),
            *figures,
            "★" * (faction in campaign.champions),
        )


def _ledger(campaign: Campaign) -> Iterator[Row]:
    """The ledger's rows, in which each faction's column adds up to its points."""
    yield _("Sugoroku turn"), *map(words.faction, FACTIONS), _("What happened")
    yield 0, *[campaign.rules.points.start] * len(FACTIONS), _("Starting points")
    for event in ledger.events(campaign):
        if changes := ledger.point_changes(event):
            amounts = (changes.get(faction, 0) for faction in FACTIONS)
            yield event.turn, *amounts, narration.sentence(campaign, event)


def players(campaign: Campaign) -> Iterator[Row]:
    yield _("Name"), _("Games"), _("Wins"), _("Mean place"), _("Rolls"), _("Mana spent")
    for each in records(campaign):
        yield each.name, each.games, each.wins, round(each.mean_place, 2), each.rolls, each.mana


def csv_bytes(rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Japanese Excel reads Shift JIS


def _as_text(cell: str | float) -> str | float:
    """The cell, after an apostrophe if a spreadsheet would run it as a formula."""
    if isinstance(cell, str) and unicodedata.normalize("NFKC", cell).lstrip()[:1] in tuple("=+-@"):
        return f"'{cell}"
    return cell
