"""Each event of a campaign in a sentence."""

from collections.abc import Callable, Iterable, Iterator
from typing import assert_never

from kaitenban_engine.sugoroku.board import PIECES, Faction
from kaitenban_engine.sugoroku.events import (
    Adjusted,
    CrownPaid,
    Fought,
    Kind,
    Moved,
    Payment,
    Placed,
    Rotated,
    TeamWon,
)
from kaitenban_engine.sugoroku.events import Event as LedgerItem
from kaitenban_engine.sugoroku.ledger import point_changes
from kaitenban_engine.sugoroku.secrets import is_secret
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _
from kaitenban_ui.views import words
from kaitenban_ui.views.fights import characters

Namer = Callable[[Faction], str]


def sentence(campaign: Campaign, event: LedgerItem, name: Namer = words.faction) -> str:
    """A ledger item in a sentence. `name` names a faction where it gains or loses points."""
    match event:
        case Placed(faction=faction, place=place, points=n):
            values = {"faction": name(faction), "place": words.place(place), "n": words.signed(n)}
            if any(each.doubled and each.before.turn == event.turn for each in campaign.rounds):
                return _("{faction} placed {place} in the last game: {n}.", **values)
            return _("{faction} placed {place}: {n}.", **values)
        case CrownPaid(payer=payer, payee=payee, amount=n, due=due):
            names = {"payer": name(payer), "payee": name(payee)}
            paid = _(
                "{payer} wears the crown, and pays {payee} {n} for placing better.", n=n, **names
            )
            return paid if n == due else f"{paid} {_short_of(due)}"
        case Moved(turn, pips, steps):
            who, dice = movers(next(iter(steps))), words.listed(map(str, pips))
            return _("Turn {n}: the {movers} roll {dice}.", n=turn, movers=who, dice=dice)
        case Fought():
            return " ".join([_outcome(event), *_payments(event.payments, name)])
        case TeamWon(faction=faction, square=None):
            return _("{faction} wins the team battle.", faction=words.faction(faction))
        case TeamWon(faction=faction):
            return _("{faction} wins the team battle and its land.", faction=words.faction(faction))
        case Rotated(partners=partners):
            new = words.listed(characters.name(campaign, each) for each in partners.values())
            return _("New partners: {names}.", names=new)
        case Adjusted(faction=faction, points=points, reason=reason):
            gain = words.signed(points)
            return _(
                "The organiser gave {faction} {n}: {reason}",
                faction=name(faction),
                n=gain,
                reason=reason,
            )
    assert_never(event)


def in_full(campaign: Campaign, event: LedgerItem, ending: bool = True) -> str:
    """The sentence, with who changed sides and, if `ending`, how a simulated fight ended."""
    parts = [sentence(campaign, event)]
    if isinstance(event, Fought):
        if ending and event.seconds is not None:
            parts.append(_ending(campaign, event))
        for each in event.transfers:
            name = characters.name(campaign, each.character)
            if each.faction:
                parts.append(_("{name} joins {to}.", name=name, to=words.faction(each.faction)))
            else:
                parts.append(_("{name} goes independent.", name=name))
    return " ".join(parts)


def _ending(campaign: Campaign, fought: Fought) -> str:
    encounter = fought.encounter
    if encounter.seconds is not None and is_secret(campaign, encounter.defender):
        return _("(The winner has {life}% Life.)", life=fought.life)  # its time tells its rank
    return _("({s} s; the winner has {life}% Life.)", s=fought.seconds, life=fought.life)


def ledger(
    campaign: Campaign, events: Iterable[LedgerItem], name: Namer = words.faction
) -> list[tuple[str, str]]:
    """(when, what) for everything that moved points."""
    return [
        (_("Turn {n}", n=event.turn), sentence(campaign, event, name))
        for event in events
        if point_changes(event)
    ]


def movers(piece: str) -> str:
    return {"player": _("players"), "partner": _("partners"), "boss": _("bosses")}[
        PIECES[piece].role
    ]


def _outcome(fought: Fought) -> str:
    encounter = fought.encounter
    names = {
        "who": words.piece(encounter.piece),
        "rival": words.faction(encounter.rival) if encounter.rival else "",
        "keeper": words.KEEPER_KANJI.get(encounter.square or "", ""),
    }
    won, lost = {
        Kind.CLAIM: (_("{who} takes new land.", **names), _("{who} fails to take land.", **names)),
        Kind.POST: (_("{who} posts a guard.", **names), _("{who} fails to post a guard.", **names)),
        Kind.SPAR: (_("{who} spars with its guard.", **names),) * 2,
        Kind.FRIENDLY: (_("{who} has a friendly fight.", **names),) * 2,
        Kind.GUEST: (_("{who} beats a guest.", **names), _("{who} loses to a guest.", **names)),
        Kind.RAID: (
            _("{who} turns {rival}'s land neutral.", **names),
            _("{who} loses on {rival}'s land.", **names),
        ),
        Kind.SIEGE: (
            _("{who} beats {rival}'s guard.", **names),
            _("{who} loses to {rival}'s guard.", **names),
        ),
        Kind.BASE: (
            _("{who} wins at {rival}'s base.", **names),
            _("{who} loses at {rival}'s base.", **names),
        ),
        Kind.KEEPER: (
            _("{who} beats keeper {keeper} and takes the square.", **names),
            _("{who} loses to keeper {keeper}.", **names),
        ),
        Kind.TEAM: (
            _("Team battle: {who} takes a bout from {rival}.", **names),
            _("Team battle: {rival} takes a bout from {who}.", **names),
        ),
        Kind.DUEL: (
            _("{who} wins a duel with {rival}.", **names),
            _("{who} loses a duel with {rival}.", **names),
        ),
    }[encounter.kind]
    if fought.won and any(payment.reason == "toll" for payment in fought.payments):
        return _("{who} beats {rival}'s guard, but has too little Life to go on.", **names)
    return won if fought.won else lost


def _short_of(due: int) -> str:
    return _("(It owed {due}, but had no more.)", due=due)


def _payments(payments: tuple[Payment, ...], name: Namer) -> Iterator[str]:
    for payment in payments:
        payer, payee = (name(f) if f else "" for f in (payment.payer, payment.payee))
        n = payment.amount
        if payment.reason == "perfect":
            yield _("{payee} earns {n} for a perfect win.", payee=payee, n=n)
        elif payer and not n:
            yield _("{payer} has no points to lose.", payer=payer)
            continue
        elif payer and payee:
            yield _("{payer} pays {payee} {n}.", payer=payer, payee=payee, n=n)
        elif payee:
            yield _("{payee} earns {n}.", payee=payee, n=n)
        else:
            yield _("{payer} loses {n}.", payer=payer, n=n)
        if n < payment.due:
            yield _short_of(payment.due)
        elif payment.chain:
            yield _("(Chain +{n}.)", n=payment.chain)
