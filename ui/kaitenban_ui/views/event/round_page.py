"""What the organiser's Round page offers, and what it asks before a doubtful step."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from kaitenban_engine.event import final
from kaitenban_engine.event.state import MAX_ROUNDS, Event
from kaitenban_engine.names import sort_key
from kaitenban_engine.sugoroku.state import Campaign
from kaitenban_ui.language import _, ngettext
from kaitenban_ui.state.attendance import AttendanceSummary
from kaitenban_ui.views import words
from kaitenban_ui.views.event import event_text


class RoundPage:
    """An event's open round, or the pause after one. An empty question is not asked."""

    def __init__(self, event: Event, campaign: Campaign, attendance: AttendanceSummary) -> None:
        self._event, self._campaign, self._attendance = event, campaign, attendance
        self.number = number = campaign.open_round
        self.missing = event.missing(number) if number else []
        self.gaps = gaps(event, campaign)
        self.unseated = unseated(event, number) if number else []
        self.waiting = [event.entrants[each].name for each in self.unseated]
        self.has_results = bool(number) and any(pod.places for pod in event.rounds[-1])
        self.changed_by_machines = [
            (earlier, table)
            for earlier, pods in enumerate(event.rounds, start=1)
            for table, pod in enumerate(pods, start=1)
            if pod.disputed
        ]
        by_players = ((each.round, each.table) for each in attendance.disputes)
        self.disputed = sorted({*by_players, *self.changed_by_machines})

    @property
    def final_is_next(self) -> bool:
        campaign = self._campaign
        return self._event.ends_with_final and campaign.settled == campaign.games - 1

    @cached_property
    def _qualifiers(self) -> final.Qualifiers:
        seated = self._event.final
        return (
            final.Qualifiers(seated.chosen, seated.level)
            if seated
            else final.qualifiers(self._event)
        )

    def _names(self, players: Iterable[int]) -> list[str]:
        return [self._event.entrants[each].name for each in players]

    def finalists(self) -> list[str]:
        """Who would play a final, if there can be one."""
        has_room = not self._event.final and self._campaign.settled < MAX_ROUNDS
        names = self._names(self._qualifiers.players) if has_room else []
        return names if len(names) > 1 else []

    def lots(self) -> str:
        players, level = map(self._names, self._qualifiers)
        return event_text.lots(level, players)

    def misplaced(self) -> str:
        return misplaced(self._event)

    def seat_question(self) -> str:
        absent = self._attendance.missing
        if self._event.rounds or not (absent and self._attendance.here):
            return ""
        return ngettext(
            "{n} player has not checked in. Seat them too?",
            "{n} players have not checked in. Seat them too?",
            absent,
        )

    def close_question(self) -> str:
        is_last = self.number == self._campaign.games
        return _winner_question() if is_last and (self.missing or self.gaps) else ""

    def final_question(self) -> str:
        late = _("The winner has been announced. Withdraw that, and play a final?")
        return (
            self._doubts(
                _(
                    "Some results are missing, and could change who is in the final. "
                    "Seat it without them?"
                )
            )
            or late * self._campaign.position.over
        )

    def finish_question(self) -> str:
        return self._doubts(_winner_question())

    def _doubts(self, about_gaps: str) -> str:
        if not self.disputed:
            return about_gaps if self.gaps else ""
        question = about_gaps if self.gaps else _("Go on with them as they stand?")
        return f"{event_text.still_disputed(self.disputed)}\n{question}"


def _winner_question() -> str:
    return _("Some results are missing, and could change who wins. Name the winner without them?")


def misplaced(event: Event) -> str:
    """What a change since the final was seated says of who should be in it."""
    owed, extra = (
        words.listed(event.entrants[each].name for each in players)
        for players in final.misplaced(event)
    )
    return owed and _(
        "By the results as they now are, {owed} would be in the final, and not {extra}.",
        owed=owed,
        extra=extra,
    )


def unseated(event: Event, number: int) -> list[int]:
    """Those who wait for a table. Nobody waits for one in the final."""
    seated = {player for pod in event.rounds[number - 1] for player in pod.players}
    return [] if event.is_final(number) else [each for each in event.playing if each not in seated]


def gaps(event: Event, campaign: Campaign) -> dict[int, list[int]]:
    """By closed round, its tables that have no result."""
    closed = range(1, campaign.settled + 1)
    return {number: tables for number in closed if (tables := event.missing(number))}


class SeatLine(NamedTuple):
    """One line of a round's printed seating."""

    name: str
    place: str


def seats_by_name(event: Event) -> list[SeatLine]:
    """Everyone who is seated in the latest round, in kana order."""
    lines = [
        SeatLine(
            event.entrants[player].name,
            _("Table {table}, seat {seat}", table=table, seat=seat + 1)
            + " ★" * (seat == pod.first_seat),
        )
        for table, pod in enumerate(event.rounds[-1], start=1)
        for seat, player in enumerate(pod.players)
    ]
    return sorted(lines, key=lambda each: sort_key(each.name))
