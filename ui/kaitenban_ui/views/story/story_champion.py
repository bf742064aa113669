"""The champion's story: the margin, the turning point, everyone's place, and honours."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from kaitenban_engine.link.records import Record, records
from kaitenban_engine.ranking import standing
from kaitenban_engine.sugoroku import ledger
from kaitenban_engine.sugoroku.board import FACTIONS, Faction, season
from kaitenban_engine.sugoroku.events import Fought
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _, ngettext
from kaitenban_ui.views import words
from kaitenban_ui.views.story.story_lineup import Lineup


class CampaignHonour(NamedTuple):
    """What a player who is not the champion did best, in finished words."""

    faction: Faction | None
    name: str
    title: str
    detail: str


class FinalPlace(NamedTuple):
    """One faction's line in the final standings."""

    place: int
    faction: Faction
    names: str
    points: int
    commanders: str


class ChampionStory(NamedTuple):
    """All that the champion's screen and picture say, in finished words."""

    title: str
    factions: tuple[Faction, ...]
    names: str
    points: int
    margin: str
    turning_point: str
    honours: tuple[CampaignHonour, ...]
    season: int
    """0 to 3, from winter."""
    places: tuple[FinalPlace, ...]
    date: str


class Finalist(NamedTuple):
    """A person, or where no people are known a faction, with the figures that earn honours."""

    faction: Faction | None
    name: str
    figures: dict[str, int]


def champion_story(
    campaign: Campaign,
    teams: Mapping[Faction, Sequence[str]],
    date: int | None = None,
    round_name: Callable[[int], str] = words.game,
) -> ChampionStory:
    """The story of an ended campaign. With no `teams`, as at an event, it tells of factions."""
    named = {faction: tuple(names) for faction, names in teams.items()}
    lineup = Lineup(named and Lineup.latest(campaign).teams | named)
    best = tuple(campaign.champions)
    title = _("Champion") if len(best) == 1 else _("Joint champions")
    return ChampionStory(
        _("{name}: {sentence}", name=campaign.name, sentence=title) if campaign.name else title,
        best,
        words.listed(map(lineup.everyone, best)),
        campaign.position.points[best[0]],
        _margin(campaign, lineup),
        _turning_point(campaign, lineup, round_name),
        _honours(_finalists(campaign, lineup), best),
        season(campaign.position.turn),
        _places(campaign, lineup),
        "" if date is None else words.day(date),
    )


def _places(campaign: Campaign, lineup: Lineup) -> tuple[FinalPlace, ...]:
    def commanders(faction: Faction) -> str:
        latest = {each.name: each.commander for one in campaign.rounds for each in one.players}
        names = filter(None, (latest.get(name) for name in lineup.teams.get(faction, ())))
        return "".join(map(words.card_name, names))

    position, factions = campaign.position, (*campaign.champions, *_rivals(campaign))
    places = standing({each: (position.points[each], position.land(each)) for each in factions})
    return tuple(
        FinalPlace(
            places[each], each, lineup.everyone(each), position.points[each], commanders(each)
        )
        for each in sorted(factions, key=places.__getitem__)
    )


def _rivals(campaign: Campaign) -> list[Faction]:
    """The other factions that could have been champion."""
    played = {faction for each in campaign.rounds for faction in each.places or ()} or {*FACTIONS}
    return [each for each in FACTIONS if each in played and each not in campaign.champions]


def _margin(campaign: Campaign, lineup: Lineup) -> str:
    position, (champion, *sharing) = campaign.position, campaign.champions
    if sharing:
        return _("Level on points and on land")
    second = max(_rivals(campaign), key=position.points.__getitem__, default=None)
    if second is None:
        return ""
    name, lead = lineup.name(second), position.points[champion] - position.points[second]
    if not lead:
        return _("Level with {name} on points, and ahead on land", name=name)
    return ngettext("{n} point ahead of {name}", "{n} points ahead of {name}", lead, name=name)


def _turning_point(campaign: Campaign, lineup: Lineup, round_name: Callable[[int], str]) -> str:
    """The game, or the turn, since which the champion has ended each one in the lead."""
    champion, rivals = campaign.champions[0], _rivals(campaign)
    by_game = campaign.battles == "table"
    if by_game:
        history = [*(each.before.points for each in campaign.rounds), campaign.position.points]
    else:
        history = ledger.points_by_turn(campaign)
    if not rivals or len(campaign.champions) > 1:
        return ""
    leads = [points[champion] - max(points[each] for each in rivals) for points in history]
    behind = max((at for at, lead in enumerate(leads[:-1]) if lead <= 0), default=0)
    if leads[behind] > 0:  # an adjustment gave it a head start
        return _("Led from start to finish")
    when = round_name(behind + 1) if by_game else _("Turn {n}", n=behind + 1)
    players = campaign.rounds[behind].players if by_game else ()
    then = [each.name for each in players if each.faction == champion]
    if then and (named := lineup.teams.get(champion)) and not set(then) & set(named):
        when = _(
            "{when}, {faction} played by {names}",
            when=when,
            faction=words.faction(champion),
            names=words.listed(map(words.short, then)),
        )
    if leads[behind] < 0:
        return _("{when}: came from {n} behind, and stayed on top", when=when, n=-leads[behind])
    return _("{when}: took the lead, and stayed on top", when=when)


def _finalists(campaign: Campaign, lineup: Lineup) -> list[Finalist]:
    fights = [item for item in ledger.events(campaign) if isinstance(item, Fought)]
    payments = [each for fight in fights for each in fight.payments if each.payer and each.payee]

    def on_board(faction: Faction) -> dict[str, int]:
        return {
            "taken": sum(each.amount for each in payments if each.payee == faction),
            "land": campaign.position.land(faction),
            "fights": sum(each.won and each.encounter.visitor == faction for each in fights),
            "paid": sum(each.amount for each in payments if each.payer == faction),
        }

    def at_cards(record: Record) -> dict[str, int]:
        seconds = record.places.count(2)
        return {"wins": record.wins, "seconds": seconds, "rolls": record.rolls, "mana": record.mana}

    latest = {each.name: each.faction for one in campaign.rounds for each in one.players}
    people = [each for each in records(campaign) if each.name in latest] if lineup.teams else []
    if not people:
        factions = (*campaign.champions, *_rivals(campaign))
        return [Finalist(each, lineup.everyone(each), on_board(each)) for each in factions]
    found = []
    for record in people:
        faction = latest[record.name]
        figures = at_cards(record) | (on_board(faction) if faction else {})
        found.append(Finalist(faction, words.short(record.name), figures))
    return found


def _honours(finalists: list[Finalist], champions: Sequence[Faction]) -> tuple[CampaignHonour, ...]:
    """For each but the champion, the first figure in which they alone are the best, if any."""
    honours = []
    for each in (each for each in finalists if each.faction not in champions):
        others = [other.figures for other in finalists if other is not each]
        for kind, (title, detail) in _wordings().items():
            if (figure := each.figures.get(kind, 0)) > max(
                0, *(one.get(kind, 0) for one in others)
            ):
                honours.append(CampaignHonour(each.faction, each.name, title, detail(figure)))
                break
    return tuple(honours)


def _wordings() -> dict[str, tuple[str, Callable[[int], str]]]:
    return {
        "wins": (_("Duelist"), lambda n: ngettext("Won {n} game", "Won {n} games", n)),
        "seconds": (
            _("So close"),
            lambda n: ngettext("Runner-up in {n} game", "Runner-up in {n} games", n),
        ),
        "rolls": (_("Dice lover"), lambda n: ngettext("Rolled {n} time", "Rolled {n} times", n)),
        "mana": (_("Big spender"), lambda n: _("Spent {n} mana on rolls", n=n)),
        "taken": (_("Toll collector"), lambda n: _("Took {n} pt on the board", n=n)),
        "land": (_("Landowner"), lambda n: ngettext("Holds {n} square", "Holds {n} squares", n)),
        "fights": (_("Vanguard"), lambda n: ngettext("Won {n} attack", "Won {n} attacks", n)),
        "paid": (_("Generous guest"), lambda n: _("Paid {n} pt on the board", n=n)),
    }


def honour_text(honour: CampaignHonour) -> str:
    return _("{name}: {sentence}", name=honour.title, sentence=honour.detail)
