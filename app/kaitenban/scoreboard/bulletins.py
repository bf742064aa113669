"""From a table's or an event's game to what spectators are told."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from kaitenban.scoreboard.headlines import News, agrees
from kaitenban.storage.session import Snapshot
from kaitenban_engine import commands as do
from kaitenban_engine.event import scoring
from kaitenban_engine.event.state import Clock, Event, Pod
from kaitenban_engine.game import Game, decides_open_round
from kaitenban_engine.match.state import Match, Player
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.secrets import without_secrets
from kaitenban_engine.sugoroku.state import Appearance, Campaign, Round
from kaitenban_ui.state.bulletin import (
    MAX_LIVE_CARDS,
    MAX_UNDOS,
    Bulletin,
    Headline,
    Live,
    LiveCard,
    LivePlane,
    LiveSeat,
    TableCard,
)
from kaitenban_ui.state.network import Assignment
from kaitenban_ui.state.scene import TUMBLE_SECONDS
from kaitenban_ui.views.match import counters, planes


class _PublicCampaign:
    """Removes a campaign's secrets. It keeps the last copy, since bulletins are polled often."""

    def __init__(self) -> None:
        self._last: tuple[Campaign | None, tuple[bool, bool], Campaign | None] | None = None

    def __call__(self, campaign: Campaign | None, event: Event | None = None) -> Campaign | None:
        shows = (event.sugoroku, not event.hide_standings) if event else (True, True)
        last = self._last
        if last is None or last[0] is not campaign or last[1] != shows:
            public = _as_shown(without_secrets(campaign), *shows) if campaign else None
            last = self._last = (campaign, shows, public)
        return last[2]


def _as_shown(campaign: Campaign, has_board: bool, has_standings: bool) -> Campaign:
    """The campaign without its board if that is off, or its places if standings are hidden."""
    if not has_board:
        first = campaign.rounds[0].before if campaign.rounds else campaign.position
        rounds = (Round(first, places=None if e.places is None else {}) for e in campaign.rounds)
        position = replace(first, over=campaign.position.over)
        return replace(campaign, position=position, rounds=tuple(rounds), prize_orders={})
    if not has_standings:
        return replace(campaign, rounds=tuple(replace(e, players=()) for e in campaign.rounds))
    return campaign


_public = _PublicCampaign()


def is_die_in_the_air(snapshot: Snapshot, now: float) -> bool:
    """Whether the table's screen is still showing its latest throw."""
    command = snapshot.entry.command
    was_thrown = isinstance(command, do.Roll) and command.face is None
    return was_thrown and now < snapshot.entry.clock + TUMBLE_SECONDS


def live(match: Match, snapshot: Snapshot, die_in_the_air: bool = False) -> Live:
    entry, shown = snapshot.entry, None if match.over else planes.face_up(match, die_in_the_air)
    cards = ((card, match.controller(card)) for card in match.cards[:MAX_LIVE_CARDS])
    return Live(
        entry.match_id or 0,
        tuple(
            counters.live_seat(player, pile if match.turns_table else None)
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
        face=match.rolls[-1].face if match.rolls else None,
        rolls=sum(player.rolls for player in match.players),
        undos=snapshot.undos[:MAX_UNDOS],
        plane=LivePlane(shown.card, shown.chaos, match.turns_table) if shown else None,
    )


def of_table(
    game: Game, now: Live | None, quiet: bool, news: News, given: Assignment | None = None
) -> Bulletin:
    """A lone table's bulletin. `given` is its latest assignment, if it has joined an event."""
    match, tables = game.in_play, []
    if now:
        tables.append(
            TableCard(
                0, "finished" if now.over else "stale" if quiet else "playing", now.seats, now
            )
        )
    campaign = None if game.match and game.match.booking else _public(game.current_campaign)
    return Bulletin(
        "table",
        campaign,
        tuple(tables),
        news=news,
        clock=_clock(match, given) if match else None,
        teams=_teams(game) if campaign else {},
        round_in_play=bool(match and campaign and decides_open_round(match, campaign)),
    )


def _clock(match: Match, given: Assignment | None) -> Clock | None:
    """A match's clock. At an event it is the round's, or `None` if that is not known."""
    if match.booking:
        return given.clock if given and given.booking == match.booking else None
    if not match.minutes:
        return None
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


def of_event(
    game: Game, lives: Mapping[int, Live], quiet: Collection[int], news: News, checkin: bool = False
) -> Bulletin:
    event, campaign = game.event, game.campaign
    assert event and campaign
    seated, standings = _seating_and_standings(event)
    is_open, tables = campaign.open_round is not None, []
    for number, players in enumerate(seated, start=1):
        if not players:  # a dissolved table
            continue
        now = lives.get(number)
        if now and not event.sugoroku:
            now = replace(now, seats=tuple(replace(seat, faction=None) for seat in now.seats))
        if players[0].place or not is_open:
            tables.append(TableCard(number, "finished" if players[0].place else "seated", players))
            continue
        first = event.rounds[-1][number - 1].first_seat
        if number in quiet:
            card = TableCard(number, "stale", now.seats if now else players)
            card = card if now else replace(card, first=first)
        elif now and not now.over:
            card = TableCard(number, "playing", now.seats, now)
        else:
            card = TableCard(number, "seated", players, first=first)
        tables.append(replace(card, extra_minutes=event.extra_minutes(number)))
    level = event.final.level if event.final and is_open else ()
    return Bulletin(
        "event",
        _public(campaign, event),
        tuple(tables),
        standings,
        tuple(each for each in news if _is_still_true(each, seated, lives.get(each.table))),
        event.clock if is_open else None,
        sugoroku=event.sugoroku,
        final=event.final is not None,
        opponents_break_ties=event.opponents_break_ties,
        checkin=checkin,
        ends_with_final=event.ends_with_final,
        lots=tuple(LiveSeat(event.entrants[each].name, None) for each in level),
    )


def _is_still_true(news: Headline, seated: list[tuple[LiveSeat, ...]], now: Live | None) -> bool:
    """Whether a headline still holds, since the organiser may change a result or players."""
    players = seated[news.table - 1] if news.table <= len(seated) else ()
    decided = any(seat.place for seat in players) or bool(now and now.over)
    return agrees(news, players, placed=decided)


@lru_cache(maxsize=2)
def _seating_and_standings(
    event: Event,
) -> tuple[list[tuple[LiveSeat, ...]], tuple[scoring.Standing, ...]]:
    """The latest round's seats and the standings. Cached, as they change only with a result."""
    seated = [seats(event, pod) for pods in event.rounds[-1:] for pod in pods]
    return seated, () if event.hide_standings else tuple(scoring.standings(event))


def seats(event: Event, pod: Pod) -> tuple[LiveSeat, ...]:
    places = pod.places or [None] * len(pod.players)
    return tuple(
        LiveSeat(event.entrants[player].name, faction if event.sugoroku else None, place=place)
        for player, faction, place in zip(pod.players, pod.factions, places, strict=True)
    )
