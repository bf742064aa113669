"""The story's facts in words, the same on the table's screen, the kiosk and the web pages."""

from collections.abc import Callable, Sequence

from kaitenban_engine.link.outcomes import Outcome
from kaitenban_engine.sugoroku.board import PIECES, Faction
from kaitenban_engine.sugoroku.events import CrownPaid, Fought, Kind, Payment
from kaitenban_engine.sugoroku.ledger import point_changes
from kaitenban_engine.sugoroku.state import Campaign, Round
from kaitenban_ui.language import _, ngettext
from kaitenban_ui.state.stakes import Need, Stake
from kaitenban_ui.views import words
from kaitenban_ui.views.story.story_facts import Term
from kaitenban_ui.views.story.story_lineup import Lineup

SEAT_NAME_WIDTH = 8


def said_of(name: str, sentence: str) -> str:
    return _("{name}: {sentence}", name=name, sentence=sentence)


def points(n: int) -> str:
    return ngettext("{n} point", "{n} points", n)


def or_better(place: int) -> str:
    return words.place(1) if place == 1 else _("{place} or better", place=words.place(place))


def among_factions(sentence: str, lineup: Lineup) -> str:
    """The sentence, saying that its place is among factions where that is not one person's."""
    if lineup.is_one_each or lineup.is_of_an_event:  # whose sentences say so themselves
        return sentence
    has_teams = any(len(names) > 1 for names in lineup.teams.values())
    if has_teams or len(lineup.unaligned) > 2:
        return _("{sentence} (Places among the factions.)", sentence=sentence)
    names = words.listed(words.short(name, SEAT_NAME_WIDTH) for name in lineup.unaligned)
    return _("{sentence} (Not counting {names}.)", sentence=sentence, names=names)


def stake(fact: Stake, lineup: Lineup) -> str:
    rival = lineup.name(fact.rival) if fact.rival else ""
    place = or_better(fact.place) if fact.place else ""
    if place and lineup.is_of_an_event:
        place = _("{place} of the factions", place=place)
    n = points(fact.points) if fact.exact else _("at least {points}", points=points(fact.points))
    if fact.kind == "pay_below":
        return _("Finish below {rival}, and you pay them {n}.", rival=rival, n=n)
    if not place:
        if fact.kind == "pay":
            return _("Finish above {rival}, or pay them {n}.", rival=rival, n=n)
        return _("Finish above {rival} to take {n} from them.", rival=rival, n=n)
    values = {"place": place, "rival": rival, "n": n}
    if fact.kind == "land":
        sentence = _("Finish {place} to take {land}.", place=place, land=_land(fact))
    elif fact.kind == "gain":
        sentence = _("Finish {place} to win {n} more on the board.", **values)
    elif fact.kind == "take":
        sentence = _("Finish {place} to take {n} from {rival}.", **values)
    elif fact.above:
        sentence = _("Finish {place} and above {rival}, or pay them {n}.", **values)
    else:
        sentence = _("Finish {place}, or pay {rival} {n}.", **values)
    return among_factions(sentence, lineup)


def _land(fact: Stake) -> str:
    squares = ngettext("{n} square of land", "{n} squares of land", fact.points)
    return squares if fact.exact else _("at least {points}", points=squares)


def _short_place(place: int, lineup: Lineup) -> str:
    text = words.place(1) if place == 1 else _("Top {n}", n=place)
    return text if lineup.is_one_each else _("Faction {place}", place=text)


def short_stake(fact: Stake, lineup: Lineup) -> str:
    """A stake in a few words, for a seat's panel."""
    rival = lineup.name(fact.above, SEAT_NAME_WIDTH) if fact.above else ""
    n = _("{n} pt", n=fact.points) if fact.exact else _("{n}+", n=fact.points)
    if fact.kind == "pay_below":
        return _("Below {rival}: pay {n}", rival=rival, n=n)
    if not fact.place:
        if fact.kind == "pay":
            return _("Above {rival} or pay {n}", rival=rival, n=n)
        return _("Above {rival}: take {n}", rival=rival, n=n)
    place = _short_place(fact.place, lineup)
    if fact.kind == "land":
        return _("{place}: land +{n}", place=place, n=fact.points)
    if fact.kind == "gain":
        return _("{place}: {n} more", place=place, n=n)
    if fact.kind == "take":
        return _("{place}: take {n}", place=place, n=n)
    if fact.above:
        return _("{place}, above {rival}, or pay {n}", place=place, rival=rival, n=n)
    return _("{place} or pay {n}", place=place, n=n)


def need(fact: Need, lineup: Lineup) -> str:
    if fact.kind == "certain":
        return _("The title is yours, in any order.")
    if fact.kind == "out":
        return _("The title is out of reach.")
    if fact.kind == "share":
        return _("At best, you share the title.")
    if fact.order and len({place for _faction, place in fact.order}) == len(fact.order):
        names = words.listed(lineup.name(faction) for faction, _place in fact.order)
        return _title_if(_("the order is {names}", names=names), lineup, names_a_place=True)
    clauses = [
        _("{name} is {place}", name=lineup.name(faction), place=words.place(place))
        for faction, place in fact.order
    ]
    if fact.place and lineup.is_of_an_event:
        clauses.append(_("it ranks {place} of the factions", place=or_better(fact.place)))
    elif fact.place:
        clauses.append(_("you finish {place}", place=or_better(fact.place)))
    if fact.above:
        rivals = _(" & ").join(map(lineup.name, fact.above))
        own, theirs = (
            _("you finish above {rival}", rival=rivals),
            _("it ranks above {rival}", rival=rivals),
        )
        clauses.append(theirs if lineup.is_of_an_event else own)
    for place in dict.fromkeys(place for _rival, place in fact.at_best):
        clause = _at_best([rival for rival, at in fact.at_best if at == place], place, lineup)
        lower_places = len(lineup.teams) - place + 1
        if 1 < lower_places < sum(at >= place for _rival, at in fact.at_best):
            clause = _("{clause} (in a tie)", clause=clause)
        clauses.append(clause)
    names_a_place = bool(fact.place or fact.at_best or fact.order)
    return _title_if(_(", and ").join(clauses), lineup, names_a_place)


def _title_if(condition: str, lineup: Lineup, names_a_place: bool) -> str:
    sentence = _("You take the title if {condition}.", condition=condition)
    if lineup.is_of_an_event:
        return _("The faction takes the title if {condition}.", condition=condition)
    return among_factions(sentence, lineup) if names_a_place else sentence


def _at_best(rivals: list[Faction], place: int, lineup: Lineup) -> str:
    name, at = _(" & ").join(map(lineup.name, rivals)), words.place(place)
    if len(rivals) > 1 and place == len(lineup.teams):
        return _("{names} tie for last", names=name)
    if len(rivals) > 1:
        return _("{names} are {place} or worse", names=name, place=at)
    if place == len(lineup.teams):
        return _("{name} is {place}", name=name, place=at)
    return _("{name} is {place} or worse", name=name, place=at)


def short_need(fact: Need, lineup: Lineup) -> str:
    """A way to the title in a few words, for a seat's panel, or nothing if it takes more."""
    if fact.kind == "certain":
        return _("The title is yours")
    if fact.kind != "if" or fact.at_best or len(fact.above) + bool(fact.place) > 1:
        return ""
    if fact.place:
        return _("{place} wins the title", place=_short_place(fact.place, lineup))
    return _("Above {rival} for the title", rival=lineup.name(fact.above[0], SEAT_NAME_WIDTH))


def no_stake() -> str:
    return _("Only the points for your place are sure.")


def outlook(at_stake: Stake | None, needed: Need | None, lineup: Lineup) -> str:
    """A faction's one sentence: its way to the title while that is open, and else its stake."""
    sentences = [need(needed, lineup)] if needed else []
    if at_stake and not (needed and needed.is_open):
        sentences.append(stake(at_stake, lineup))
    return words.sentences(*sentences)


def place_points(campaign: Campaign, played: Round, lineup: Lineup) -> str:
    """What each place earns in this round, from the first down."""
    times = campaign.rules.crown.last_round_times if played.doubled else 1
    earned = campaign.rules.link.place_points[: len(played.places or lineup.teams)]
    return _(" / ").join(str(each * times) for each in earned)


def announcements(campaign: Campaign, outcomes: Sequence[Outcome], lineup: Lineup) -> list[str]:
    """What the open round holds for everyone: its place points, and the crown."""
    opened, table = campaign.rounds[-1], place_points(campaign, campaign.rounds[-1], lineup)
    lines = [_("Places earn {points}.", points=table)]
    if opened.doubled and (times := campaign.rules.crown.last_round_times) > 1:
        lines = [_("The last one counts ×{n}! Places earn {points}.", n=times, points=table)]
    paid = [item for each in outcomes for item in each.events if isinstance(item, CrownPaid)]
    if paid:
        name, n = lineup.name(paid[0].payer), paid[0].due
        if all(each.amount == n for each in paid):
            lines.append(_("{name} has the crown: finish above them to take {n}.", name=name, n=n))
        else:
            lines.append(_("{name} has the crown, and pays while points last.", name=name))
    return lines


def term_label(term: Term, lineup: Lineup, brief: bool = False) -> str:
    if term.rival:
        rival = lineup.name(term.rival, SEAT_NAME_WIDTH) if brief else lineup.name(term.rival)
        return _("from {rival}", rival=rival) if term.points > 0 else _("to {rival}", rival=rival)
    return {
        "place": _("place"),
        "crown": _("crown"),
        "keeper": _("keeper"),
        "perfect": _("perfect win"),
    }[term.kind]


def term_text(term: Term, lineup: Lineup) -> str:
    return _("{points} {label}", points=words.signed(term.points), label=term_label(term, lineup))


def sum_line(terms: Sequence[Term], lineup: Lineup) -> str:
    """A faction's points as a sum, such as "+15 place, +2 crown, −4 to Aoi = +13"."""
    parts = words.listed(term_text(each, lineup) for each in terms)
    total = words.signed(sum(each.points for each in terms))
    return f"{parts} = {total}" if parts else total


def total_line(campaign: Campaign, faction: Faction, round_name: Callable[[int], str]) -> str:
    """A faction's total as a sum: what it started with, each round with its place, adjustments."""
    parts = [_("{n} to start", n=campaign.rules.points.start)]
    for number, played in enumerate(campaign.rounds[: campaign.settled], 1):
        earned = sum(point_changes(each).get(faction, 0) for each in played.events)
        change = words.signed(earned) if earned else "+0"
        when = round_name(number)
        if place := (played.places or {}).get(faction):
            placed = words.place(place)
            if not Lineup.in_round(played).is_one_each:
                placed = _("Faction {place}", place=placed)
            when = _("{round}, {place}", round=when, place=placed)
        parts.append(_("{points} ({when})", points=change, when=when))
    if given := sum(each.points for each in campaign.adjustments if each.faction == faction):
        parts.append(_("{points} ({when})", points=words.signed(given), when=_("Organiser")))
    return f"{' '.join(parts)} = {campaign.position.points[faction]}"


def payment(paid: Payment | CrownPaid, lineup: Lineup) -> str:
    payer, payee = (lineup.name(each) if each else "" for each in (paid.payer, paid.payee))
    n = points(paid.amount)
    if payer and payee:
        return _("{payer} pays {payee} {points}", payer=payer, payee=payee, points=n)
    if payee:
        return _("{payee} earns {points}", payee=payee, points=n)
    return _("{payer} loses {points}", payer=payer, points=n)


def swing(fight: Fought, lineup: Lineup) -> tuple[str, str]:
    """Who paid whom for a fight on the board, and why."""
    met = fight.encounter
    who = lineup.name(met.visitor) if met.visitor else words.piece(met.piece)
    if met.piece in PIECES and PIECES[met.piece].role == "partner":
        who = _("{faction}'s partner", faction=who)
    names = {"who": who, "rival": lineup.name(met.rival) if met.rival else ""}
    if met.kind == Kind.KEEPER:
        won, lost = _("{who} beat a keeper.", **names), _("{who} lost to a keeper.", **names)
    elif met.kind == Kind.BASE:
        won = _("{who} stormed {rival}'s base.", **names)
        lost = _("{who} was thrown back from {rival}'s base.", **names)
    elif met.kind == Kind.DUEL:
        won = _("{who} won a duel with {rival}.", **names)
        lost = _("{who} lost a duel with {rival}.", **names)
    elif met.kind in (Kind.RAID, Kind.SIEGE):
        won = lost = _("{who} stopped on {rival}'s land.", **names)
    else:
        won = lost = _("A fight was won with full Life.")
    paid = words.listed(payment(each, lineup) for each in fight.payments if each.amount)
    return paid, won if fight.won else lost


def how_factions_rank() -> str:
    return _("The factions are ranked by the mean of their players' places in the round.")
