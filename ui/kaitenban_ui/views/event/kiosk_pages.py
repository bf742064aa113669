"""The pages through which the kiosk cycles."""

import math
from typing import Literal, NamedTuple

from kaitenban_engine.event.scoring import Standing
from kaitenban_engine.names import sort_key
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.state.bulletin import Bulletin
from kaitenban_ui.views.event import bulletin_text, featured
from kaitenban_ui.views.fights import fight_card

TABLES_A_PAGE, SEATS_A_PAGE, PLAYERS_A_PAGE = 6, 27, 16
FEATURE_EVERY = 3
"""A live table comes back after so many other pages; a lone one with planes, after each."""


class KioskPage(NamedTuple):
    """One page of the kiosk: its kind, and its number where a kind has several."""

    kind: Literal[
        "seating",
        "winner",
        "champion",
        "feature",
        "story",
        "tables",
        "fight",
        "board",
        "leaders",
        "players",
        "chart",
        "about",
    ]
    number: int = 0


def pages(bulletin: Bulletin) -> list[KioskPage]:
    """The pages in order. As a round is seated, the seating comes first."""
    campaign, clock, players = bulletin.board, bulletin.clock, len(bulletin.standings)
    fighting = fight_card.in_progress(campaign) is not None
    if fighting and not featured.live_tables(bulletin):
        return [KioskPage("fight")]  # any other page would miss a fight
    finding_seats = clock and clock.since is None and len(bulletin.tables) > TABLES_A_PAGE
    played = any(each.games for each in bulletin.standings)
    is_over = bool(bulletin.campaign and bulletin.campaign.position.over)
    everyone = players > PLAYERS_A_PAGE if played else not bulletin.tables
    seats = sum(len(card.seats) for card in bulletin.tables)
    counts = {
        KioskPage("seating"): math.ceil(seats / SEATS_A_PAGE) if finding_seats else 0,
        KioskPage("winner"): is_over and played,
        KioskPage("champion"): bool(campaign and campaign.champions),
        KioskPage("tables"): math.ceil(len(bulletin.tables) / TABLES_A_PAGE),
        KioskPage("story"): bulletin_text.story(bulletin) is not None,
        KioskPage("fight" if fighting else "board"): campaign is not None,
        KioskPage("leaders"): played,
        KioskPage("players"): math.ceil(players / PLAYERS_A_PAGE) * everyone,
        KioskPage("chart"): campaign is not None and any(each.events for each in campaign.rounds),
    }
    found = [
        KioskPage(page.kind, number) for page, count in counts.items() for number in range(count)
    ]
    if live := featured.live_tables(bulletin):
        has_card = len(live) == 1 and live[0].live and live[0].live.plane
        starts = range(counts[KioskPage("seating")], len(found), 1 if has_card else FEATURE_EVERY)
        for number, at in enumerate(starts):
            found.insert(at + number, KioskPage("feature", number))
    return [*found, KioskPage("about")]


def by_name(bulletin: Bulletin) -> list[Standing]:
    """Every player, in kana order."""
    return sorted(bulletin.standings, key=lambda each: sort_key(each.name))


def seating(bulletin: Bulletin) -> list[tuple[str, Faction | None, int]]:
    """Each player's (name, faction, table), in kana order."""
    seats = ((seat, card.number) for card in bulletin.tables for seat in card.seats)
    return sorted(((s.name, s.faction, table) for s, table in seats), key=lambda s: sort_key(s[0]))
