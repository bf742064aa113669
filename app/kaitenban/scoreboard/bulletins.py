"""From a table's or an event's game to what spectators are told."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache

from kaitenban.storage.journal import Entry
from kaitenban_engine import commands as do
from kaitenban_engine.event import scoring
from kaitenban_engine.event.state import Clock, Event, Pod
from kaitenban_engine.game import Game, decides_open_round
from kaitenban_engine.match.state import Match, Player
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.secrets import without_secrets
from kaitenban_engine.sugoroku.state import Appearance, Campaign
from kaitenban_ui.state.bulletin import (
    MAX_LIVE_CARDS,
    Bulletin,
    Headline,
    Live,
    LiveCard,
    LiveSeat,
    TableCard,
)

HEADLINES = 12

News = tuple[Headline, ...]


class _PublicCampaign:
    """Removes a campaign's secrets. It keeps the last copy, since bulletins are polled often."""

    def __init__(self) -> None:
        self._last: tuple[Campaign | None, Campaign | None] = (None, None)

    def __call__(self, campaign: Campaign | None) -> Campaign | None:
        whole, public = self._last
        if campaign is not whole:
            public = without_secrets(campaign) if campaign else None
            self._last = (campaign, public)
        return public


_public = _PublicCampaign()


def live(match: Match, entry: Entry) -> Live:
    cards = ((card, match.controller(card)) for card in match.cards[:MAX_LIVE_CARDS])
    return Live(
        entry.match_id or 0,
        tuple(
            LiveSeat(player.name, player.faction, player.shields, player.place, pile)
            for player, pile in zip(match.players, match.piles, strict=True)
        ),
        match.turn_seat,
        match.next_cost,
        turning=match.pending is not None,
        over=match.over,
        undone=isinstance(entry.command, do.Undo),
        cards=tuple(
            LiveCard(card.name, card.owner, seat) for card, seat in cards if seat is not None
        ),
    )


def of_table(game: Game, now: Live | None, quiet: bool, news: News) -> Bulletin:
    match, tables = game.in_play, []
    if now:
        tables.append(
            TableCard(
                0, "finished" if now.over else "stale" if quiet else "playing", now.seats, now
            )
        )
    clock = _time_limit(match) if match and match.minutes else None
    campaign = None if game.match and game.match.booking else _public(game.campaign)
    return Bulletin(
        "table",
        campaign,
        tuple(tables),
        news=news,
        clock=clock,
        teams=_teams(game) if campaign else {},
        round_in_play=bool(match and campaign and decides_open_round(match, campaign)),
    )


def _time_limit(match: Match) -> Clock:
    running = Clock(match.minutes * 60, match.started_at)
    return running if match.paused_at is None else Clock(running.left(match.paused_at))


def _teams(game: Game) -> dict[Faction, tuple[str, ...]]:
    """Who plays for each faction in the open round's match, or else who last did."""
    assert game.campaign
    tables: list[Sequence[Appearance | Player]] = [each.players for each in game.campaign.rounds]
    if game.match and decides_open_round(game.match, game.campaign):
        tables.append(game.match.players)
    players = next(filter(None, reversed(tables)), ())
    teams = {f: tuple(each.name for each in players if each.faction == f) for f in FACTIONS}
    return {faction: names for faction, names in teams.items() if names}


def of_event(game: Game, lives: Mapping[int, Live], quiet: Collection[int], news: News) -> Bulletin:
    event, campaign = game.event, game.campaign
    assert event and campaign
    seated, standings = _paperwork(event)
    is_open, tables = campaign.open_round is not None, []
    for number, players in enumerate(seated, start=1):
        if not players:  # a dissolved table
            continue
        now = lives.get(number)
        if players[0].place or not is_open:
            tables.append(TableCard(number, "finished" if players[0].place else "seated", players))
        elif number in quiet:
            tables.append(TableCard(number, "stale", now.seats if now else players))
        elif now and not now.over:
            tables.append(TableCard(number, "playing", now.seats, now))
        else:
            tables.append(TableCard(number, "seated", players))
    return Bulletin(
        "event", _public(campaign), tuple(tables), standings, news, event.clock if is_open else None
    )


@lru_cache(maxsize=2)
def _paperwork(event: Event) -> tuple[list[tuple[LiveSeat, ...]], tuple[scoring.Standing, ...]]:
    """What changes only with a result, while the tables' live state changes all the time."""
    seated = [seats(event, pod) for pods in event.rounds[-1:] for pod in pods]
    return seated, () if event.hide_standings else tuple(scoring.standings(event))


def seats(event: Event, pod: Pod) -> tuple[LiveSeat, ...]:
    places = pod.places or [None] * len(pod.players)
    return tuple(
        LiveSeat(event.entrants[player].name, faction, place=place)
        for player, faction, place in zip(pod.players, pod.factions, places, strict=True)
    )


class HeadlineFinder:
    """Finds the news by comparing each table with how it last was."""

    def __init__(self) -> None:
        self.news: News = ()
        self._last: dict[int, Live] = {}

    def clear(self) -> None:
        self.news = ()

    def follow(self, table: int, now: Live) -> None:
        before, self._last[table] = self._last.get(table), now
        same = before and (before.match, len(before.seats)) == (now.match, len(now.seats))
        if before and same and not now.undone:
            self.news = (*reversed([*_headlines(table, before, now)]), *self.news)[:HEADLINES]


def _headlines(table: int, before: Live, now: Live) -> Iterator[Headline]:
    pairs = list(zip(before.seats, now.seats, strict=True))
    if any(was.pile != seat.pile for was, seat in pairs if not seat.place):
        yield Headline(table, "rotation", before.seats[before.turn_seat].name)
        for card in now.cards:
            if card.controller != card.owner and card not in before.cards:
                thief, victim = now.seats[card.controller], now.seats[card.owner]
                yield Headline(table, "steal", thief.name, victim.name, card.name)
    for was, seat in sorted(pairs, key=lambda pair: -(pair[1].place or 0)):
        if seat.place and not was.place:
            yield Headline(table, "won" if seat.place == 1 else "out", seat.name)
