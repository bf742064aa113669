"""A bulletin in words, the same on the kiosk and on the web pages."""

from kaitenban_ui.language import _
from kaitenban_ui.state.bulletin import Bulletin, Headline, TableCard
from kaitenban_ui.views import story_bulletin, story_lineup, story_text, words

TICKER_LINES = 8


def title(bulletin: Bulletin) -> str:
    if bulletin.kind == "demo":
        return _("Demo: these players are imaginary")
    return (bulletin.campaign and bulletin.campaign.name) or _("Kaitenban")


def progress(bulletin: Bulletin) -> str:
    campaign = bulletin.campaign
    if campaign is None:
        return _("No game has begun.") if bulletin.kind == "idle" else ""
    if campaign.champions:
        names = map(story_lineup.in_bulletin(bulletin).everyone, campaign.champions)
        return _("Champion: {names}", names=words.listed(names))
    if campaign.battles != "table":
        return _("Turn {n} of {turns}", n=campaign.position.turn, turns=campaign.turns)
    if campaign.open_round:
        return _("Round {n} of {rounds}", n=campaign.open_round, rounds=campaign.games)
    return _("Next: round {n} of {rounds}", n=campaign.settled + 1, rounds=campaign.games)


def table_name(number: int) -> str:
    return _("Table {n}", n=number) if number else _("The table")


def table_state(card: TableCard) -> str:
    if card.state == "playing" and card.live:
        return _("Turning") if card.live.turning else _("Next roll: {n}", n=card.live.next_cost)
    return {"stale": _("No signal"), "finished": _("Finished")}.get(card.state, "")


def headline(news: Headline) -> str:
    who, victim = words.short(news.who), words.short(news.victim)
    stolen = news.card or _("commander")
    text = {
        "rotation": _("{who} turns the table.", who=who),
        "steal": _("{who} steals {victim}'s {card}.", who=who, victim=victim, card=stolen),
        "out": _("{who} is out.", who=who),
        "won": _("{who} wins.", who=who),
    }[news.kind]
    return _("{table}: {news}", table=table_name(news.table), news=text) if news.table else text


def ticker(bulletin: Bulletin) -> list[str]:
    """The story and the tables' news. While a match is being played, its news comes first."""
    news = [headline(each) for each in bulletin.news][:TICKER_LINES]
    told = []
    if won := story_bulletin.champion(bulletin):
        told.append(f"{_('Champion: {names}', names=won.names)}  {won.margin}".strip())
    if story := story_bulletin.story(bulletin):
        lines = [story_text.said_of(each.name, each.text) for each in story.lines]
        if story.kind == "stakes":
            return [*news, *story.notes, *lines]
        told += [*lines, *story.notes]
    return told + news
