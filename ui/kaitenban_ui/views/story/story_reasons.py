"""Why a number is what it is: a sentence for each cause, with its square and the way there.

The table's screen, the phones and the scoreboard page all show these.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from kaitenban_engine.link.outcomes import Outcome
from kaitenban_engine.match.state import Match
from kaitenban_engine.rules import Link
from kaitenban_engine.sugoroku.board import PIECES, Faction
from kaitenban_engine.sugoroku.events import CrownPaid, Fought, Kind, Payment, Placed
from kaitenban_engine.sugoroku.events import Event as LedgerItem
from kaitenban_engine.sugoroku.state import Campaign, Places, Position, Round
from kaitenban_ui.language import _
from kaitenban_ui.state.stakes import Need, Stake
from kaitenban_ui.views import words
from kaitenban_ui.views.story import story_facts, story_text
from kaitenban_ui.views.story.story_facts import Seats, Term
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.views.sugoroku import replay, standings
from kaitenban_ui.views.sugoroku.stakes import Forecast


class Walk(NamedTuple):
    """One piece's way, in steps from where it began the campaign."""

    piece: str
    start: int
    end: int


class Reason(NamedTuple):
    """One cause, with the board as it then stands. One with no square needs no board."""

    text: str
    position: Position | None = None
    square: str | None = None
    walk: Walk | None = None


class Why(NamedTuple):
    """A number or a sentence that was asked about, and its reasons."""

    title: str
    reasons: tuple[Reason, ...]


def of_term(campaign: Campaign, played: Round, faction: Faction, term: Term, lineup: Lineup) -> Why:
    def is_part(item: LedgerItem) -> bool:
        same = (term.kind, term.rival, term.points < 0)
        return any(
            (t.kind, t.rival, t.points < 0) == same for t in story_facts.terms([item], faction)
        )

    title = story_text.said_of(lineup.name(faction), story_text.term_text(term, lineup))
    return Why(title, _reasons(campaign, played, is_part, lineup))


def of_sum(campaign: Campaign, played: Round, faction: Faction, lineup: Lineup) -> Why:
    """The reasons for all of a faction's terms, where they are too small to tap one by one."""
    terms = story_facts.terms(played.events, faction)
    each = (of_term(campaign, played, faction, term, lineup).reasons for term in terms)
    total = of_total(campaign, faction, lineup).reasons
    change = words.signed(sum(term.points for term in terms))
    return Why(story_text.said_of(lineup.name(faction), change), (*chain(*each), *total))


def of_total(
    campaign: Campaign,
    faction: Faction,
    lineup: Lineup,
    round_name: Callable[[int], str] = words.game,
) -> Why:
    total = story_text.points(campaign.position.points[faction])
    line = story_text.total_line(campaign, faction, round_name)
    return Why(story_text.said_of(lineup.name(faction), total), (Reason(line),))


def of_stake(
    campaign: Campaign, forecast: Forecast, seats: Seats, faction: Faction, lineup: Lineup
) -> Why:
    """The reasons for a faction's sentence in the open round. `seats` says who is already out."""
    at_stake, needs = forecast.prospects(seats)
    stake, need, reasons = at_stake.get(faction), needs.get(faction), list[Reason]()
    if need or not stake:
        reasons.append(Reason(_standing(campaign, lineup)))
    if need:
        reasons += _title_sums(forecast.still_possible(seats), faction, need, lineup)
    if stake and not (need and need.is_open):
        outcome = story_facts.example(forecast.still_possible(seats), faction, stake)
        supposed = replace(campaign.rounds[-1], places=outcome.places, events=outcome.events)
        is_part = partial(_is_at_stake, faction, stake)
        reasons += _reasons(campaign, supposed, is_part, lineup, is_past=False)
    sentence = story_text.outlook(stake, need, lineup) or story_text.no_stake()
    return Why(story_text.said_of(lineup.name(faction), sentence), tuple(reasons))


def of_cost(match: Match) -> Why:
    step, paid = match.die.cost_step, sum(not each.free for each in match.rolls)
    text = _(
        "A turn's first roll is free, and each roll adds {step} to the cost. Rolls so far: {paid}.",
        step=step,
        paid=paid,
    )
    return Why(_("Next roll costs {n}", n=match.next_cost), (Reason(text),))


def _is_at_stake(faction: Faction, stake: Stake, item: LedgerItem) -> bool:
    if stake.kind == "land":
        return (
            isinstance(item, Fought)
            and story_facts.is_claim(item)
            and item.encounter.visitor == faction
        )
    pair = (faction, stake.rival) if stake.kind in ("pay", "pay_below") else (stake.rival, faction)
    paid: Sequence[Payment | CrownPaid] = item.payments if isinstance(item, Fought) else ()
    paid = [item] if isinstance(item, CrownPaid) else paid
    return any(each.amount and (each.payer, each.payee) == pair for each in paid)


def _title_sums(
    outcomes: Sequence[Outcome], faction: Faction, need: Need, lineup: Lineup
) -> list[Reason]:
    """The order that tests a way to the title hardest, and the two sums that then decide it."""

    def sum_of(side: Faction) -> Reason:
        terms, total = story_facts.terms(outcome.events, side), outcome.points[side]
        parts = {"before": total - sum(each.points for each in terms), "total": total}
        line = story_text.sum_line(terms, lineup)
        text = _("{before} now, and {sum}, makes {total}.", sum=line, **parts)
        return Reason(story_text.said_of(lineup.name(side), text))

    outcome = story_facts.title_example(outcomes, faction, need)
    rival = story_facts.title_rival(outcome, faction)
    order = words.listed(
        _("{name} is {place}", name=lineup.name(each), place=words.place(place))
        for each, place in sorted(outcome.places.items(), key=lambda pair: pair[1])
    )
    supposed = _("It is closest if {order}.", order=order)
    if outcome.points[faction] == outcome.points[rival]:
        supposed = words.sentences(supposed, _("On level points, more land wins."))
    return [Reason(supposed), sum_of(faction), sum_of(rival)]


def _standing(campaign: Campaign, lineup: Lineup) -> str:
    """Everyone's points. Whoever has left can still be champion, and so is among them."""
    points, named = campaign.position.points, Lineup(Lineup.latest(campaign).teams | lineup.teams)
    ranked = [each for each in standings.standings(campaign.position) if each in named.teams]
    return _(
        "The points stand at {scores}, and this game's places earn {points}.",
        scores=words.listed(f"{named.name(each)} {points[each]}" for each in ranked),
        points=story_text.place_points(campaign, campaign.rounds[-1], lineup),
    )


def _reasons(
    campaign: Campaign,
    played: Round,
    is_part: Callable[[LedgerItem], bool],
    lineup: Lineup,
    is_past: bool = True,
) -> tuple[Reason, ...]:
    """A reason for each of the round's items that is asked about, those on the board first."""
    found = []
    for step in (
        each for each in replay.steps(played.before, played.events) if is_part(each.event)
    ):
        if isinstance(item := step.event, Placed):
            found.append(Reason(_placed(campaign, played, item, lineup)))
        elif isinstance(item, CrownPaid):
            found.append(Reason(_crown(item, lineup)))
        elif isinstance(item, Fought):
            piece, text = item.encounter.piece, _fight(campaign, played, item, lineup, is_past)
            walk = None
            if piece in PIECES:
                walk = Walk(piece, played.before.steps[piece], step.before.steps[piece])
            found.append(Reason(text, step.before, item.encounter.square, walk))
    return tuple(sorted(found, key=lambda each: each.square is None))


def _placed(campaign: Campaign, played: Round, item: Placed, lineup: Lineup) -> str:
    places, table = played.places or {}, story_text.place_points(campaign, played, lineup)
    level = [each for each in places if places[each] == item.place and each != item.faction]
    names = {"name": lineup.name(item.faction), "place": words.place(item.place)}
    how = _("{name} finished {place}", **names)
    if lineup.is_of_an_event:
        how = _("By its players' mean, {name} ranked {place}", **names)
    if level:
        names["others"] = words.listed(map(lineup.name, level))
        shared = _("{name} tied with {others} and shares their places' points", **names)
        how = (
            shared if campaign.shares_ties else _("{name} tied with {others} for {place}", **names)
        )
    if played.doubled and campaign.rules.crown.last_round_times > 1:
        sentence = _(
            "{how}, and places count for more at the last: {points}.", how=how, points=table
        )
    else:
        sentence = _("{how}, and places earn {points}.", how=how, points=table)
    shares = [
        _(
            "{faction}'s place is the mean of those of {names}.",
            faction=words.faction(faction),
            names=lineup.everyone(faction),
        )
        for faction, people in lineup.teams.items()
        if len(people) > 1
    ]
    return words.sentences(story_text.among_factions(sentence, lineup), *shares)


def _crown(item: CrownPaid, lineup: Lineup) -> str:
    return _(
        "{leader} led before the game, and so wore the crown, "
        "which pays whoever finishes higher: {payment}.",
        leader=lineup.name(item.payer),
        payment=story_text.payment(item, lineup),
    )


def _fight(campaign: Campaign, played: Round, fight: Fought, lineup: Lineup, is_past: bool) -> str:
    met = fight.encounter
    who = lineup.name(met.visitor) if met.visitor else words.piece(met.piece)
    if met.piece in PIECES and met.visitor:
        is_partner = PIECES[met.piece].role == "partner"
        who = _("{name}'s partner piece", name=who) if is_partner else _("{name}'s piece", name=who)
    paid = [_payment(each, lineup) for each in fight.payments if each.amount]
    parts = {
        "piece": who,
        "square": _square(played, fight, lineup),
        "order": _order(campaign.rules.link, played.places or {}, fight, lineup),
        "payment": words.listed(paid) or _("the land is taken"),
    }
    if is_past:
        return _("{piece} stopped on {square}, with {order}: {payment}.", **parts)
    return _("{piece} will stop on {square}; with {order}, {payment}.", **parts)


def _payment(paid: Payment, lineup: Lineup) -> str:
    text = story_text.payment(paid, lineup)
    if paid.amount < paid.due:
        return _("{payment} (all that is left)", payment=text)
    if paid.reason == "perfect":
        return _("{payment} (for a perfect win)", payment=text)
    return (
        _("{payment} ({n} of it for a chain of land)", payment=text, n=paid.chain)
        if paid.chain
        else text
    )


def _square(played: Round, fight: Fought, lineup: Lineup) -> str:
    met = fight.encounter
    if met.rival is None:
        return _("a keeper's gate") if met.kind == Kind.KEEPER else _("free land")
    rival = lineup.name(met.rival)
    if met.kind in (Kind.DUEL, Kind.TEAM):
        return _("the same square as {rival}", rival=rival)
    if met.kind == Kind.BASE:
        return _("{rival}'s base", rival=rival)
    if played.before.owners.get(met.square or "") != met.rival:
        return _("{rival}'s land (taken earlier in this game)", rival=rival)
    return (
        _("{rival}'s guarded land", rival=rival)
        if met.kind == Kind.SIEGE
        else _("{rival}'s land", rival=rival)
    )


def _order(link: Link, places: Places, fight: Fought, lineup: Lineup) -> str:
    """The part of the finishing order that decides the fight."""

    def name(faction: Faction) -> str:
        if faction in places:
            return lineup.name(faction)
        return _("{faction} (no player: between 2nd and 3rd)", faction=words.faction(faction))

    visitor, rival = fight.encounter.visitor, fight.encounter.rival
    if not (visitor and rival):
        side = visitor or rival
        assert side
        if fight.won and visitor:
            least = link.keeper_place if fight.encounter.kind == Kind.KEEPER else link.claim_place
            return _("{name} finishing {place}", name=name(side), place=story_text.or_better(least))
        place = words.place(places[side]) if side in places else "–"
        return _("{name} finishing {place}", name=name(side), place=place)
    if places.get(visitor) == places.get(rival):
        return _("{name} and {rival} level", name=name(visitor), rival=name(rival))
    upper, lower = map(name, (visitor, rival) if fight.won else (rival, visitor))
    if fight.won and any(each.reason == "toll" for each in fight.payments):
        place = story_text.or_better(link.strong_place)
        return _("{name} above {rival}, but not {place}", name=upper, rival=lower, place=place)
    return _("{name} finishing above {rival}", name=upper, rival=lower)
