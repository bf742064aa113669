"""Taking the names of people whom the club has forgotten out of what spectators are told."""

import time
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from kaitenban.club.register import Register
from kaitenban.storage.database import FILE_NAME
from kaitenban.storage.events import reading
from kaitenban.storage.journal import Journal
from kaitenban.system.logs import suppress_and_log
from kaitenban.system.problem import Problem
from kaitenban_engine.event.scoring import Standing
from kaitenban_engine.event.state import Entrant, Event
from kaitenban_engine.game import Game
from kaitenban_engine.match.state import Match, Player
from kaitenban_engine.sugoroku.state import Appearance, Campaign
from kaitenban_ui.state.bulletin import Bulletin, Edition, Feed, LiveSeat, TableCard
from kaitenban_ui.state.club import name_id

NOBODY = "—"

Named = TypeVar("Named", LiveSeat, Standing, Appearance, Player, Entrant)
Ids = frozenset[str]


class ForgottenNames:
    """Hides the people whom one data folder's club has forgotten. Any thread may call it."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._read: tuple[object, Register, Ids] = (None, Register(), frozenset())
        self._last: tuple[tuple[Bulletin, Ids], Bulletin] | None = None

    def ids(self, event: Event | None) -> Ids:
        """The `name_id` of each name to hide in this event, or with none, at the table."""
        # The second is in it because a file changes just before its transaction can be read.
        version = (int(time.monotonic()), _sizes_and_times(self._data))
        if version != self._read[0]:
            with suppress_and_log("The club cannot be read", Problem), reading(self._data) as table:
                register = Register.of(table)
                self._read = (version, register, _at_table(register, table))
        _version, register, at_table = self._read
        if event is None:
            return at_table
        gone = {each for each, events in register.forgotten_events.items() if event.id in events}
        renamed = (each for each in event.entrants if gone and _id_of(each.first_name) in gone)
        return frozenset({*gone, *(_id_of(each.name) for each in renamed)})

    def hide_in(self, feed: Feed) -> Feed:
        def without_names() -> Edition | None:
            edition = feed()
            if not (edition and (ids := self.ids(edition.event))):
                return edition
            last = self._last
            if last is None or last[0] != (edition.bulletin, ids):
                last = self._last = ((edition.bulletin, ids), _bulletin(edition.bulletin, ids))
            return edition._replace(bulletin=last[1])

        return without_names

    def hide_in_match(self, match: Match, event: Event | None) -> Match:
        return replace(match, players=_people(match.players, self.ids(None) | self.ids(event)))

    def hide_in_game(self, game: Game) -> Game:
        """A table's game, for its phones. Whoever is still playing keeps their name meanwhile."""
        if not (ids := self.ids(None)):
            return game
        match = game.match
        if match and match.over:
            match = replace(match, players=_people(match.players, ids))
        return replace(game, match=match, campaign=_campaign(game.campaign, ids))

    def hide_in_event(self, event: Event) -> Event:
        """The event with forgotten names hidden; the same object, if it has none."""
        ids = self.ids(event)
        return replace(event, entrants=_people(event.entrants, ids)) if ids else event


def _sizes_and_times(data: Path) -> list[tuple[int, int]]:
    try:
        files = [(data / f"{FILE_NAME}{ending}").stat() for ending in ("", "-wal")]
    except OSError:
        return []
    return [(each.st_size, each.st_mtime_ns) for each in files]


def _at_table(register: Register, table: Journal | None) -> Ids:
    """The ids forgotten since the table's match or campaign began, unless they sat down again."""
    if not (table and register.forgotten):
        return frozenset()
    head, match = table.head, table.game.match
    begun = (each.id for each in table.of_kind("campaign") if each.campaign_id == head.campaign_id)
    match_began = head.match_id or head.id
    seated = {name_id(each.name) for each in match.players} if match else set()
    earliest = min([match_began, *begun])
    return frozenset(
        person
        for person, entry in register.forgotten.items()
        if (match_began if person in seated else earliest) < entry
    )


_id_of = lru_cache(maxsize=1024)(name_id)


def _name(name: str, ids: Ids) -> str:
    return NOBODY if _id_of(name) in ids else name


def _people(people: Iterable[Named], ids: Ids) -> tuple[Named, ...]:
    def hidden(each: Named) -> Named:
        if isinstance(each, Appearance | Player):
            return replace(each, name=NOBODY, person=None, commander="")
        return replace(each, name=NOBODY)

    return tuple(hidden(each) if _id_of(each.name) in ids else each for each in people)


def _table(card: TableCard, ids: Ids) -> TableCard:
    live = replace(card.live, seats=_people(card.live.seats, ids)) if card.live else None
    return replace(card, seats=_people(card.seats, ids), live=live)


def _campaign(campaign: Campaign | None, ids: Ids) -> Campaign | None:
    if campaign is None:
        return None
    rounds = (replace(each, players=_people(each.players, ids)) for each in campaign.rounds)
    return replace(campaign, rounds=tuple(rounds))


def _bulletin(bulletin: Bulletin, ids: Ids) -> Bulletin:
    return replace(
        bulletin,
        campaign=_campaign(bulletin.campaign, ids),
        tables=tuple(_table(each, ids) for each in bulletin.tables),
        standings=_people(bulletin.standings, ids),
        lots=_people(bulletin.lots, ids),
        news=tuple(
            each for each in bulletin.news if ids.isdisjoint(map(_id_of, (each.who, each.victim)))
        ),
        teams={
            faction: tuple(_name(each, ids) for each in names)
            for faction, names in bulletin.teams.items()
        },
    )
