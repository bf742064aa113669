"""What can truly be said of a round: each faction's stake, its way to the title, and its sum.

A fact about an open round holds in every outcome that it was given. `story_text` words the facts.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product
from typing import Literal, NamedTuple

from kaitenban_engine.link.outcomes import Outcome
from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.events import CrownPaid, Fought, Kind, Placed
from kaitenban_engine.sugoroku.events import Event as LedgerItem
from kaitenban_engine.sugoroku.ledger import point_changes
from kaitenban_engine.sugoroku.state import Places
from kaitenban_ui.state.stakes import Need, Stake

SWINGS = 3

Seats = Sequence[tuple[Faction | None, int | None]]
"""Each player's faction, and their place if they are out."""


class Term(NamedTuple):
    """One part of a faction's sum for a round."""

    kind: Literal["place", "crown", "rival", "keeper", "perfect"]
    points: int
    rival: Faction | None = None


def still_possible(outcomes: Sequence[Outcome], seats: Seats) -> list[Outcome]:
    """The outcomes that those who are out have not ruled out.

    Where a faction is shared it may keep some that cannot happen, but never drops one that can.
    """
    counted = [(faction, place or 0) for faction, place in seats if faction]
    living = sum(not place for _faction, place in counted)
    spans: dict[Faction, list[tuple[int, int]]] = {}
    for faction, place in counted:
        among = sum(other <= place for _faction, other in counted)
        spans.setdefault(faction, []).append((among, among) if place else (1, living))
    best = {faction: sum(low for low, _high in each) / len(each) for faction, each in spans.items()}
    worst = {faction: sum(top for _low, top in each) / len(each) for faction, each in spans.items()}
    pairs = list(permutations(spans, 2))
    ahead = [(one, other) for one, other in pairs if worst[one] < best[other]]
    not_behind = [(one, other) for one, other in pairs if worst[one] == best[other]]
    return [
        each
        for each in outcomes
        if all(each.places[one] < each.places[other] for one, other in ahead)
        and all(each.places[one] <= each.places[other] for one, other in not_behind)
    ]


class FactionTotals(NamedTuple):
    """An outcome's payments added up, so that each search of them is quick."""

    places: Places
    paid: Counter[tuple[Faction | None, Faction | None]]
    """By (payer, payee), the crown's payments included."""
    on_board: Counter[tuple[Faction | None, Faction | None]]
    """The same, without the crown's."""
    claims: Counter[Faction | None]


def _add_up(outcome: Outcome) -> FactionTotals:
    found = FactionTotals(outcome.places, Counter(), Counter(), Counter())
    for item in outcome.events:
        if isinstance(item, CrownPaid):
            found.paid[item.payer, item.payee] += item.amount
        elif isinstance(item, Fought):
            found.claims[item.encounter.visitor] += is_claim(item)
            for payment in item.payments:
                found.paid[payment.payer, payment.payee] += payment.amount
                found.on_board[payment.payer, payment.payee] += payment.amount
    return found


def is_claim(item: LedgerItem) -> bool:
    return isinstance(item, Fought) and item.won and item.encounter.kind == Kind.CLAIM


def _reaches(places: Places, faction: Faction, above: Faction | None, place: int | None) -> bool:
    mine = places[faction]
    return (not above or mine < places[above]) and (not place or mine <= place)


def _amounts(totals: Sequence[FactionTotals], payer: Faction, payee: Faction) -> set[int]:
    """What the one pays the other in these outcomes; nothing, unless each has it on the board."""
    is_sure = all(each.on_board[payer, payee] for each in totals)
    return {each.paid[payer, payee] for each in totals if is_sure}


def stakes(outcomes: Sequence[Outcome]) -> dict[Faction, Stake]:
    """For each faction that still has something to play for, its largest stake.

    Place points and the crown are the same for all, so neither alone is anyone's own stake.
    """
    totals, found = [_add_up(each) for each in outcomes], {}
    for faction in outcomes[0].places if outcomes else ():
        rivalries = _rivalries(totals, faction)
        largest = max(rivalries, key=lambda each: (each.points, each.exact), default=None)
        if stake := largest or _for_a_place(totals, faction):
            found[faction] = stake
    return found


def _rivalries(totals: Sequence[FactionTotals], faction: Faction) -> Iterator[Stake]:
    """Every payment with one rival that hangs on a goal still open, the simplest goals first."""
    playing = totals[0].places
    for place, rival in product((None, *range(1, len(playing))), FACTIONS):
        above = rival if rival in playing else None
        if rival == faction or not (above or place):
            continue
        reached: list[FactionTotals] = []
        missed: list[FactionTotals] = []
        for each in totals:
            (reached if _reaches(each.places, faction, above, place) else missed).append(each)
        if not (reached and missed):
            continue
        amounts: dict[Literal["pay", "pay_below", "take"], set[int]] = {}
        if not any(each.paid[faction, rival] for each in reached):
            amounts["pay"] = _amounts(missed, faction, rival)
            if not place:
                below = [each for each in missed if each.places[faction] > each.places[rival]]
                amounts["pay_below"] = _amounts(below, faction, rival)
        if not (place and above):
            taken = _amounts(reached, rival, faction)
            if taken and min(taken) > min(each.paid[rival, faction] for each in missed):
                amounts["take"] = taken
        for kind, each_way in amounts.items():
            if each_way:
                yield Stake(kind, above, place, rival, min(each_way), len(each_way) == 1)


def _for_a_place(totals: Sequence[FactionTotals], faction: Faction) -> Stake | None:
    """The lowest place still to be earned that is sure to win a keeper's points, or else land."""
    kinds: dict[Literal["gain", "land"], Callable[[FactionTotals], int]] = {
        "gain": lambda each: each.on_board[None, faction],
        "land": lambda each: each.claims[faction],
    }
    places = sorted({each.places[faction] for each in totals}, reverse=True)[1:]
    for (kind, won), place in product(kinds.items(), places):
        amounts = {won(each) for each in totals if each.places[faction] <= place}
        if min(amounts) > min(map(won, totals)):
            return Stake(kind, None, place, None, min(amounts), len(amounts) == 1)
    return None


def example(outcomes: Sequence[Outcome], faction: Faction, stake: Stake) -> Outcome:
    """An outcome in which exactly the stake's points are won or paid, with few ties."""

    def shows_it(outcome: Outcome) -> bool:
        totals = _add_up(outcome)
        reached = _reaches(outcome.places, faction, stake.above, stake.place)
        if stake.kind in ("pay", "pay_below"):
            return not reached and totals.paid[faction, stake.rival] == stake.points
        amount = (
            totals.claims[faction] if stake.kind == "land" else totals.paid[stake.rival, faction]
        )
        return reached and amount == stake.points

    return next(filter(shows_it, _fewest_ties_first(outcomes)))


def needs(outcomes: Sequence[Outcome]) -> dict[Faction, Need]:
    """Each playing faction's way to the title. Empty unless this round is the last."""
    if not (outcomes and outcomes[0].champions):
        return {}
    return {faction: _need(outcomes, faction) for faction in outcomes[0].places}


def title_example(outcomes: Sequence[Outcome], faction: Faction, need: Need) -> Outcome:
    """The outcome that tests a need hardest: its narrowest win, or else its best try."""

    def meets_it(places: Places) -> bool:
        return (
            _reaches(places, faction, None, need.place)
            and all(places[faction] < places[rival] for rival in need.above)
            and all(places[rival] >= place for rival, place in need.at_best)
            and all(places[each] == place for each, place in need.order)
        )

    def lead(outcome: Outcome) -> int:
        return outcome.points[faction] - outcome.points[title_rival(outcome, faction)]

    possible = _fewest_ties_first([each for each in outcomes if meets_it(each.places)])
    return max(possible, key=lead) if need.kind in ("share", "out") else min(possible, key=lead)


def title_rival(outcome: Outcome, faction: Faction) -> Faction:
    """Whoever else is champion in this outcome, or else comes nearest of those who play."""
    others = [each for each in (*outcome.champions, *outcome.places) if each != faction]
    return max(
        others or [each for each in FACTIONS if each != faction], key=outcome.points.__getitem__
    )


def _fewest_ties_first(outcomes: Sequence[Outcome]) -> list[Outcome]:
    return sorted(outcomes, key=lambda each: -len({*each.places.values()}))


def _need(outcomes: Sequence[Outcome], faction: Faction) -> Need:
    won = [each.places for each in outcomes if each.champions == (faction,)]
    if len(won) == len(outcomes):
        return Need("certain")
    if not won:
        return Need("share" if any(faction in each.champions for each in outcomes) else "out")
    if need := _widest_condition([each.places for each in outcomes], won, faction):
        return need
    order = max(won, key=lambda places: (len(set(places.values())), -places[faction]))
    return Need("order", order=tuple(sorted(order.items(), key=lambda pair: pair[1])))


def _widest_condition(orders: list[Places], won: list[Places], faction: Faction) -> Need | None:
    """The condition that takes in the most winning orders for its length, and no losing one."""
    numbered, seats = list(enumerate(orders)), len(orders[0])
    rivals = [each for each in orders[0] if each != faction]
    everything = frozenset(range(len(orders)))
    winning = {at for at, order in numbered if order in won}
    untied = {at for at, order in numbered if len(set(order.values())) == seats}

    own: dict[int | None, frozenset[int]] = {None: everything}
    for place in range(1, seats):
        own[place] = frozenset(at for at, order in numbered if order[faction] <= place)
    # For a rival, `None` asks nothing, 0 is to finish above them, and else it is their best place.
    clauses: list[dict[int | None, frozenset[int]]] = []
    for rival in rivals:
        behind = frozenset(at for at, order in numbered if order[faction] < order[rival])
        clauses.append({None: everything, 0: behind})
        for place in range(2, seats + 1):
            clauses[-1][place] = frozenset(at for at, order in numbered if order[rival] >= place)

    best: tuple[tuple[int, ...], Need | None] = ((), None)
    for (mine, covered), *chosen in product(own.items(), *(each.items() for each in clauses)):
        covered = covered.intersection(*(where for _ask, where in chosen))
        if not covered or not covered <= winning:
            continue
        asks = {rival: ask for rival, (ask, _where) in zip(rivals, chosen, strict=True)}
        length, width = sum(ask is not None for ask in (mine, *asks.values())), covered & untied
        others_places = sum(bool(ask) for ask in asks.values())
        merit = (bool(width), len(width) - length, -length, -others_places, len(covered))
        if merit > best[0]:
            above = tuple(rival for rival, ask in asks.items() if ask == 0)
            at_best = tuple((rival, ask) for rival, ask in asks.items() if ask)
            best = (merit, Need("if", mine, above, at_best))
    return best[1]


def terms(items: Sequence[LedgerItem], faction: Faction) -> list[Term]:
    """A faction's points from a settled round, gathered by where they came from or went."""
    placed = [
        Term("place", item.points)
        for item in items
        if isinstance(item, Placed) and item.faction == faction
    ]
    crown = sum(
        point_changes(each).get(faction, 0) for each in items if isinstance(each, CrownPaid)
    )
    board: Counter[tuple[Literal["rival", "keeper", "perfect"], Faction | None, int]] = Counter()
    for payment in (each for item in items if isinstance(item, Fought) for each in item.payments):
        if faction in (payment.payer, payment.payee):
            sign, rival = (1, payment.payer) if payment.payee == faction else (-1, payment.payee)
            bank: Literal["keeper", "perfect"] = (
                "perfect" if payment.reason == "perfect" else "keeper"
            )
            board["rival" if rival else bank, rival, sign] += sign * payment.amount
    rest = [Term(kind, points, rival) for (kind, rival, _sign), points in board.items()]
    rest.sort(key=lambda term: -term.points)
    return placed + [term for term in (Term("crown", crown), *rest) if term.points]


def swings(items: Sequence[LedgerItem]) -> list[int]:
    """Where among a round's items its biggest payments on the board are, in order of play."""
    sizes = {
        at: sum(payment.amount for payment in item.payments)
        for at, item in enumerate(items)
        if isinstance(item, Fought)
    }
    return sorted(sorted(filter(sizes.get, sizes), key=lambda at: -sizes[at])[:SWINGS])
