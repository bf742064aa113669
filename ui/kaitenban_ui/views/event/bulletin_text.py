"""A bulletin in words, the same on the kiosk and on the web pages."""

from typing import Literal

from kaitenban_ui.language import _
from kaitenban_ui.state.bulletin import Bulletin, Headline, Live, LiveSeat, TableCard
from kaitenban_ui.views import words
from kaitenban_ui.views.event import event_text
from kaitenban_ui.views.story import story_bulletin, story_lineup, story_text
from kaitenban_ui.views.story.story_champion import ChampionStory

TICKER_LINES = 8
CARD_WIDTH = 24


def title(bulletin: Bulletin) -> str:
    if bulletin.kind == "demo":
        return _("Demo: these players are imaginary")
    return (bulletin.campaign and bulletin.campaign.name) or _("Kaitenban")


def progress(bulletin: Bulletin) -> str:
    campaign = bulletin.campaign
    if campaign is None:
        return _("No game has begun.") if bulletin.kind == "idle" else ""
    if campaign.position.over and (bulletin.final or not bulletin.sugoroku):
        return (
            _("Top player: {names}", names=winners(bulletin))
            if bulletin.standings
            else _("Every round has been played.")
        )
    if campaign.open_round and bulletin.final:
        return _("Final table")
    if campaign.champions:
        names = map(story_lineup.in_bulletin(bulletin).everyone, campaign.champions)
        return _("Champion: {names}", names=words.listed(names))
    if campaign.battles != "table":
        return _("Turn {n} of {turns}", n=campaign.position.turn, turns=campaign.turns)
    if bulletin.kind != "event":
        return _("Game {n} of {games}", n=campaign.settled + 1, games=campaign.games)
    return words.round_of(campaign, bulletin.ends_with_final)


def winners(bulletin: Bulletin) -> str:
    return words.listed(words.short(each.name) for each in bulletin.standings if each.is_top)


def seated_round(bulletin: Bulletin) -> str:
    """The round that an event's tables belong to: the last one, until the next is seated."""
    campaign = bulletin.campaign
    if bulletin.kind != "event" or not (campaign and bulletin.tables):
        return ""
    name = story_bulletin.round_name(bulletin, len(campaign.rounds))
    return name if campaign.open_round else _("{round}: finished", round=name)


def story(bulletin: Bulletin) -> story_bulletin.Story | None:
    return story_bulletin.story(bulletin) if bulletin.sugoroku else None


def champion(bulletin: Bulletin) -> ChampionStory | None:
    return story_bulletin.champion(bulletin) if bulletin.sugoroku else None


def table_name(number: int) -> str:
    return _("Table {n}", n=number) if number else _("The table")


def table_state(card: TableCard) -> str:
    state = {"stale": _("No signal"), "finished": _("Finished")}.get(card.state, "")
    if card.state == "playing" and card.live:
        state = _("Turning") if card.live.turning else _("Next roll: {n}", n=card.live.next_cost)
    return " · ".join(filter(None, (event_text.extra_time(card.extra_minutes), state)))


def seat_state(card: TableCard, seat: int) -> Literal["turn", "out", ""]:
    """How a seat is marked: it has the turn, or is out of a match that goes on."""
    if seat == (card.live.turn_seat if card.live and not card.live.over else card.first):
        return "turn"
    return "out" if card.seats[seat].place and card.state != "finished" else ""


def pile(card: TableCard, seat: LiveSeat) -> str:
    """Whose cards are in front of this seat, if they are not its own."""
    first = dict(enumerate(card.seats)).get(seat.pile) if seat.pile is not None else None
    return words.pile(words.short(first.name, 10)) if first and first is not seat else ""


def _card(name: str) -> str:
    return words.card_name(name, CARD_WIDTH) if name else _("commander")


def roll(live: Live) -> str:
    """What the player whose turn it is has rolled."""
    who = words.short(live.seats[live.turn_seat].name)
    if live.turning:
        return _("{who} turns the table.", who=who)
    if live.face is None:
        return _("{who} to roll", who=who)
    return _("{who} rolled: {face}", who=who, face=words.face(live.face))


def thefts(live: Live) -> list[str]:
    """Who controls whose pinned cards now."""
    return [
        _(
            "{who} has {victim}'s {card}",
            who=words.short(live.seats[card.controller].name),
            victim=words.short(live.seats[card.owner].name),
            card=_card(card.name),
        )
        for card in live.cards
        if card.controller != card.owner
    ]


def headline(news: Headline) -> str:
    who, victim = words.short(news.who), words.short(news.victim)
    stolen = _card(news.card)
    text = {
        "rotation": _("{who} turns the table.", who=who),
        "steal": _("{who} steals {victim}'s {card}.", who=who, victim=victim, card=stolen),
        "out": _("{who} is out.", who=who),
        "won": _("{who} wins.", who=who),
    }[news.kind]
    return _("{table}: {news}", table=table_name(news.table), news=text) if news.table else text


def news(bulletin: Bulletin) -> list[str]:
    finalists = (seat.name for card in bulletin.tables for seat in card.seats)
    lots = event_text.lots([each.name for each in bulletin.lots], finalists)
    return [lots] * bool(lots) + [headline(each) for each in bulletin.news[:TICKER_LINES]]


def ticker(bulletin: Bulletin) -> list[str]:
    """The story and the tables' news. While a match is being played, its news comes first."""
    told = []
    if won := champion(bulletin):
        told.append(f"{_('Champion: {names}', names=won.names)}  {won.margin}".strip())
    if latest := story(bulletin):
        lines = [story_text.said_of(each.name, each.text) for each in latest.lines]
        if latest.kind == "stakes":
            return [*news(bulletin), *latest.notes, *lines]
        told += [*lines, *latest.notes]
    return told + news(bulletin) or [words.what_it_is()]
