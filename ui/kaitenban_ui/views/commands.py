"""Each command as people meet it: its name on the Undo button, and its button at a seat.

One entry here serves the seat's dialog, Undo and the seat's phone.
"""

from collections.abc import Callable
from typing import NamedTuple

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Match
from kaitenban_ui.language import _


class SeatButton(NamedTuple):
    """A button for one seat. It is greyed out while it has no `command`."""

    label: str
    command: do.Command | None
    key: str


class Entry(NamedTuple):
    """What is said of one kind of command."""

    undo_name: str
    seat_button: Callable[[Match, int], SeatButton] | None = None
    phone_needs_turn: bool = False
    """A phone has the button only on its own turn, since it would act on another's."""


def entries() -> dict[type[do.Command], Entry]:
    return {
        do.Rotate: Entry(_("rotation")),
        do.Planeswalk: Entry(_("planeswalk")),
        do.EndTurn: Entry(_("end of turn"), _take_the_turn, phone_needs_turn=True),
        do.HandOver: Entry(_("hand-over")),
        do.Finish: Entry(_("time up")),
        do.SetShields: Entry(_("shield count")),
        do.StepShields: Entry(_("shield count")),
        do.Concede: Entry(_("concession")),
        do.Win: Entry(_("win by effect")),
        do.Draw: Entry(_("drawn game")),
        do.NameCommander: Entry(_("commander's name")),
        do.Pin: Entry(_("pinned card")),
        do.Cast: Entry(_("commander cast")),
        do.Leave: Entry(_("card leaving")),
        do.Result: Entry(_("result")),
        do.Fight: Entry(_("result")),
        do.OpenRound: Entry(_("round's dice")),
        do.Move: Entry(_("sugoroku move")),
        do.Advance: Entry(_("sugoroku step")),
        do.Adjust: Entry(_("adjustment")),
        do.Rename: Entry(_("new name")),
        do.Correct: Entry(_("correction")),
        do.Query: Entry(_("last action")),
    }


def seat_buttons(match: Match, seat: int) -> list[SeatButton]:
    return [each.seat_button(match, seat) for each in entries().values() if each.seat_button]


def phone_buttons(match: Match, seat: int) -> list[SeatButton]:
    """The seat's buttons that its own phone has too."""
    return [
        each.seat_button(match, seat)
        for each in entries().values()
        if each.seat_button and (seat == match.turn_seat or not each.phone_needs_turn)
    ]


def _take_the_turn(match: Match, seat: int) -> SeatButton:
    extra = seat == match.turn_seat
    allowed = not match.pending and (match.players[seat].format.extra_turns or not extra)
    label = _("Extra turn") if extra else _("Pass the turn here")
    return SeatButton(label, do.EndTurn(seat) if allowed else None, "t")
