"""Commands in, matches out: check a command, then hand it to its rule."""

from random import Random
from typing import assert_never

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_engine.match import cards, places, planes, rotation, turns
from kaitenban_engine.match.state import Card, Face, Match, Player
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_engine.rules import Rules
from kaitenban_engine.sugoroku.board import FACTIONS


def start(
    command: do.Start, rules: Rules, open_round: int | None, dice: Random, now: float
) -> Match:
    players = tuple(_player(command, seat, rules) for seat in range(len(command.players)))
    commanders = [seat for seat, player in enumerate(players) if player.format.commander]
    remove_owned = command.remove_owned_cards
    for_nothing = command.friendly or command.booking or not any(each.faction for each in players)
    return Match(
        players=players,
        die=rules.die,
        empty_seat=command.empty_seat or rules.empty_seat,
        remove_owned_cards=rules.remove_owned_cards if remove_owned is None else remove_owned,
        minutes=command.minutes,
        round=None if for_nothing else open_round,
        booking=command.booking,
        turn_seat=dice.randrange(len(players)) if command.first is None else command.first,
        cards=tuple(
            Card(seat, seat, None, players[seat].commander, commander=True) for seat in commanders
        ),
        planes=planes.deal(command.planes, dice) if command.planes else None,
        piles=tuple(range(len(players))),
        started_at=now,
        turn_started_at=now,
    )


def _player(command: do.Start, seat: int, rules: Rules) -> Player:
    format_name = command.formats[seat] if command.formats else rules.default_format
    if format_name not in rules.formats:
        known = ", ".join(rules.formats)
        raise BadCommand(f"There is no format {format_name[:40]!r}. The formats are: {known}.")
    faction = command.factions[seat] if command.factions else FACTIONS[seat % len(FACTIONS)]
    chosen = rules.formats[format_name]
    person = command.people[seat] if command.people else None
    return Player(
        command.players[seat],
        faction,
        format_name,
        chosen,
        chosen.shields,
        person=person,
        commander=command.commanders[seat] if command.commanders and chosen.commander else "",
        counts_shields=command.count_shields,
    )


def apply(match: Match, command: do.MatchCommand, dice: Random, now: float) -> Match:
    _check_ranges(match, command)
    if isinstance(command, do.Observation):
        return _observe(match, command, now)
    if match.over:
        raise Refusal(Code.MATCH_OVER, "The match is over.")
    if isinstance(command, do.Play) and match.pending:
        raise Refusal(Code.TURN_TABLE_FIRST, "Turn the table first, or confirm that it has turned.")
    for seat in _seats_named(command):
        if seat not in match.living:
            raise Refusal(Code.SEAT_NOT_IN_PLAY, f"Seat {seat} is out of the match.")
    match = replace(match, departures=())
    if isinstance(command, do.Play | do.HandOver):  # play going on ends a pause
        match = match.resumed(now)
    if isinstance(command, do.Play):
        planes.check_allowed(match, command)
        # Play going on means that the piles have been carried, unless they cannot have been yet.
        waits = match.carrying and match.carrying.awaits_table and match.to_turn
        return _play(match if waits else replace(match, carrying=None), command, dice, now)
    return _keep_books(match, command, now)


def _seats_named(command: do.MatchCommand) -> tuple[int, ...]:
    match command:
        case do.EndTurn(int(seat)) | do.SetShields(seat) | do.Pin(owner=seat, seat=None):
            return (seat,)
        case do.Concede(seat) | do.Win(seat) | do.StepShields(seat) | do.NameCommander(seat):
            return (seat,)
        case do.NamePlayer(seat):
            return (seat,)
        case do.Pin(owner=owner, seat=int(seat)):
            return (owner, seat)
        case do.Eliminate(seats_out):
            return seats_out
    return ()


def _check_ranges(match: Match, command: do.MatchCommand) -> None:
    last = match.seats - 1
    asker = 0 if isinstance(command, do.Observation) else command.by or 0
    for seat in (*_seats_named(command), asker):
        if seat > last:
            raise BadCommand(f"There is no seat {seat}: this table has seats 0 to {last}.")
    match command:
        case do.Rotate(count) if count > last:
            raise BadCommand(f"`seats` must be from 1 to {last} at this table.")
        case do.Settle(offset) if offset > last:
            raise BadCommand(f"`offset` must be from 0 to {last} at this table.")
        case do.Finish(tuple(shields)) | do.Win(shields=tuple(shields)) if (
            len(shields) != match.seats
        ):
            raise BadCommand(f"`shields` needs one entry for each of the {match.seats} seats.")
        case do.HandOver(count) if count > len(match.rolls):
            raise BadCommand(f"This turn has {len(match.rolls)} roll(s) to hand over.")
        case do.Cast(card_id) | do.Leave(card_id):
            cards.find(match, card_id)


def _observe(match: Match, command: do.Observation, now: float) -> Match:
    if isinstance(command, do.Settle | do.Unsettle) and not match.turns_table:
        return match
    match command:
        case do.Settle(offset):
            return rotation.settle(match, offset)
        case do.Confirm():
            return rotation.settle(match, match.target)
        case do.Unsettle():
            return replace(match, adrift=True)
        case do.Pause(paused):
            if paused and not match.over:
                return replace(match, paused_at=match.clock(now))
            return match.resumed(now)
        case do.Carried():
            return replace(match, carrying=None)
    assert_never(command)


def _play(match: Match, command: do.Play, dice: Random, now: float) -> Match:
    match command:
        case do.Roll(face, free):
            faces = [Face.P, Face.C] + [Face.BLANK] * match.die.blank_faces
            return turns.roll(match, face or dice.choice(faces), free)
        case do.Rotate(count):
            return rotation.order(match, count)
        case do.Planeswalk():
            return planes.walk(match)
        case do.EndTurn(seat):
            return turns.end_turn(match, match.next_seat if seat is None else seat, now)
        case do.Park():
            return rotation.park(match)
        case do.Order(seats):
            return places.end_in_order(match, seats, now)
        case do.Eliminate(seats_out):
            return places.eliminate(match, seats_out, now)
        case do.Concede(seat):
            return places.eliminate(match, (seat,), now)
        case do.Win(seat, None):
            return places.end(match, seat, now)
        case do.Draw():
            return places.end(match, None, now)
        case do.Finish() | do.Win():
            counted = {seat: n for seat, n in enumerate(command.shields or ()) if n is not None}
            winner = command.seat if isinstance(command, do.Win) else None
            return places.finish(places.set_shields(match, counted), now, winner)
    assert_never(command)


def _keep_books(match: Match, command: do.Bookkeeping, now: float) -> Match:
    match command:
        case do.ExtraTurn():
            return turns.add_extra_turn(match)
        case do.NamePlayer(seat, name):
            return match.with_player(seat, name=name, person=None)
        case do.HandOver(count):
            return turns.hand_over(match, count, now)
        case do.SetShields(seat, count):
            return places.set_shields(match, {seat: count})
        case do.StepShields(seat, step):
            return places.step_shields(match, seat, step)
        case do.NameCommander(seat, name):
            return cards.name_commander(match, seat, name)
        case do.Pin(name=name, owner=owner, seat=holder):
            return cards.pin(match, name, owner, owner if holder is None else holder)
        case do.Cast(card_id, by_effect):
            return cards.cast(match, cards.find(match, card_id), by_effect)
        case do.Leave(card_id):
            return cards.leave(match, cards.find(match, card_id))
    assert_never(command)
