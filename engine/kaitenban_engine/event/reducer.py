"""Commands in, an event and its campaign out."""

from random import Random
from typing import assert_never

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_engine.event import clocks, entry, results, scoring, seat_order, seating, tables
from kaitenban_engine.event.final import qualifiers
from kaitenban_engine.event.state import MAX_ROUNDS, Clock, Event, Final, Pod
from kaitenban_engine.link import rounds
from kaitenban_engine.match.state import MIN_SEATS
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_engine.sugoroku.state import Campaign


def begin(command: do.NewEvent, last: Event | None, dice: Random) -> Event:
    return Event(
        id=f"{dice.getrandbits(64):016x}",
        minutes=command.minutes,
        clock=Clock(command.minutes * 60),
        hide_standings=command.hide_standings,
        pairing=command.pairing,
        ties=command.ties,
        opponents_break_ties=True,
        sugoroku=command.sugoroku,
        ends_with_final=command.final,
        members=entry.members_after(last),
    )


def rounds_in_all(ordinary: int, final: bool) -> int:
    if ordinary + final > MAX_ROUNDS:
        problem = f"An event has at most {MAX_ROUNDS} rounds, its final among them."
        raise BadCommand(problem, "too_many_rounds", str(MAX_ROUNDS))
    return ordinary + final


def apply(
    event: Event, campaign: Campaign, command: do.EventCommand, dice: Random, now: float
) -> tuple[Event, Campaign]:
    match command:
        case do.Enter(arrivals):
            return entry.enter(event, arrivals), campaign
        case do.EditPlayer():
            return entry.edit(event, command), campaign
        case do.DropPlayers(players):
            for player in players:
                event = entry.edit(event, do.EditPlayer(player, dropped=True))
            return event, campaign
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
            return _replay(event, changed, campaign, number)
        case do.SetClock():
            return _set_clock(event, _open(campaign), command, now), campaign
        case do.Report(number, table, places, reporter):
            is_open = number == campaign.open_round
            pod = results.report(tables.find(event, number, table), places, reporter, is_open)
            return _replay(event, tables.with_pod(event, number, table, pod), campaign, number)
        case do.Hear(table, claim):
            is_open = claim.round == campaign.open_round
            pod = results.hear(tables.find(event, claim.round, table), claim, is_open)
            changed = tables.with_pod(event, claim.round, table, pod)
            return _replay(event, changed, campaign, claim.round)
        case do.CloseRound(without_missing):
            return _close(event, campaign, without_missing, now)
        case do.ConfigureEvent():
            return _configure(event, command), _with_rounds(event, campaign, command)
    assert_never(command)


def _open(campaign: Campaign) -> int:
    if campaign.open_round is None:
        raise Refusal(Code.NOT_EXPECTED, "No round is open.", "not_open")
    return campaign.open_round


def _set_clock(event: Event, number: int, command: do.SetClock, now: float) -> Event:
    if command.running is None and not command.add:
        raise BadCommand("Give `running`, or seconds to `add`.")
    if command.table is None:
        return clocks.set_all(event, command.running, command.add, now)
    tables.find(event, number, command.table)
    if command.running not in (None, event.clock.since is not None):
        event = clocks.set_all(event, command.running, 0, now)
    return clocks.add_at_table(event, command.table, command.add, now)


def _seat(event: Event, campaign: Campaign, final: bool, dice: Random) -> tuple[Event, Campaign]:
    """Seat the next round, or an open one with no result afresh. A final stays a final."""
    if campaign.position.over and (event.final or not final or campaign.games == MAX_ROUNDS):
        raise Refusal(Code.NOT_EXPECTED, "Every round has been played.", "over")
    if len(event.playing) < MIN_SEATS:
        raise Refusal(Code.NOT_EXPECTED, "A round needs at least two players.", "too_few")
    if final or event.final or (event.ends_with_final and campaign.settled == campaign.games - 1):
        event, campaign = _unseat(event, campaign) if campaign.open_round else (event, campaign)
        return _seat_final(event, campaign, dice)
    if campaign.open_round:
        event = _without_last_round(event)
    else:
        campaign = rounds.open_round(campaign, None)
    ordinary = campaign.games - event.ends_with_final
    return _with_round(event, seating.seat(event, dice, ordinary)), campaign


def _seat_final(event: Event, campaign: Campaign, dice: Random) -> tuple[Event, Campaign]:
    """Seat the top four at a final, which follows the rounds so far and ends the event."""
    if not campaign.settled:
        raise Refusal(
            Code.NOT_EXPECTED, "No round has a result to choose finalists by.", "no_result"
        )
    best, level = qualifiers(event)
    final = Final(campaign.settled + 1, campaign.games, best, level)
    return (
        replace(_with_round(event, seat_order.draw(event, [best], dice)), final=final),
        rounds.open_round(rounds.with_games(campaign, final.round), None),
    )


def _unseat(event: Event, campaign: Campaign) -> tuple[Event, Campaign]:
    _open(campaign)
    unseated, campaign = _without_last_round(event), rounds.withdraw(campaign)
    if event.final:
        campaign = rounds.with_games(campaign, event.final.planned)
    return replace(unseated, final=None), campaign


def _with_round(event: Event, pods: tuple[Pod, ...]) -> Event:
    return replace(
        event,
        rounds=(*event.rounds, pods),
        clock=Clock(event.minutes * 60),
        earlier_clocks=(*event.earlier_clocks, event.clock),
        table_clocks=(),
    )


def _without_last_round(event: Event) -> Event:
    """The event as it was before that round was seated, with the time that the one before had."""
    if any(pod.places for pod in event.rounds[-1]):
        raise Refusal(Code.NOT_EXPECTED, "A table has reported already.", "reported")
    *earlier, clock = event.earlier_clocks or (Clock(event.minutes * 60),)
    event = replace(event, rounds=event.rounds[:-1], table_clocks=())
    return replace(event, clock=clock, earlier_clocks=tuple(earlier))


def _reopen(campaign: Campaign) -> Campaign:
    if seated := campaign.open_round:
        problem = f"Round {seated} has been seated: unseat it first."
        raise Refusal(Code.NOT_EXPECTED, problem, "seated", str(seated))
    if not campaign.settled:
        raise Refusal(Code.NOT_EXPECTED, "No round has been closed.", "not_closed")
    return rounds.reopen(campaign)


def _replay(before: Event, after: Event, campaign: Campaign, number: int) -> tuple[Event, Campaign]:
    """Play a closed round and the later ones again, if its factions' places have changed."""
    if number > campaign.settled:
        return after, campaign
    places = scoring.faction_places(after, number)
    if not places:
        raise BadCommand("A closed round must keep at least one result.", "no_result")
    if places == scoring.faction_places(before, number):
        return after, campaign
    return after, rounds.correct(campaign, number, places)


def _close(
    event: Event, campaign: Campaign, without_missing: bool, now: float
) -> tuple[Event, Campaign]:
    number = _open(campaign)
    missing = ", ".join(map(str, event.missing(number)))
    if missing and not without_missing:
        raise Refusal(Code.NOT_EXPECTED, f"No result yet from: {missing}.", "missing", missing)
    if not (places := scoring.faction_places(event, number)):
        raise Refusal(Code.NOT_EXPECTED, "No table has reported.", "no_result")
    return clocks.set_all(event, False, 0, now), rounds.settle(campaign, places)


def _with_rounds(event: Event, campaign: Campaign, command: do.ConfigureEvent) -> Campaign:
    final = event.ends_with_final if command.final is None else command.final
    ordinary = command.rounds or campaign.games - event.ends_with_final
    if (
        count := rounds_in_all(ordinary, final)
    ) == campaign.games and final == event.ends_with_final:
        return campaign
    seated = len(campaign.rounds)
    # A last round has been played as the last, which may count double: no final is planned after.
    is_too_late = final > event.ends_with_final and seated == campaign.games
    if ordinary < seated - bool(event.final and final) or is_too_late:
        raise Refusal(Code.NOT_EXPECTED, f"Round {seated} has been seated.", "seated", str(seated))
    if event.final:
        raise Refusal(Code.NOT_EXPECTED, "The final is one table, and the last round.", "final")
    return rounds.with_games(campaign, count)


def _configure(event: Event, command: do.ConfigureEvent) -> Event:
    names = ("minutes", "hide_standings", "ended", "pairing", "ties")
    changes = {name: getattr(command, name) for name in names} | {"ends_with_final": command.final}
    after = replace(event, **{name: value for name, value in changes.items() if value is not None})
    if event.rounds and (after.pairing, after.ties) != (event.pairing, event.ties):
        raise Refusal(Code.NOT_EXPECTED, "Round 1 has been seated.", "seated", "1")
    return after
