"""A seat's offers as its phone has them. The phone names one of these, and never a command."""

from typing import NamedTuple

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views.match import freshness, history, offers
from kaitenban_ui.views.table import screens


class PhoneAction(NamedTuple):
    """One action. It is refused as stale if `rests_on` has changed since the phone saw it."""

    commands: tuple[do.Command, ...]
    rests_on: object


def for_phone(scene: Scene, seat: int, now: float, text: str = "?") -> dict[str, PhoneAction]:
    """The seat's allowed offers, marked as asked for by it, and Undo of its own last action."""
    match, found = scene.game.match, dict[str, tuple[do.Command, ...]]()
    if match is None:
        return {}
    if scene.undoable and scene.undoable.by == seat and not screens.tumbling(scene, now):
        name = "reopen" if history.undo_reopens_campaign(scene) else "undo"  # the page asks first
        found[name] = (do.Undo(by=seat),)
    if seat in match.living:
        for name, offer in offers.for_seat(scene, seat, now, text).items():
            if offer.allowed and offer.on_phones:
                found[name] = tuple(_mark_asker(each, seat) for each in offer.commands)
    facts = freshness.facts(scene)
    return {
        name: PhoneAction(commands, (scene.match_id, seat, commands[0].rests_on(facts)))
        for name, commands in found.items()
    }


def _mark_asker(command: do.Command, seat: int) -> do.Command:
    return command if isinstance(command, do.Observation) else replace(command, by=seat)
