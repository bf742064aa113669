"""Rolling the dimension die, and passing the turn."""

from msgspec.structs import replace

from kaitenban_engine.match import cards, planes, rotation
from kaitenban_engine.match.state import Face, Match, Rolled
from kaitenban_engine.refusal import BadCommand


def roll(match: Match, face: Face, free: bool) -> Match:
    count = {Face.P: match.die.p_seats, Face.C: match.die.c_seats, Face.BLANK: 0}[face]
    match = planes.after_roll(_charge(match, face, free), face)
    return rotation.order(match, count) if match.turns_table else match


def _charge(match: Match, face: Face, free: bool) -> Match:
    rolled = Rolled(face, 0 if free else match.next_cost, free)
    return replace(_tally(match, 1, rolled.cost), rolls=(*match.rolls, rolled))


def _tally(match: Match, rolls: int, mana: int) -> Match:
    player = match.players[match.turn_seat]
    return match.with_player(match.turn_seat, rolls=player.rolls + rolls, mana=player.mana + mana)


def add_extra_turn(match: Match) -> Match:
    _check_extra_turn(match)
    return replace(match, extra_turns=match.extra_turns + 1)


def _check_extra_turn(match: Match) -> None:
    if not match.players[match.turn_seat].format.extra_turns:
        raise BadCommand("This player's format has no extra turns.")


def end_turn(match: Match, next_seat: int, now: float) -> Match:
    if is_extra := next_seat == match.turn_seat:
        _check_extra_turn(match)
    return replace(
        match,
        turn_seat=next_seat,
        turn_number=match.turn_number + 1,
        extra_turns=max(match.extra_turns - 1, 0) if is_extra else 0,
        turn_started_at=now,
        rolls=(),
        cards=tuple(cards.after_turn(card, next_seat) for card in match.cards),
    )


def hand_over(match: Match, count: int, now: float) -> Match:
    """Charge the last rolls to the next turn instead. Their faces and rotations stand."""
    handed = match.rolls[-count:]
    match = _tally(match, -count, -sum(rolled.cost for rolled in handed))
    match = end_turn(match, match.next_seat, now)
    for rolled in handed:
        match = _charge(match, rolled.face, rolled.free)
    return match
