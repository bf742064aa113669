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
        return {
            number: session.game if entry is journal.head else journal.game_at(entry)
            for number, entry in sorted(journal.last_of_each_event().items(), reverse=True)
            if only in (None, number)
        }


def dates(hub: Hub) -> dict[int | None, int]:
    """When each event's first round was seated, where that is known."""
    with hub.reading() as session:
        seatings = session.journal.seatings().items()
    return {number: each.date for (number, nth), each in seatings if nth == 1 and each.date}


class LastEvent(NamedTuple):
    """The latest event that has a round: as its first was seated, and as it was left."""

    begun: Game
    left: Game


def last_event(hub: Hub) -> LastEvent:
    with hub.reading() as session:
        journal = session.journal
        for number, entry in sorted(journal.last_of_each_event().items(), reverse=True):
            first = journal.seatings(only=number).get((number, 1))
            if first and (left := journal.game_at(entry)).event and left.event.rounds:
                return LastEvent(journal.game_at(first), left)
        return LastEvent(session.game, session.game)
