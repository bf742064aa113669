"""An event in words: how far it is, why its standings are as they are, and what Undo would undo."""

from collections.abc import Iterable, Sequence

from kaitenban_engine import commands as do
from kaitenban_engine.event import scoring
from kaitenban_engine.event.scoring import Standing
from kaitenban_engine.event.state import Event
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _, ngettext
from kaitenban_ui.views import words


def progress(event: Event, campaign: Campaign) -> str:
    if campaign.position.over:
        winners = (each.name for each in scoring.standings(event) if each.is_top)
        return _("Top player: {names}", names=words.listed(winners))
    if campaign.open_round and event.final:
        return _("Final table")
    return words.round_of(campaign, event.ends_with_final)


def outcome(event: Event, campaign: Campaign) -> str:
    """How an event ended, or how far it got, for a list of events."""
    if campaign.position.over:
        return progress(event, campaign)
    return _("Rounds closed: {n} of {rounds}", n=campaign.settled, rounds=campaign.games)


def table_names(tables: Iterable[int]) -> list[str]:
    return [_("Table {n}", n=table) for table in tables]


def round_name(event: Event, number: int) -> str:
    return _("Final table") if event.is_final(number) else _("Round {n}", n=number)


def extra_time(minutes: int) -> str:
    return _("{change} min", change=words.signed(minutes)) if minutes else ""


def lots(level: Sequence[str], finalists: Iterable[str]) -> str:
    """Who was level for the final's last seats, and to whom the lots fell."""
    if not (drawn := [each for each in finalists if each in level]):
        return ""
    return _(
        "{level} were level for the final. The lot fell to {drawn}.",
        level=words.listed(level),
        drawn=words.listed(drawn),
    )


def tie_breaks(event: Event) -> str:
    if event.opponents_break_ties:
        return _("Equal points go by wins, then by the mean points of the opponents met.")
    return _("Equal points go by wins.")


def why_behind(standing: Standing) -> str:
    """What gave a player their place, unless it was simply their points."""
    if standing.expelled:
        return _("Expelled")
    if standing.final_place and standing.final_place > standing.place == 1:
        return _("Drew the final")
    if standing.final_place:
        return _("{place} in the final", place=words.place(standing.final_place))
    return {
        "final": _("Not in the final"),
        "wins": _("Same points, fewer wins"),
        "opponents": _("Same points and wins, lower opponents' mean"),
    }.get(standing.decided_by or "", "")


def action_name(command: do.Command, after: Event) -> str:
    """What a command did, given the event that came of it."""
    latest = len(after.rounds)
    match command:
        case do.Enter() | do.EditPlayer() | do.RemovePlayer() | do.Reseat():
            return _players_change(command, after)
        case do.DropPlayers(players):
            return ngettext("dropping {n} player", "dropping {n} players", len(players))
        case do.SeatRound() if after.final:
            return _("seating the final")
        case do.SeatRound():
            return _("seating round {n}", n=latest)
        case do.Unseat():
            return _("unseating round {n}", n=latest + 1)
        case do.CloseRound():
            return _("closing round {n}", n=latest)
        case do.Reopen():
            return _("reopening round {n}", n=latest)
        case do.AddTable(round=number):
            return _("adding a table to round {n}", n=number or latest)
        case do.DissolveTable(table, number):
            return _("dissolving table {table} in round {n}", table=table, n=number or latest)
        case do.SetTable(number, table):
            return _("changing who sat at table {table} in round {n}", table=table, n=number)
        case do.Report(number, table, by="phone"):
            return _("table {table}'s own report of round {n}", table=table, n=number)
        case do.Hear(table, claim):
            return _("table {table}'s own report of round {n}", table=table, n=claim.round)
        case do.Report(number, table, None):
            return _("clearing table {table}'s result in round {n}", table=table, n=number)
        case do.Report(number, table):
            return _("your result for table {table} in round {n}", table=table, n=number)
        case do.SetClock(add=add, table=table) if table:
            change = words.signed(round(add / 60))
            return _("{change} min for table {n}", change=change, n=table)
        case do.SetClock(running, 0):
            return _("starting the clock") if running else _("pausing the clock")
        case do.SetClock(add=add):
            return _("{change} min on the clock", change=words.signed(round(add / 60)))
        case do.ConfigureEvent(ended=False):
            return _("reopening the event")
        case do.ConfigureEvent():
            return _("changing the settings")
    return _("the last change")


def _players_change(
    command: do.Enter | do.EditPlayer | do.RemovePlayer | do.Reseat, after: Event
) -> str:
    if isinstance(command, do.Enter):
        if len(command.players) == 1:
            return _("entering {name}", name=command.players[0].name)
        return ngettext("entering {n} player", "entering {n} players", len(command.players))
    name = after.entrants[command.player].name
    match command:
        case do.RemovePlayer():
            return _("deleting {name}", name=name)
        case do.Reseat():
            return _("moving {name}", name=name)
        case do.EditPlayer(expelled=True):
            return _("expelling {name}", name=name)
        case do.EditPlayer(dropped=True):
            return _("dropping {name}", name=name)
        case do.EditPlayer(dropped=False) | do.EditPlayer(expelled=False):
            return _("bringing back {name}", name=name)
    return _("editing {name}", name=name)


def still_disputed(tables: Iterable[tuple[int, int]]) -> str:
    """The sentence that lists disputed results. Each of `tables` is (round, table)."""
    named = (_("round {n}, table {table}", n=number, table=table) for number, table in tables)
    return _("These results are still disputed: {tables}.", tables=" / ".join(named))
