"""Elimination and the end of a match."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from kaitenban_engine.match import cards, turns
from kaitenban_engine.match.state import Match
from kaitenban_engine.ranking import rank
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_engine.rules import MAX_SHIELDS


def eliminate(match: Match, seats_out: Collection[int], now: float) -> Match:
    match = cards.eliminate(match, seats_out)
    match = _place(match, dict.fromkeys(seats_out, len(match.living)))
    for seat in seats_out:
        match = match.with_player(seat, last_pile=match.piles[seat])
    if match.empty_seat == "skip":
        piles = (None if seat in seats_out else pile for seat, pile in enumerate(match.piles))
        match = replace(match, piles=tuple(piles))
    if len(match.living) <= 1:
        return finish(match, now)
    if match.turn_seat in seats_out:
        return turns.end_turn(match, match.next_seat, now)
    return match


def set_shields(match: Match, shields: Mapping[int, int]) -> Match:
    players = (
        replace(player, shields=shields.get(seat, player.shields))
        for seat, player in enumerate(match.players)
    )
    return replace(match, players=tuple(players))


def finish(match: Match, now: float, winner: int | None = None) -> Match:
    """Rank whoever is left by their shields, behind the winner if a card has named one."""
    places = rank({seat: (seat == winner, match.players[seat].shields) for seat in match.living})
    return replace(_place(match, places), ended_at=now)


def end_in_order(match: Match, seats: Sequence[int], now: float) -> Match:
    if sorted(seats) != [*match.living]:
        raise BadCommand(f"`seats` needs each seat that is still in, once: {[*match.living]}.")
    return replace(_place(match, {seat: at for at, seat in enumerate(seats, 1)}), ended_at=now)


def end(match: Match, winner: int | None, now: float) -> Match:
    """End with a win by a card's effect, or else a draw. The others share the worse place."""
    places = rank({seat: seat == winner for seat in match.living})
    return replace(_place(match, places), ended_at=now)


def step_shields(match: Match, seat: int, step: int) -> Match:
    """Break or add shields. Breaking more than there are breaks them all."""
    had = match.players[seat].shields
    count = min(max(had + step, 0), MAX_SHIELDS)
    if count == had:
        raise Refusal(Code.NOT_EXPECTED, f"That would leave seat {seat}'s shields at {had}.")
    return set_shields(match, {seat: count})


def _place(match: Match, places: Mapping[int, int]) -> Match:
    players = (
        replace(player, place=places.get(seat, player.place))
        for seat, player in enumerate(match.players)
    )
    return replace(match, players=tuple(players))
