"""Rolls out of the ordinary, and the log of them all."""

from functools import partial

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face, Match
from kaitenban_ui.language import _
from kaitenban_ui.touch.table.context import Desk
from kaitenban_ui.touch.table.dialogs.frame import Choice, Option, Pages
from kaitenban_ui.views import history, words

MOST_HANDED_OVER = 4


def ask_other_roll(desk: Desk, match: Match) -> None:
    options = [
        *_faces(desk, free=False),
        Option(_("Free roll"), desk.sends(do.Roll(free=True)), _("The cost stays"), keys=["f"]),
        Option(_("Free, real die"), partial(_ask_free_face, desk), _("Enter its face")),
        Option(_("Rotate"), partial(_ask_rotation, desk, match), _("By a card, without the die")),
    ]
    desk.open(Choice(desk, _("Other rolls"), options, across=3))


def _faces(desk: Desk, free: bool) -> list[Option]:
    return [
        Option(
            words.face(face), desk.sends(do.Roll(face, free)), _("Rolled a real die"), keys=[key]
        )
        for face, key in zip(Face, "pcb", strict=True)
    ]


def _ask_free_face(desk: Desk) -> None:
    desk.open(Choice(desk, _("Free, real die"), _faces(desk, free=True), across=3))


def _ask_rotation(desk: Desk, match: Match) -> None:
    options = [Option(str(count), desk.sends(do.Rotate(count))) for count in range(1, match.seats)]
    desk.open(Choice(desk, _("How many seats counter-clockwise?"), options, across=4))


def ask_hand_over(desk: Desk, match: Match) -> None:
    name = words.who(match, match.next_seat)
    options = [
        Option(
            _("The last roll") if count == 1 else _("The last {n} rolls", n=count),
            desk.sends(do.HandOver(count)),
            words.listed(words.face(rolled.face) for rolled in match.rolls[-count:]),
            "main" if count == 1 else "plain",
            keys=["enter"] if count == 1 else [],
        )
        for count in range(1, min(len(match.rolls), MOST_HANDED_OVER) + 1)
    ]
    text = _(
        "Which rolls were {name}'s? They keep their faces and start again at cost 0.", name=name
    )
    desk.open(Choice(desk, _("Forgot End turn?"), options, text))


def show_log(desk: Desk) -> None:
    match = desk.scene.game.match
    assert match is not None
    log = desk.scene.log[::-1]
    lines = [
        (history.log_heading(each.action, match), history.log_text(each.action)) for each in log
    ]
    undone = {number for number, each in enumerate(log) if each.undone}
    desk.open(Pages(desk, _("Log of rolls"), lines, undone))
