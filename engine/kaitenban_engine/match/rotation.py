"""Turning the table: what a rotation orders, when it lands, and what must be carried."""

from msgspec.structs import replace

from kaitenban_engine.match.state import Carrying, Match, Piles, Rotation


def order(match: Match, count: int) -> Match:
    """Order every pile `count` seats counter-clockwise."""
    return land_if_there(replace(match, pending=_plan(match, count)))


def _plan(match: Match, count: int) -> Rotation | None:
    seats = match.seats
    counted = match.living if match.empty_seat == "skip" else tuple(range(seats))
    if count % len(counted) == 0:
        return None
    goes_to = {seat: counted[(i - count) % len(counted)] for i, seat in enumerate(counted)}

    def carry(turn: int) -> tuple[tuple[int, int], ...]:
        moves = (((seat - turn) % seats, goal) for seat, goal in goes_to.items())
        return tuple(sorted(move for move in moves if move[0] != move[1]))

    turn = min(range(seats), key=lambda turn: (len(carry(turn)), turn != count % seats, turn))
    arriving = {goal: match.piles[seat] for seat, goal in goes_to.items()}
    return Rotation(turn, carry(turn), tuple(arriving.get(seat) for seat in range(seats)))


def park(match: Match) -> Match:
    """Stop skipping empty seats. The sectors that their players emptied go round again."""
    out = sorted(range(match.seats), key=lambda seat: match.players[seat].last_pile or 0)
    empty = [seat for seat in out if match.piles[seat] is None]
    emptied = dict(zip(empty, sorted({*range(match.seats)} - {*match.piles}), strict=True))
    piles = (emptied.get(seat, pile) for seat, pile in enumerate(match.piles))
    return replace(match, empty_seat="park", piles=tuple(piles))


def settle(match: Match, offset: int) -> Match:
    """Note that the real table rests at `offset`, and land the rotation if that is its goal."""
    match = replace(match, rested=offset, adrift=False)
    if match.carrying and match.to_turn == 0:
        match = replace(match, carrying=Carrying(match.carrying.sectors))
    return land_if_there(match)


def land_if_there(match: Match) -> Match:
    if match.pending is None or match.to_turn or match.adrift:
        return match
    carrying = Carrying(lying(match)) if carry_list(match) else None
    return replace(
        match, piles=match.pending.piles, offset=match.target, pending=None, carrying=carrying
    )


def lying(match: Match) -> dict[int, int]:
    """The sector in which each pile lies, before anything on the carry list is carried."""
    sectors = _sectors(match.piles, match.offset)
    before = match.carrying.sectors if match.carrying else {}
    return {pile: before.get(pile, sector) for pile, sector in sectors.items()}


def carry_list(match: Match) -> list[tuple[int, int]]:
    """(from seat, to seat) for each pile to carry once the table is where it should be."""
    now, goal = lying(match), _goal(match)
    return sorted(
        ((now[pile] - match.target) % match.seats, (goal[pile] - match.target) % match.seats)
        for pile in goal
        if now[pile] != goal[pile]
    )


def restore(wanted: Match, current: Match) -> Match:
    """Undo or redo to `wanted`, while the real table and its piles stay as `current` has them."""
    match = replace(wanted, rested=current.rested, adrift=current.adrift, departures=())
    carrying = _carrying_from(current, wanted)
    match = replace(land_if_there(match), carrying=carrying)
    if carrying.interrupted:
        if carry_list(match):
            return match
        # The piles are wanted where that list was taking them, and nobody has said it is done.
        match = replace(match, carrying=Carrying(carrying.interrupted, bool(match.pending)))
    if lying(match) == _sectors(match.piles, match.offset):
        return replace(match, carrying=None)
    return match


def _carrying_from(current: Match, wanted: Match) -> Carrying:
    """Where the piles lie. An open list counts as carried, unless it waits or still applies."""
    opened = current.carrying
    if opened and (opened.awaits_table or _goal(wanted) == _goal(current)):
        return opened
    return Carrying(
        _sectors(current.piles, current.offset),
        awaits_table=True,
        interrupted=opened.sectors if opened else None,
    )


def _goal(match: Match) -> dict[int, int]:
    return _sectors(match.target_piles, match.target)


def _sectors(piles: Piles, offset: int) -> dict[int, int]:
    return {
        pile: (seat + offset) % len(piles) for seat, pile in enumerate(piles) if pile is not None
    }
