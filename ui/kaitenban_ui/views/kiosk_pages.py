"""The pages through which the kiosk cycles."""

import math
from typing import Literal, NamedTuple

from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.state.bulletin import Bulletin

TABLES_A_PAGE, SEATS_A_PAGE, PLAYERS_A_PAGE = 6, 27, 16
PAGES_OF_PLAYERS = 2


class Page(NamedTuple):
    kind: Literal["seating", "tables", "board", "players", "chart", "idle"]
    number: int = 0


def pages(bulletin: Bulletin) -> list[Page]:
    """Whoever looks up as a round is seated finds their table first."""
    campaign, clock = bulletin.campaign, bulletin.clock
    finding_seats = clock and clock.since is None and len(bulletin.tables) > TABLES_A_PAGE
    played = any(each.games for each in bulletin.standings)
    counts = {
        Page("seating"): math.ceil(len(seating(bulletin)) / SEATS_A_PAGE) if finding_seats else 0,
        Page("tables"): math.ceil(len(bulletin.tables) / TABLES_A_PAGE),
        Page("board"): campaign is not None,
        Page("players"): min(math.ceil(len(bulletin.standings) / PLAYERS_A_PAGE), PAGES_OF_PLAYERS)
        * (played or not bulletin.tables),
        Page("chart"): campaign is not None and any(each.events for each in campaign.rounds),
    }
    found = [Page(page.kind, number) for page, count in counts.items() for number in range(count)]
    return found or [Page("idle")]


def seating(bulletin: Bulletin) -> list[tuple[str, Faction, int]]:
    """(name, faction, table), by name."""
    seats = ((seat, card.number) for card in bulletin.tables for seat in card.seats)
    return sorted(((s.name, s.faction, table) for s, table in seats), key=lambda s: s[0].casefold())
