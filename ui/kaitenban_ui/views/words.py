"""The names of things, in the present language."""

import re
import time
import unicodedata
from collections.abc import Iterable

from kaitenban_engine.match.state import Card, Face, Match
from kaitenban_engine.sugoroku.board import CROSSINGS, FACTIONS, PIECES, Faction, season
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _, language

FACTION_KANJI = dict(zip(FACTIONS, "玄青朱白", strict=True))
KEEPER_KANJI = dict(zip(CROSSINGS, "甲乙丙丁", strict=True))
NAME_WIDTH = 16  # in Latin letters; a kanji is two
CARD_WIDTH = 28
PARTNER_FORMAT = "duel_party"
# A Japanese card's epithet ends at a space, or where its kanji give way to katakana.
_EPITHET = r"\S+\s+(?=\S)|[^ァ-ヶ\s]*[\u4e00-\u9fffの](?=[ァ-ヶ]{3})"  # slow to compile


def faction(which: Faction | None) -> str:
    if which is None:
        return _("No faction")
    return (_("Genbu"), _("Seiryu"), _("Suzaku"), _("Byakko"))[FACTIONS.index(which)]


def piece(name: str) -> str:
    if name.endswith(".team"):
        return faction(Faction(name.removesuffix(".team")))
    found = PIECES[name]
    if found.faction is None:
        return _("A Yellow Dragon boss")
    if found.role == "partner":
        return _("{faction}'s partner", faction=faction(found.faction))
    return faction(found.faction)


def season_name(turn: int) -> str:
    return (_("Winter"), _("Spring"), _("Summer"), _("Autumn"))[season(turn)]


def face(which: Face) -> str:
    return _("blank") if which == Face.BLANK else str(which)


def pile(name: str) -> str:
    """A pile, by the person in front of whom it began."""
    return _("{name}'s cards", name=short(name))


def place(number: int) -> str:
    return {1: _("1st"), 2: _("2nd"), 3: _("3rd")}.get(number) or _("{n}th", n=number)


def result(number: int, places: Iterable[int | None]) -> str:
    """A place in words, or "Draw": equals share the worse place, so with no 1st the best drew."""
    is_draw = number > 1 and all(each and each >= number for each in places)
    return _("Draw") if is_draw else place(number)


def who(match: Match, seat: int) -> str:
    return short(match.players[seat].name)


def short(name: str, most: int = NAME_WIDTH) -> str:
    """A name, cut to a length that leaves room for the rest of a sentence."""
    return name if _width(name) <= most else f"{_start(name, most)[:-1]}…"


def short_or_faction(name: str, everyone: Iterable[str], side: Faction | None, most: int) -> str:
    """A name cut short, or its faction's if another among `everyone` is cut alike."""
    cut = short(name, most)
    is_alike = [short(each, most) for each in everyone].count(cut) > 1
    return faction(side) if side and is_alike else cut


def short_card(name: str, most: int = CARD_WIDTH) -> str:
    """Cut a card's name to the part that players call it by.

    The epithet goes first: it leads a Japanese name, and follows the comma in an English one.
    Then goes the "Dragon" that so many share; then the middle, since a family differs at the end.
    """
    if _width(name) > most and name.isascii():
        name = name.partition(", ")[0]
    elif _width(name) > most and (epithet := re.match(_EPITHET, name)):
        name = name[epithet.end() :]
    if _width(name) > most:
        name = name.removesuffix("・ドラゴン").removesuffix(" Dragon")
    if _width(name) <= most:
        return name
    end = _start(name[::-1], (most + 2) // 2)[::-1]
    return f"{_start(name, most - _width(end) - 1).rstrip(' ・')}…{end.lstrip(' ・')}"


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def _start(text: str, most: int) -> str:
    while text and _width(text) > most:
        text = text[:-1]
    return text


def card_name(name: str, most: int = CARD_WIDTH) -> str:
    """A card's name as it stands in a sentence."""
    return _("《{name}》", name=short_card(name, most))


def card(match: Match, which: Card, most: int = CARD_WIDTH) -> str:
    if which.name:
        return card_name(which.name, most)
    kind = commander(match.players[which.owner].format_name)
    return _("{name}'s {commander}", name=who(match, which.owner), commander=kind)


def commander(format_key: str) -> str:
    """What this format calls a commander."""
    return _("partner") if format_key == PARTNER_FORMAT else _("commander")


def commander_name(format_key: str) -> str:
    return _("Partner's name") if format_key == PARTNER_FORMAT else _("Commander's name")


def command_zone(format_key: str) -> str:
    return _("partner zone") if format_key == PARTNER_FORMAT else _("command zone")


def waiting_commander(match: Match, which: Card) -> str:
    """Where a commander is that is off the table, and what more it costs."""
    zone = command_zone(match.players[which.owner].format_name)
    if extra := match.recast_cost(which):
        return _("In the {zone}. Costs {n} more", zone=zone, n=extra)
    return _("In the {zone}", zone=zone)


def format_name(key: str) -> str:
    """A format's name on screen. A group's own formats keep the names that it gave them."""
    names = {"standard": _("Standard"), "dmedh": "DMEDH", "duel_party": _("Duel Party")}
    return names.get(key, key)


def preset_name(key: str) -> str:
    """A preset's name on screen. Ours for card games are known by their number of games."""
    return _("Classic") if key == "classic" else key


def campaign_name(campaign: Campaign, number: int | None, began: int | None) -> str:
    """Its name, or else the day on which it began; its number only where that is not known."""
    if campaign.name or began is None:
        return campaign.name or _("Campaign {n}", n=number)
    return _("Campaign of {date}", date=day(began))


def day(unix_time: int) -> str:
    when = time.localtime(unix_time)
    if language.get() == "ja":
        return f"{when.tm_year}年{when.tm_mon}月{when.tm_mday}日"
    return time.strftime("%Y-%m-%d", when)


def round_of(campaign: Campaign, ends_with_final: bool) -> str:
    """The round that is open, or else the next, out of how many besides a final."""
    rounds = campaign.games - ends_with_final
    if campaign.open_round:
        return _("Round {n} of {rounds}", n=campaign.open_round, rounds=rounds)
    if campaign.settled == rounds:
        return _("Next: the final table")
    return _("Next: round {n} of {rounds}", n=campaign.settled + 1, rounds=rounds)


def game(number: int) -> str:
    return _("Game {n}", n=number)


def listed(names: Iterable[str]) -> str:
    return _(", ").join(names)


def sentences(*each: str) -> str:
    """Sentences one after another. Japanese has no space between them."""
    return " ".join(filter(None, each)).replace("。 ", "。").replace("！ ", "！")


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(int(seconds), 0), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def span(least: int, most: int) -> str:
    if least == most:
        return signed(least)
    return _("{least} to {most}", least=signed(least), most=signed(most))


def what_it_is() -> str:
    return _(
        "Duel Masters on a lazy susan: roll the die, turn the table, "
        "and play with your rivals' cards."
    )
