"""The pages through which the kiosk cycles."""

import math
from typing import Literal, NamedTuple

from kaitenban_engine.names import sort_key
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.state.bulletin import Bulletin
from kaitenban_ui.views import story_bulletin

TABLES_A_PAGE, SEATS_A_PAGE, PLAYERS_A_PAGE = 6, 27, 16
PAGES_OF_PLAYERS = 2


class Page(NamedTuple):
    """One page of the kiosk: its kind, and its number where a kind has several."""

    kind: Literal["seating", "champion", "story", "tables", "board", "players", "chart", "idle"]
    number: int = 0


def pages(bulletin: Bulletin) -> list[Page]:
    """Whoever looks up as a round is seated finds their table first."""
    campaign, clock = bulletin.campaign, bulletin.clock
    finding_seats = clock and clock.since is None and len(bulletin.tables) > TABLES_A_PAGE
    played = any(each.games for each in bulletin.standings)
    counts = {
        Page("seating"): math.ceil(len(seating(bulletin)) / SEATS_A_PAGE) if finding_seats else 0,
        Page("champion"): bool(campaign and campaign.champions),
        Page("tables"): math.ceil(len(bulletin.tables) / TABLES_A_PAGE),
        Page("story"): story_bulletin.story(bulletin) is not None,
        Page("board"): campaign is not None,
        Page("players"): min(math.ceil(len(bulletin.standings) / PLAYERS_A_PAGE), PAGES_OF_PLAYERS)
        * (played or not bulletin.tables),
        Page("chart"): campaign is not None and any(each.events for each in campaign.rounds),
    }
    found = [Page(page.kind, number) for page, count in counts.items() for number in range(count)]
    return found or [Page("idle")]


def seating(bulletin: Bulletin) -> list[tuple[str, Faction | None, int]]:
    """(name, faction, table), by name."""
    seats = ((seat, card.number) for card in bulletin.tables for seat in card.seats)
    return sorted(((s.name, s.faction, table) for s, table in seats), key=lambda s: sort_key(s[0]))
