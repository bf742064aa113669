"""Every point of a campaign accounted for, and the organiser's adjustments."""

from itertools import groupby

from msgspec.structs import replace

from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.events import Adjusted, CrownPaid, Event, Fought, Moved, Placed
from kaitenban_engine.sugoroku.state import Campaign


def events(campaign: Campaign) -> list[Event]:
    """Everything that has happened, in order."""
    ordered: list[tuple[tuple[int, int], Event]] = [(e.after, e) for e in campaign.adjustments]
    for number, each in enumerate(campaign.rounds):
        ordered += [((number, at), event) for at, event in enumerate(each.events)]
    return [event for _, event in sorted(ordered, key=lambda pair: pair[0])]


def latest(campaign: Campaign) -> tuple[Event, ...]:
    """The last move or fight, and the events that came with it."""
    for each in reversed(campaign.rounds):
        for at in reversed(range(len(each.events))):
            if isinstance(each.events[at], Moved | Fought):
                return each.events[at:]
    return ()


def point_changes(event: Event) -> dict[Faction, int]:
    if isinstance(event, Placed | Adjusted):
        return {event.faction: event.points}
    if isinstance(event, CrownPaid):
        return {event.payer: -event.amount, event.payee: event.amount}
    changes: dict[Faction, int] = {}
    for payment in event.payments if isinstance(event, Fought) else ():
        for faction, sign in ((payment.payer, -1), (payment.payee, 1)):
            if faction:
                changes[faction] = changes.get(faction, 0) + sign * payment.amount
    return changes


def points_by_turn(campaign: Campaign) -> list[dict[Faction, int]]:
    """The points at the start, and after each turn in which anything has happened."""
    history = [dict.fromkeys(FACTIONS, campaign.rules.points.start)]
    for _, happened in groupby(events(campaign), key=lambda event: event.turn):
        history.append(dict(history[-1]))
        for event in happened:
            for faction, change in point_changes(event).items():
                history[-1][faction] += change
    return history


def adjust(campaign: Campaign, faction: Faction, points: int, reason: str) -> Campaign:
    position, rounds = campaign.position.copy(), campaign.rounds
    given = points if campaign.rules.points.allow_debt else max(points, -position.points[faction])
    position.points[faction] += given
    if campaign.battles != "table":
        after = (len(rounds) - 1, len(rounds[-1].events))
    else:
        after = (campaign.settled, 0)
        if campaign.open_round:
            rounds = (*rounds[:-1], replace(rounds[-1], before=position))
    adjustments = (
        *campaign.adjustments,
        Adjusted(position.turn, faction, given, points, reason, after, bool(campaign.open_round)),
    )
    return replace(campaign, position=position, rounds=rounds, adjustments=adjustments)
