"""All that one player's own page says."""

from typing import NamedTuple

from kaitenban_engine.event.scoring import Standing
from kaitenban_engine.event.state import Clock, Entrant, Event
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.language import _
from kaitenban_ui.state.attendance import Answers, AttendanceRecord, table_of
from kaitenban_ui.state.bulletin import Bulletin
from kaitenban_ui.views import words
from kaitenban_ui.views.event import bulletin_text, checkin, event_text


class Tablemate(NamedTuple):
    """One player at the table."""

    player: int
    name: str
    faction: Faction | None
    place: int | None
    goes_first: bool


class MyTable(NamedTuple):
    """The player's table in the round that was last seated."""

    round: str
    number: int
    seats: tuple[Tablemate, ...]
    answers: Answers | None
    disputers: tuple[int, ...]
    may_report: bool
    is_corrected: bool
    awaits_organiser: bool
    """Its machine reports otherwise."""
    extra_time: str


class PlayedRound(NamedTuple):
    """One of the player's rounds."""

    round: str
    table: int
    result: str
    opponents: str
    remark: str


class MyStakes(NamedTuple):
    """What the sugoroku holds for the player's faction."""

    faction: Faction
    points: int
    title: str
    lines: tuple[str, ...]


class PersonalPage(NamedTuple):
    """One player's page. It is equal for as long as the page would look the same."""

    player: int
    entrant: Entrant
    title: str
    progress: str
    clock: Clock | None
    is_over: bool
    has_ended: bool
    """The organiser has ended the event, so there is nothing left to do but read."""
    table: MyTable | None
    played: tuple[PlayedRound, ...]
    standing: Standing | None
    players: int
    why: tuple[str, ...]
    stakes: MyStakes | None
    may_check_out: bool
    """Whether the phone can still say that it checked in under the wrong name."""
    has_next_round: bool
    """Whether a round other than the final is still to be seated."""

    @property
    def may_drop(self) -> bool:
        return not (self.entrant.dropped or self.is_over or self.has_ended)


class EventView:
    """What all the players' pages share, worked out once for each change to the event."""

    def __init__(self, event: Event, bulletin: Bulletin) -> None:
        self.event, self._bulletin = event, bulletin
        self._rows = {each.player: row for row, each in enumerate(bulletin.standings)}
        self._story = bulletin_text.story(bulletin)
        self._is_played_out = bool(bulletin.campaign and bulletin.campaign.position.over)
        self._cut_short = event.ended and not self._is_played_out
        self._progress = "" if self._cut_short else bulletin_text.progress(bulletin)

    def page(self, player: int, record: AttendanceRecord) -> PersonalPage:
        bulletin, row = self._bulletin, self._rows.get(player)
        standing = None if row is None else bulletin.standings[row]
        table = self._table(player, record)
        seats = table.seats if table else ()
        number = table.number if table else 0
        played_for = next((seat.faction for seat in seats if seat.player == player), None)
        return PersonalPage(
            player,
            self.event.entrants[player],
            bulletin_text.title(bulletin),
            self._progress,
            None if self.event.ended or not bulletin.clock else self.event.clock_at(number),
            self._is_played_out,
            self.event.ended,
            None if self.event.ended or self.event.entrants[player].expelled else table,
            self._played_rounds(player, record),
            standing if standing and standing.games else None,
            len(bulletin.standings),
            () if row is None else self._why(row),
            self._stakes(played_for or self.event.entrants[player].faction),
            checkin.may_check_out(self.event, player),
            bulletin.campaign is not None
            and len(self.event.rounds) < bulletin.campaign.games - self.event.ends_with_final,
        )

    def _table(self, player: int, record: AttendanceRecord) -> MyTable | None:
        event, latest = self.event, len(self.event.rounds)
        if (number := table_of(event, latest, player)) is None:
            return None
        pod, answers = event.rounds[-1][number - 1], record.answers_to(event, latest, number)
        places = pod.places or [None] * len(pod.players)
        factions = pod.factions if event.sugoroku else [None] * len(pod.players)
        seats = tuple(
            Tablemate(
                each, event.entrants[each].name, factions[at], places[at], at == pod.first_seat
            )
            for at, each in enumerate(pod.players)
        )
        is_theirs = answers is None or (
            answers.reporter == player and not answers.kept and pod.reporter == "phone"
        )
        return MyTable(
            event_text.round_name(event, latest),
            number,
            seats,
            answers,
            record.disputers(event, latest, number),
            may_report=is_theirs and self._bulletin.clock is not None,
            is_corrected=pod.corrected,
            awaits_organiser=pod.disputed,
            extra_time=event_text.extra_time(event.extra_minutes(number)),
        )

    def _played_rounds(self, player: int, record: AttendanceRecord) -> tuple[PlayedRound, ...]:
        event, played = self.event, []
        for number, pods in enumerate(event.rounds, start=1):
            if table := table_of(event, number, player):
                pod = pods[table - 1]
                seat = pod.players.index(player)
                result = words.result(pod.places[seat], pod.places) if pod.places else "–"
                others = (event.entrants[each].name for each in pod.players if each != player)
                name = event_text.round_name(event, number)
                remark = _("Corrected") if pod.corrected else ""
                if pod.disputed or record.disputers(event, number, table):
                    remark = _("Disputed")
                played.append(PlayedRound(name, table, result, words.listed(others), remark))
        return tuple(played)

    def _why(self, row: int) -> tuple[str, ...]:
        """What parts the player from the nearest above and the nearest below."""
        rows, lines = self._bulletin.standings, []
        mine = rows[row]
        level = sum(each.place == mine.place for each in rows)
        first, below = mine.place - 1, mine.place - 1 + level
        if mine.final_place or mine.expelled:
            return (event_text.why_behind(mine),)
        if first:
            reason = event_text.why_behind(rows[first]) or _("Fewer points")
            lines.append(_("Behind {name}: {reason}", name=rows[first - 1].name, reason=reason))
        if level > 1:
            lines.append(_("This place is shared."))
        if self.event.final and mine.player in self.event.final.level:
            tied, seated = (
                [self.event.entrants[each].name for each in players]
                for players in (self.event.final.level, self.event.final.chosen)
            )
            lines.append(event_text.lots(tied, seated))
        for behind in rows[below : below + 1]:
            if behind.decided_by == "wins":
                lines.append(_("Ahead of {name} on wins", name=behind.name))
            elif behind.decided_by == "opponents":
                lines.append(_("Ahead of {name} on opponents' mean", name=behind.name))
        return tuple(lines)

    def _stakes(self, faction: Faction) -> MyStakes | None:
        if (campaign := self._bulletin.board) is None:
            return None
        story, points = self._story, campaign.position.points[faction]
        if story is None or self._cut_short:
            return MyStakes(faction, points, "", ())
        notes = story.notes if story.kind == "stakes" else ()
        ours = [line.text for line in story.lines if line.faction == faction]
        return MyStakes(faction, points, story.title, (*ours, *notes))
