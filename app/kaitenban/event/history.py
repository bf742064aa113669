"""What a hub's journal remembers: the steps that Undo and Redo would take, and earlier events."""

from typing import NamedTuple

from kaitenban.event.hub import Hub
from kaitenban_engine import commands as do
from kaitenban_engine.event.state import Event
from kaitenban_engine.facts import Facts
from kaitenban_engine.game import Game


class EventStep(NamedTuple):
    """An action that can be undone or redone."""

    id: int
    command: do.Command
    after: Event
    """The event that came of it."""

    @property
    def by_phone(self) -> bool:
        return isinstance(self.command, do.Report) and self.command.by == "phone"

    @property
    def by_machine(self) -> bool:
        """Whether a table's machine sent it. Undo is then no use, since it is sent again."""
        return isinstance(self.command, do.Hear)


class Steps(NamedTuple):
    """The present game with its facts, and the steps back and forward from it."""

    game: Game
    facts: Facts
    undo: EventStep | None
    redo: EventStep | None


def steps(hub: Hub) -> Steps:
    with hub.reading() as session:
        journal, game = session.journal, session.game
        undo = redo = None
        if (action := session.undoable()) and game.event:
            undo = EventStep(action.id, action.command, game.event)
        if journal.head.redo:
            undone = journal.entry(journal.head.redo)
            if undone.action and (after := journal.event_at(undone)):
                redo = EventStep(undone.action.id, undone.action.command, after)
        return Steps(game, hub.attendance.facts(), undo, redo)


def events(hub: Hub, only: int | None = None) -> dict[int, Game]:
    """Each event as it was left, by its campaign's number, the newest first."""
    with hub.reading() as session:
        journal = session.journal
        left = {each.campaign_id or 0: each for each in journal.last_entries(0) if each.event}
        return {
            number: session.game if entry is journal.head else journal.game_at(entry)
            for number, entry in sorted(left.items(), reverse=True)
            if only in (None, number)
        }


def dates(hub: Hub) -> dict[int | None, int]:
    """When each event's first round was seated, where that is known."""
    with hub.reading() as session:
        seated = reversed([*session.journal.of_kind("seat")])
        return {each.campaign_id: each.date for each in seated if each.date}


class LastEvent(NamedTuple):
    """The latest event that seated a round: as it first did so, and as it was left."""

    begun: Game
    left: Game


def last_event(hub: Hub) -> LastEvent:
    with hub.reading() as session:
        if not (seatings := session.journal.of_kind("seat")):
            return LastEvent(session.game, session.game)
        number = seatings[-1].campaign_id
        begun = session.journal.game_at(next(s for s in seatings if s.campaign_id == number))
    return LastEvent(begun, events(hub, only=number or 0)[number or 0])
