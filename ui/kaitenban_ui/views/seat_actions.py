"""All that a phone may do for its seat just now. It names one of these, and never a command."""

from typing import NamedTuple

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face, Match
from kaitenban_ui.state.scene import Scene, Sensing
from kaitenban_ui.views import history, screens
from kaitenban_ui.views.commands import phone_buttons


class Offer(NamedTuple):
    """One action. It is refused as stale if `rests_on` has changed since the phone saw it."""

    commands: tuple[do.Command, ...]
    rests_on: object


Offers = dict[str, Offer]


def offers(scene: Scene, seat: int, now: float, text: str = "") -> Offers:
    """`text` is what has been typed, for the actions that name a card."""
    match, found = scene.game.match, Offers()
    if match is None:
        return found
    tumbling = screens.tumbling(scene, now)
    if scene.undoable and scene.undoable.by == seat and not tumbling:
        name = "reopen" if history.undo_reopens_campaign(scene) else "undo"  # the page asks first
        found[name] = Offer((do.Undo(by=seat),), (scene.undoable.id, match))
    if not match.over and seat in match.living:
        found |= _bookkeeping(match, seat, text or "?")
        if not (tumbling or match.pending):
            found["concede"] = Offer((do.Concede(seat, by=seat),), None)
            if not match.players[seat].shields:
                found["defeated"] = Offer((do.Eliminate((seat,), by=seat),), None)
        if not tumbling:
            found |= _buttons(match, seat)
        if seat == match.turn_seat and not tumbling:
            found |= _turn(match, seat, scene.sensing != Sensing.NONE, scene.preferences.real_die)
    this_seat = (scene.match_id, seat)
    return {name: Offer(each.commands, (this_seat, each.rests_on)) for name, each in found.items()}


def _buttons(match: Match, seat: int) -> Offers:
    return {
        f"button_{each.key}": Offer((replace(each.command, by=seat),), match.turn_number)
        for each in phone_buttons(match, seat)
        if each.command
    }


def _turn(match: Match, seat: int, has_sensor: bool, real_die: bool) -> Offers:
    end_turn = do.EndTurn(by=seat)
    commands: dict[str, tuple[do.Command, ...]] = {}
    phenomenon = match.plane is not None and match.plane.phenomenon
    if match.pending or (match.to_turn and not has_sensor):
        commands["confirm"] = (do.Confirm(),)
        if not (has_sensor or phenomenon):  # so that a rotation costs a turn no more taps
            commands["confirm_and_end"] = (do.Confirm(), end_turn)
    elif phenomenon:
        commands["planeswalk"] = (do.Planeswalk(by=seat),)
    else:
        if match.planes:
            commands["planeswalk_by_card"] = (do.Planeswalk(by=seat),)
        if not real_die:
            commands["roll"] = (do.Roll(by=seat),)
            commands["free_roll"] = (do.Roll(free=True, by=seat),)
        commands |= {f"free_{face}": (do.Roll(face, free=True, by=seat),) for face in Face}
        commands |= {f"rolled_{face}": (do.Roll(face, by=seat),) for face in Face}
        commands["end_turn"] = (end_turn,)
    walks = match.planes and match.planes.walks
    moment = (match.turn_number, match.rolls, match.pending, match.offset, walks)
    return {name: Offer(each, moment) for name, each in commands.items()}


def _bookkeeping(match: Match, seat: int, text: str) -> Offers:
    """Shields do not rest on the turn: an attacker may end it while the defender still counts."""
    found = {"add_shield": Offer((do.StepShields(seat, 1, by=seat),), None)}
    if match.players[seat].shields:
        found["break_shield"] = Offer((do.StepShields(seat, -1, by=seat),), None)
    for owner in match.living:
        found[f"pin_{owner}"] = Offer((do.Pin(text, owner, seat, by=seat),), match.piles[seat])
    for card in match.cards:
        if match.controller(card) == seat:
            found[f"leave_{card.id}"] = Offer((do.Leave(card.id, by=seat),), card)
        if card.commander and card.owner == seat:
            found["name_commander"] = Offer((do.NameCommander(seat, text, by=seat),), None)
            if card.pile is None:
                found["put_back"] = Offer((do.Cast(card.id, by_effect=True, by=seat),), card)
                if not card.resting:
                    found["cast"] = Offer((do.Cast(card.id, by=seat),), card)
    return found
