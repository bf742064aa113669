"""Lists that the organiser has uploaded or pasted, kept in memory while they are previewed."""

import secrets
from collections import Counter
from collections.abc import Mapping

from kaitenban.event.entered import Entered
from kaitenban.userfiles.player_columns import Layout
from kaitenban.userfiles.players import PlayerRow, Preview, preview_players
from kaitenban.userfiles.text import Unreadable
from kaitenban_engine import commands as do
from kaitenban_engine.facts import Basis, Facts
from kaitenban_engine.names import same_name
from kaitenban_engine.refusal import BadCommand, Code, Refusal
from kaitenban_ui.language import _
from kaitenban_ui.web.paging import number_in

MAX_LISTS = 4


class EntryLists:
    """The latest few lists, each under a key that goes in its preview's address."""

    def __init__(self) -> None:
        self._lists: dict[str, bytes | str] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._lists

    def add(self, pasted: str, file: bytes, entered: Entered) -> str:
        """Keep a list, and return its key. One that cannot be shown at all is refused."""
        if file and pasted.strip():
            raise BadCommand(_("there is both a file and pasted text; use one at a time"), "list")
        _read(content := file or pasted, entered, None)
        key = secrets.token_hex(8)
        self._lists = dict([*self._lists.items(), (key, content)][-MAX_LISTS:])
        return key

    def preview(self, key: str, entered: Entered, choices: Mapping[str, str]) -> Preview:
        """Preview a list. `choices` may give its `header` row and its columns, from 1."""
        header, name = (number_in(choices.get(each, "")) for each in ("header", "name"))
        others = (number_in(choices.get(each, "")) for each in Layout._fields[2:])
        layout = Layout(header or None, name - 1, *(each - 1 if each else None for each in others))
        return _read(self._lists.get(key, ""), entered, layout if name else None)


def _read(content: bytes | str, entered: Entered, layout: Layout | None) -> Preview:
    names = (each.name for each in entered.event.entrants if not each.removed)
    try:
        preview = preview_players(content, names, layout)
    except Unreadable as error:
        raise BadCommand(str(error), "list") from None
    found = entered.compare(preview.arrivals)
    others, new_ids = iter(found.other_names), found.new_ids
    listed = [row.arrival for row in preview.rows if row.arrival]
    coming, named = set(entered.players_on(listed)), Counter(same_name(a.name) for a in listed)

    def checked(row: PlayerRow) -> PlayerRow:
        if row.absentee:
            (player,) = entered.players_on([row.absentee])
            if player is None or player in coming or entered.event.entrants[player].dropped:
                return row
            still_in = _("{reason}, but are still entered: drop them yourself", reason=row.reason)
            return row._replace(reason=still_in, doubtful=True)
        if not row.arrival or row.status != "new" or (other := next(others)) is None:
            return row
        gives_id = any(each.id == row.arrival.id for each in new_ids)
        if gives_id and named[same_name(row.arrival.name)] > 1:
            which = _(
                "{name} is in already with no ID, and is taken to be this member. "
                "If not, delete them first",
                name=other,
            )
            return row._replace(status="already_in", reason=which, doubtful=True)
        reason = "" if row.arrival.name == other else _("now called {name}", name=other)
        return row._replace(status="already_in", reason=reason, doubtful=False)

    return preview._replace(rows=tuple(map(checked, preview.rows)), new_ids=new_ids)


def rests_on(preview: Preview, facts: Facts) -> Basis:
    """What accepting a list rests on: what entering does, and who is new on it."""
    return *do.Enter(()).rests_on(facts), facts.of_event("list", preview.new_ids + preview.arrivals)


def accepted(preview: Preview, fields: Mapping[str, str]) -> do.Enter:
    """The new IDs and players, but for those whom the organiser has left out."""
    arrivals = preview.new_ids + tuple(
        row.arrival
        for row in preview.rows
        if row.arrival and row.status == "new" and f"skip-{row.number}" not in fields
    )
    if not arrivals:
        raise Refusal(Code.NOT_EXPECTED, "Everyone on the list is entered already.", "nobody_new")
    return do.Enter(arrivals)
