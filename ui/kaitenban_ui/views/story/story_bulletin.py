"""The story that spectators are told: the stakes, the last round's sums, or the champion."""

from collections import Counter
from contextvars import copy_context
from functools import partial
from typing import Literal, NamedTuple, get_args

from kaitenban_engine.sugoroku.board import FACTIONS, Faction
from kaitenban_engine.sugoroku.events import Fought
from kaitenban_engine.sugoroku.state import Campaign, Round
from kaitenban_ui.language import Language, _, language
from kaitenban_ui.state.bulletin import Bulletin
from kaitenban_ui.state.network import Reasons
from kaitenban_ui.views import words
from kaitenban_ui.views.story import story_facts, story_lineup, story_reasons, story_text
from kaitenban_ui.views.story.story_champion import ChampionStory, champion_story
from kaitenban_ui.views.story.story_facts import Seats
from kaitenban_ui.views.story.story_lineup import Lineup
from kaitenban_ui.views.story.story_reasons import Why
from kaitenban_ui.views.sugoroku import standings
from kaitenban_ui.views.sugoroku.stakes import Forecast

# Both languages and every page share it, so that a round is played out only once.
_forecasts: list[tuple[tuple[Campaign, set[Faction]], Forecast]] = []


class StoryLine(NamedTuple):
    """One faction's sentence."""

    faction: Faction
    name: str
    text: str
    terms: tuple[str, ...] = ()
    """The parts of a sum, each of which can be asked about."""


class Story(NamedTuple):
    """One moment of a campaign, in finished words."""

    kind: Literal["stakes", "sums"]
    title: str
    notes: tuple[str, ...]
    """The round's announcements, or its biggest swings."""
    lines: tuple[StoryLine, ...]


_stories: dict[Language, tuple[object, Story | None]] = {}


def champion(bulletin: Bulletin) -> ChampionStory | None:
    if not ((campaign := bulletin.campaign) and campaign.champions):
        return None
    return champion_story(campaign, bulletin.teams, bulletin.date, partial(round_name, bulletin))


def round_name(bulletin: Bulletin, number: int) -> str:
    if bulletin.kind != "event":
        return words.game(number)
    is_final = bulletin.final and bulletin.campaign and number == len(bulletin.campaign.rounds)
    return _("Final table") if is_final else _("Round {n}", n=number)


def totals(bulletin: Bulletin) -> tuple[StoryLine, ...]:
    """Each faction's total as a sum by round, once a card game has brought any points."""
    campaign, lineup = bulletin.board, story_lineup.in_bulletin(bulletin)
    if not (campaign and campaign.settled):
        return ()
    name = partial(round_name, bulletin)
    return tuple(
        StoryLine(each, lineup.everyone(each), story_text.total_line(campaign, each, name))
        for each in standings.standings(campaign.position)
    )


def stake_reasons(bulletin: Bulletin, forecast: Forecast) -> Reasons:
    """Why each faction that plays has its stake in the open round, in every language."""
    campaign, lineup = bulletin.board, story_lineup.in_bulletin(bulletin)
    seats = _seats(bulletin, lineup)

    def worded(chosen: Language) -> dict[Faction, tuple[str, ...]]:
        language.set(chosen)
        return {each: texts(each) for each in lineup.teams}

    def texts(faction: Faction) -> tuple[str, ...]:
        """With no board to tell them apart, reasons that read alike are counted."""
        assert campaign is not None
        why = story_reasons.of_stake(campaign, forecast, seats, faction, lineup)
        counted = Counter(each.text for each in why.reasons)
        return tuple(text + f" (×{n})" * (n > 1) for text, n in counted.items())

    return {each: copy_context().run(worded, each) for each in get_args(Language)}


def reasons(bulletin: Bulletin, faction: Faction) -> dict[str, Why]:
    """All that can be asked of a faction, by anchor: its stake, its last sum's terms, its total."""
    campaign, lineup, found = bulletin.board, story_lineup.in_bulletin(bulletin), {}
    if not (campaign and campaign.battles == "table"):
        return {}
    if (forecast := open_forecast(bulletin)) and faction in lineup.teams:
        seats = _seats(bulletin, lineup)
        found["stake"] = story_reasons.of_stake(campaign, forecast, seats, faction, lineup)
    for played in campaign.rounds[: campaign.settled][-1:]:
        then, when = (
            Lineup.in_round(played) if bulletin.teams else lineup,
            round_name(bulletin, campaign.settled),
        )
        for number, term in enumerate(story_facts.terms(played.events, faction)):
            why = story_reasons.of_term(campaign, played, faction, term, then)
            found[f"term-{number}"] = why._replace(title=f"{when} · {why.title}")
    name = partial(round_name, bulletin)
    return found | {"total": story_reasons.of_total(campaign, faction, lineup, name)}


def story(bulletin: Bulletin) -> Story | None:
    """The bulletin's story. It is cached, since most changes to a bulletin leave it alone."""
    lineup = story_lineup.in_bulletin(bulletin)
    asked = (bulletin.kind, bulletin.final, bulletin.campaign, lineup, _seats(bulletin, lineup))
    kept, told = _stories.get(language.get(), (None, None))
    if kept != asked:
        told = _story(bulletin, lineup)
        _stories[language.get()] = (asked, told)
    return told


def _story(bulletin: Bulletin, lineup: Lineup) -> Story | None:
    campaign = bulletin.campaign
    if not (campaign and campaign.battles == "table" and campaign.rounds):
        return None
    if not campaign.open_round:
        return _sums(campaign.rounds[-1], _title(bulletin, campaign), lineup)
    if (forecast := open_forecast(bulletin)) is None:
        return None
    at_stake, needs = forecast.prospects(_seats(bulletin, lineup))
    sentences = {
        faction: story_text.outlook(at_stake.get(faction), needs.get(faction), lineup)
        for faction in standings.standings(campaign.position)
    }
    return Story(
        "stakes",
        _title(bulletin, campaign),
        (
            *story_text.announcements(campaign, forecast.outcomes, lineup),
            *[story_text.how_factions_rank()] * lineup.is_of_an_event,
        ),
        tuple(
            StoryLine(each, lineup.everyone(each), text) for each, text in sentences.items() if text
        ),
    )


def open_forecast(bulletin: Bulletin) -> Forecast | None:
    """The open round's outcomes, if there is one and the bulletin says enough to play it out."""
    campaign, playing = bulletin.campaign, set(story_lineup.in_bulletin(bulletin).teams)
    if not (campaign and campaign.open_round and playing) or _needs_the_seed(campaign):
        return None
    return _forecast(campaign, playing)


def _title(bulletin: Bulletin, campaign: Campaign) -> str:
    n = len(campaign.rounds)
    if bulletin.kind == "event":
        name = round_name(bulletin, n)
        return (
            _("{round}: the stakes", round=name)
            if campaign.open_round
            else _("{round}: the points", round=name)
        )
    if campaign.open_round:
        return _("Stakes of game {n} of {games}", n=n, games=campaign.games)
    return _("Points from game {n}", n=n)


def _needs_the_seed(campaign: Campaign) -> bool:
    """Whether the round cannot be played out, as the hidden seed picks a team battle's land."""
    first, every = campaign.position.turn, campaign.rules.team_battle_every
    last = min(first + campaign.turns_per_game - 1, campaign.turns)
    return not campaign.seed and every > 0 and any(turn % every == 0 for turn in range(first, last))


def _forecast(campaign: Campaign, playing: set[Faction]) -> Forecast:
    asked = (campaign, playing)
    for kept, forecast in _forecasts[:]:
        if kept == asked:
            return forecast
    forecast = Forecast(campaign, playing)
    _forecasts[:] = [(asked, forecast), *_forecasts[:1]]
    return forecast


def _seats(bulletin: Bulletin, lineup: Lineup) -> Seats:
    """Who is out of a lone table's match, while it is the one that decides the round."""
    seats = bulletin.tables[0].seats if bulletin.round_in_play and bulletin.tables else ()
    same = {seat.faction for seat in seats if seat.faction} == set(lineup.teams)
    return [(seat.faction, seat.place) for seat in seats] if same else ()


def _sums(settled: Round, title: str, lineup: Lineup) -> Story:
    places = settled.places or {}
    fights = (settled.events[at] for at in story_facts.swings(settled.events))
    swings = (story_text.swing(each, lineup) for each in fights if isinstance(each, Fought))
    lines = (
        StoryLine(
            faction,
            lineup.everyone(faction),
            story_text.sum_line(terms, lineup),
            tuple(story_text.term_text(each, lineup) for each in terms),
        )
        for faction in sorted(FACTIONS, key=lambda each: places.get(each, len(FACTIONS) + 1))
        if (terms := story_facts.terms(settled.events, faction))
    )
    notes = tuple(_("{why} {paid}.", why=why, paid=paid) for paid, why in swings)
    return Story("sums", title, notes, tuple(lines))
