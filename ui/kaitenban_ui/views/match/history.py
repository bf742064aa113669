"""Naming what was done: on the Undo button, and in the log of rolls."""

from kaitenban_engine import commands as do
from kaitenban_engine.action import Action
from kaitenban_engine.match.state import Match, Rolled
from kaitenban_ui.language import _, ngettext
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views import words


def action_name(action: Action, match: Match | None) -> str:
    if action.rolled:
        return _("roll: {face}", face=words.face(action.rolled.face))
    if isinstance(action.command, do.Eliminate) and match:
        if len(action.command.seats_out) > 2:
            return _("{n} players out", n=len(action.command.seats_out))
        fallen = (words.who(match, seat) for seat in action.command.seats_out)
        return _("{names} out", names=words.listed(fallen))
    if isinstance(action.command, do.StepShields) and match:
        return _("{name}'s shields", name=words.who(match, action.command.seat))
    if isinstance(action.command, do.Cast) and action.command.by_effect:
        return _("card put back")
    return _undo_names().get(type(action.command), _("last action"))


def _undo_names() -> dict[type[do.Command], str]:
    return {
        do.Rotate: _("rotation"),
        do.Planeswalk: _("planeswalk"),
        do.EndTurn: _("end of turn"),
        do.HandOver: _("hand-over"),
        do.Finish: _("time up"),
        do.Order: _("result"),
        do.ExtraTurn: _("extra turn"),
        do.Park: _("empty seats"),
        do.NamePlayer: _("new name"),
        do.SetShields: _("shield count"),
        do.StepShields: _("shield count"),
        do.Concede: _("concession"),
        do.Win: _("win by effect"),
        do.Draw: _("drawn game"),
        do.NameCommander: _("card's name"),
        do.Pin: _("pinned card"),
        do.Cast: _("card cast"),
        do.Leave: _("card leaving"),
        do.Result: _("result"),
        do.Fight: _("result"),
        do.OpenRound: _("round's dice"),
        do.Move: _("sugoroku move"),
        do.Advance: _("sugoroku step"),
        do.GamesLeft: _("game count"),
        do.Adjust: _("adjustment"),
        do.Rename: _("new name"),
        do.Correct: _("correction"),
    }


def undo_reopens_campaign(scene: Scene) -> bool:
    """Whether Undo would take back the action that decided the champion."""
    match, campaign, latest = scene.game.match, scene.game.campaign, scene.undoable
    if not (campaign and campaign.champions and latest):
        return False
    if isinstance(latest.command, do.Play):
        return bool(match and match.over and match.round)
    return isinstance(latest.command, do.Result | do.GamesLeft | do.Advance | do.Move | do.Fight)


def cost(rolled: Rolled) -> str:
    return _("free") if rolled.free else _("{n} mana", n=rolled.cost)


def log_heading(action: Action, match: Match) -> str:
    return _("Turn {n}: {name}", n=action.turn_number, name=words.who(match, action.seat or 0))


def log_text(action: Action) -> str:
    if action.rolled:
        return f"{words.face(action.rolled.face)}  ({cost(action.rolled)})"
    if isinstance(action.command, do.HandOver):
        return ngettext(
            "took over the last roll, from cost 0",
            "took over the last {n} rolls, from cost 0",
            action.command.rolls,
        )
    if isinstance(action.command, do.Planeswalk):
        return _("planeswalked without the die")
    assert isinstance(action.command, do.Rotate)
    return ngettext(
        "turned the table {n} seat without the die",
        "turned the table {n} seats without the die",
        action.command.seats,
    )
