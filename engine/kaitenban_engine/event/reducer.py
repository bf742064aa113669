"""Commands in, an event and its campaign out."""

from random import Random
from typing import assert_never

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_engine.event import entry, results, scoring, seating, tables
from kaitenban_engine.event.state import MAX_ROUNDS, Clock, Event, Final
from kaitenban_engine.link import rounds
from kaitenban_engine.match.state import MIN_SEATS
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_engine.sugoroku.state import Campaign

FINALISTS = 4


def begin(command: do.NewEvent, dice: Random) -> Event:
    return Event(
        id=f"{dice.getrandbits(64):016x}",
        minutes=command.minutes,
        clock=Clock(command.minutes * 60),
        hide_standings=command.hide_standings,
        pairing=command.pairing or "mixed",
        ties=command.ties or "worse",
        opponents_break_ties=bool(command.pairing or command.ties),
        sugoroku=command.sugoroku,
    )


def apply(
    event: Event, campaign: Campaign, command: do.EventCommand, dice: Random, now: float
) -> tuple[Event, Campaign]:
    match command:
        case do.Enter(arrivals):
            return entry.enter(event, arrivals), campaign
        case do.EditPlayer():
            return entry.edit(event, command), campaign
        case do.RemovePlayer(player):
            return entry.remove(event, player), campaign
        case do.SeatRound(final):
            return _seat(event, campaign, final, Random(dice.getrandbits(64)))
        case do.Unseat():
            return _unseat(event, campaign)
        case do.Reopen():
            return event, _reopen(campaign)
        case do.Reseat(player, table):
            return tables.reseat(event, _open(campaign), player, table), campaign
        case do.AddTable(players, chosen):
            return tables.add(event, chosen or _open(campaign), players), campaign
        case do.DissolveTable(table, chosen):
            return tables.dissolve(event, chosen or _open(campaign), table), campaign
        case do.SetTable(number, table, players, places, swap):
            changed = tables.set_players(event, number, table, players, places, swap)
            return changed, _replayed(event, changed, campaign, number)
        case do.SetClock(running, add):
            _open(campaign)
            clock = Clock(max(event.clock.left(now) + add, 0), now if running else None)
            return replace(event, clock=clock), campaign
        case do.Report(number, table, places, reporter):
            is_open = number == campaign.open_round
            pod = results.report(tables.find(event, number, table), places, reporter, is_open)
            changed = tables.with_pod(event, number, table, pod)
            return changed, _replayed(event, changed, campaign, number)
        case do.Hear(table, claim):
            is_open = claim.round == campaign.open_round
            pod = results.hear(tables.find(event, claim.round, table), claim, is_open)
            changed = tables.with_pod(event, claim.round, table, pod)
            return changed, _replayed(event, changed, campaign, claim.round)
        case do.CloseRound(without_missing):
            return _close(event, campaign, without_missing, now)
        case do.ConfigureEvent():
            return _configure(event, command), _with_rounds(event, campaign, command.rounds)
    assert_never(command)


def _open(campaign: Campaign) -> int:
    if campaign.open_round is None:
        raise Refusal(Code.NOT_EXPECTED, "No round is open.", "not_open")
    return campaign.open_round


def _seat(event: Event, campaign: Campaign, final: bool, dice: Random) -> tuple[Event, Campaign]:
    """An open round that has no result yet is seated afresh, and a final stays a final."""
    if campaign.position.over and (event.final or not final or campaign.games == MAX_ROUNDS):
        raise Refusal(Code.NOT_EXPECTED, "Every round has been played.", "over")
    if len(event.playing) < MIN_SEATS:
        raise Refusal(Code.NOT_EXPECTED, "A round needs at least two players.", "too_few")
    if final or event.final:
        return _seat_final(*_unseat(event, campaign) if campaign.open_round else (event, campaign))
    if campaign.open_round:
        _check_no_result(event)
    else:
        campaign = rounds.open_round(campaign, None)
    event = replace(event, rounds=event.rounds[: campaign.settled], clock=Clock(event.minutes * 60))
    seated = seating.seat(event, dice, campaign.games)
    return replace(event, rounds=(*event.rounds, seated)), campaign


def _seat_final(event: Event, campaign: Campaign) -> tuple[Event, Campaign]:
    """The final follows the rounds played so far, and ends the event."""
    if not campaign.settled:
        raise Refusal(
            Code.NOT_EXPECTED, "No round has a result to choose finalists by.", "no_result"
        )
    best = [each.player for each in scoring.standings(event) if not each.dropped][:FINALISTS]
    final = Final(campaign.settled + 1, planned=campaign.games)
    seated = (*event.rounds, (seating.pod_of(event, best),))
    return (
        replace(event, rounds=seated, clock=Clock(event.minutes * 60), final=final),
        rounds.open_round(rounds.with_games(campaign, final.round), None),
    )


def _unseat(event: Event, campaign: Campaign) -> tuple[Event, Campaign]:
    _open(campaign)
    _check_no_result(event)
    campaign = rounds.withdraw(campaign)
    if event.final:
        campaign = rounds.with_games(campaign, event.final.planned)
    return replace(
        event, rounds=event.rounds[:-1], clock=Clock(event.minutes * 60), final=None
    ), campaign


def _check_no_result(event: Event) -> None:
    if any(pod.places for pod in event.rounds[-1]):
        raise Refusal(Code.NOT_EXPECTED, "A table has reported already.", "reported")


def _reopen(campaign: Campaign) -> Campaign:
    if seated := campaign.open_round:
        problem = f"Round {seated} has been seated: unseat it first."
        raise Refusal(Code.NOT_EXPECTED, problem, "seated", str(seated))
    if not campaign.settled:
        raise Refusal(Code.NOT_EXPECTED, "No round has been closed.", "not_closed")
    return rounds.reopen(campaign)


def _replayed(before: Event, after: Event, campaign: Campaign, number: int) -> Campaign:
    """Changed places in a closed round play that round and the later ones again."""
    if number > campaign.settled:
        return campaign
    places = scoring.faction_places(after, number)
    if not places:
        raise BadCommand("A closed round must keep at least one result.", "no_result")
    if places == scoring.faction_places(before, number):
        return campaign
    return rounds.correct(campaign, number, places)


def _close(
    event: Event, campaign: Campaign, without_missing: bool, now: float
) -> tuple[Event, Campaign]:
    number = _open(campaign)
    missing = ", ".join(map(str, event.missing(number)))
    if missing and not without_missing:
        raise Refusal(Code.NOT_EXPECTED, f"No result yet from: {missing}.", "missing", missing)
    if not (places := scoring.faction_places(event, number)):
        raise Refusal(Code.NOT_EXPECTED, "No table has reported.", "no_result")
    return replace(event, clock=Clock(event.clock.left(now))), rounds.settle(campaign, places)


def _with_rounds(event: Event, campaign: Campaign, count: int | None) -> Campaign:
    if count is None or count == campaign.games:
        return campaign
    if count < (seated := len(campaign.rounds)):
        raise Refusal(Code.NOT_EXPECTED, f"Round {seated} has been seated.", "seated", str(seated))
    if event.final:
        raise Refusal(Code.NOT_EXPECTED, "The final is one table, and the last round.", "final")
    return rounds.with_games(campaign, count)


def _configure(event: Event, command: do.ConfigureEvent) -> Event:
    changes = {name: getattr(command, name) for name in ("minutes", "hide_standings", "ended")}
    return replace(event, **{name: value for name, value in changes.items() if value is not None})
