"""The factions' standings, and the open round's stakes in words."""

from collections.abc import Callable

from kaitenban_engine.link.stakes import FightStake, Stakes
from kaitenban_engine.rules import Link
from kaitenban_engine.sugoroku.board import FACTIONS, PIECES, Faction
from kaitenban_engine.sugoroku.events import Kind
from kaitenban_engine.sugoroku.state import Campaign, Position
from kaitenban_ui.language import _, ngettext
from kaitenban_ui.views import words
from kaitenban_ui.views.story.story_lineup import Lineup


def standings(position: Position) -> list[Faction]:
    return sorted(FACTIONS, key=lambda each: (-position.points[each], -position.land(each)))


def summary(campaign: Campaign) -> str:
    points = campaign.position.points
    best = campaign.champions or [each for each in FACTIONS if points[each] == max(points.values())]
    names, score = words.listed(map(Lineup.latest(campaign).everyone, best)), points[best[0]]
    if campaign.champions:
        return ngettext(
            "Champion: {names}\n{n} point", "Champion: {names}\n{n} points", score, names=names
        )
    return _(
        "After game {game} of {games}\nIn the lead: {names}",
        game=campaign.settled,
        games=campaign.games,
        names=names,
    )


def chance(share: float) -> str:
    """A chance as a percentage, never 0 or 100, since playouts prove neither."""
    percent = round(100 * share)
    return "<1%" if percent < 1 else ">99%" if percent > 99 else f"{percent}%"


def chances_text(chances: dict[Faction, float], name: Callable[[Faction], str]) -> str:
    each = "   ".join(f"{name(faction)} {chance(chances[faction])}" for faction in FACTIONS)
    return _("Chance of the title, estimated from playouts\n{each}", each=each)


def progress(campaign: Campaign) -> str:
    """Who won a campaign, or else how far it is."""
    if campaign.champions:
        names = map(Lineup.latest(campaign).everyone, campaign.champions)
        return _("Won by {names}", names=words.listed(names))
    if campaign.battles == "table":
        return _("After game {game} of {games}", game=campaign.settled, games=campaign.games)
    return _("Turn {n} of {turns}", n=campaign.position.turn, turns=campaign.turns)


def stake_lines(stakes: Stakes, link: Link) -> list[tuple[str, str]]:
    places = [
        (
            _("Placing {place}", place=words.place(place)),
            _("Points {points}, land {land}", points=words.span(*span), land=words.span(*land)),
        )
        for (place, span), land in zip(stakes.points.items(), stakes.land.values(), strict=True)
    ]
    return places + [(stake_when(stake), stake_text(stake, link)) for stake in stakes.fights]


def stake_text(stake: FightStake, link: Link) -> str:
    kind, toll, prize = stake.kind, stake.toll, stake.prize
    rival = words.faction(stake.rival) if stake.rival else ""
    if kind == Kind.KEEPER:
        where = _("Keeper {keeper}", keeper=words.KEEPER_KANJI[stake.square or ""])
        need = words.place(link.keeper_place)
        terms = _("place {place} for +{prize}, or lose {toll}", place=need, prize=prize, toll=toll)
        if not prize:  # as for a faction with no player
            terms = _("loses {toll} in any order", toll=toll)
        elif not toll:  # as under crown scoring
            terms = _("place {place} for +{prize}", place=need, prize=prize)
    elif kind in (Kind.BASE, Kind.DUEL):
        base = kind == Kind.BASE
        where = _("{rival}'s base", rival=rival) if base else _("Duel with {rival}", rival=rival)
        terms = _("outlast them to take {prize}, or pay {toll}", prize=prize, toll=toll)
    elif kind == Kind.SIEGE:
        where = _("{rival}'s guard", rival=rival)
        need = words.place(link.strong_place)
        terms = _("outlast them in {place} or better, or pay up to {toll}", place=need, toll=toll)
    else:
        chain = stake.chain
        where = _("{rival}'s chain", rival=rival) if chain else _("{rival}'s land", rival=rival)
        terms = _("outlast them or pay {toll}", toll=toll)
    if stake.certain:
        return _("{where}: {terms}", where=where, terms=terms)
    return _("{where}, perhaps: {terms}", where=where, terms=terms)


def stake_when(stake: FightStake) -> str:
    if PIECES[stake.piece].role == "partner":
        return _("Turn {n}, partner", n=stake.turn)
    return _("Turn {n}", n=stake.turn)
