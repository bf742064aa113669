"""A deck, a roster or a list of players from the stick: what was read, and then using it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kaitenban.club import decks
from kaitenban.event.hub import Hub
from kaitenban.system.files import replace_file
from kaitenban.system.problem import Problem
from kaitenban.table.host import Host
from kaitenban.userfiles import sheets
from kaitenban.userfiles.planes import read_deck
from kaitenban.userfiles.players import preview_players
from kaitenban.userfiles.roster import parse_roster
from kaitenban.userfiles.text import first_few, naming, read
from kaitenban_engine import commands as do
from kaitenban_ui.language import _, ngettext
from kaitenban_ui.views.match.decks import make_up

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


class Question(NamedTuple):
    """Something that is done only once a person has read what it will do."""

    text: str
    action: str
    carry_out: Callable[[], str]
    """It returns the sentence that says what it did."""
    restarts: bool = False
    """Whether the game must be stopped for it."""


def deck(path: Path, host: Host, data: Path) -> Question:
    def keep() -> str:
        change = partial(
            decks.keep, deck=draft.deck(), pictures=pictures, as_seen=lambda now: now == old
        )
        host.records.change_decks(change).result()
        return _("The deck is kept. Choose it in Set-up.")

    draft, pictures = read_deck(path, lambda each: decks.read_picture(data, each) is not None)
    if problems := draft.problems():
        raise Problem("\n".join((_("{file} was not used:", file=path), *map(str, problems))))
    old = decks.replaced_by(host.scene.decks, draft.deck())
    lines = [f"{draft.name}: {make_up(draft.planes, draft.phenomena)}"]
    lines += [_("It replaces the deck of the same name.")] if old else []
    lines += [first_few([row.name for row in draft.rows]), *draft.notes]
    return Question("\n".join(lines), _("Keep the deck"), keep)


def roster(path: Path, in_use: Path) -> Question:
    def keep() -> str:
        replace_file(in_use, content)
        return _("New campaigns use this roster.")

    content = read(path, sheets.MAX_BYTES)
    with naming(path):
        found, notes = parse_roster(content)
    count = ngettext("{n} character", "{n} characters", len(found))
    lines = [count, first_few([each.name for each in found]), *notes]
    return Question("\n".join(lines), _("Use this roster"), keep, restarts=True)


def players(path: Path, hub: Hub | None) -> Question:
    """Those on a list who are not entered yet. Each doubt is shown before anyone is."""

    def enter() -> str:
        assert hub is not None
        if (now := hub.attendance.entered().compare(preview.arrivals)).additions:
            hub.do(do.Enter(now.additions))
        return ngettext("{n} player was entered.", "{n} players were entered.", len(now.newcomers))

    if hub is None or hub.event is None:
        raise Problem(_("No event is on at this table. Begin one on the organiser's page."))
    content = read(path, sheets.MAX_BYTES)
    with naming(path):
        preview = preview_players(content)
    if not (found := hub.attendance.entered().compare(preview.arrivals)).additions:
        raise Problem(_("Everyone on the list is entered already."))
    lines = [ngettext("{n} new player", "{n} new players", len(found.newcomers))]
    lines += [first_few([each.name for each in found.newcomers]), *preview.notes]
    lines += [
        _("row {n}: {problem}", n=row.number, problem=row.reason)
        for row in preview.rows
        if row.reason and row.number != preview.layout.header_row
    ]
    return Question("\n".join(lines), _("Enter them"), enter)
