"""The tour's stops in games with a plane deck."""

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_engine.match.deck import MAX_PLANE_SEATS, PlaneCard
from kaitenban_engine.match.state import Face
from kaitenban_ui.language import _, language
from kaitenban_ui.views.match import decks
from tests.plane_games import stacked

# The tour lets text with this word in it be cut short.
WORDY = PlaneCard(
    "寿限無" * 13, "寿限無、五劫の擦り切れ。" * 41, "寿限無、海砂利水魚の水行末。" * 35
)


def plane_tour(screen, table, names):
    screen.tap("menu", _("New game"), _("More"), _("Variant"))
    yield "variant"
    if len(names) > MAX_PLANE_SEATS:
        screen.tap("close")
        return
    screen.tap(_("Planes"))
    yield "variant-planes"
    screen.tap(_("Done"))
    yield "setup-planes"
    screen.tap(_("More"), _("Variant"), _("Turntable"), _("Done"))
    starter = sorted(decks.starter(language.get()).cards, key=lambda card: -len(card.text))
    first, second, *_rest = (card for card in starter if not card.phenomenon)
    phenomenon = next(card for card in starter if card.phenomenon)
    cards = (first, phenomenon, second, PlaneCard("Dynamo Field"), WORDY)
    start = do.Start(tuple(names), first=0, planes=stacked(*cards))
    yield from _alone(screen, table, start)
    yield from _both(screen, table, replace(start, planes=stacked(*cards, rotate=True)))
    table.send(do.Eliminate(tuple(range(1, len(names)))))


def _roll(table, face):
    table.send(do.Roll(face))
    table.wait(seconds=1, frame=1)


def _alone(screen, table, start):
    table.send(start)
    yield "plane"
    table.press_roll(lands_on=Face.BLANK)
    table.press("roll")
    yield "plane-die"
    table.wait(seconds=1.6, frame=0.8)
    _roll(table, Face.C)
    yield "chaos"
    _roll(table, Face.P)
    yield "phenomenon"
    screen.tap(_("Planeswalk"), "plane", "earlier")
    yield "earlier-card"
    screen.tap("close", _("Other rolls"))
    yield "other-rolls-planes"
    screen.tap(_("Planeswalk"))
    _roll(table, Face.C)
    yield "name-only"
    _roll(table, Face.P)
    yield "wordy"
    screen.tap("plane")
    yield "wordy-read"
    screen.context.prefer(flat=True, real_die=True)
    table.send(do.Undo(), do.Undo(), do.Undo(), do.EndTurn())
    yield "plane-flat"
    screen.context.prefer(flat=False, real_die=False)


def _both(screen, table, start):
    table.send(start, do.Cast(0))
    yield "both"
    _roll(table, Face.C)
    yield "both-chaos"
    table.turn_and_rest(degrees=table.match.to_turn * 360 / table.match.seats)
    _roll(table, Face.P)
    yield "both-rotation"
    table.turn_and_rest(degrees=table.match.to_turn * 360 / table.match.seats)
    yield "both-landed"
    screen.context.prefer(flat=True)
    table.send(do.Planeswalk(), do.EndTurn())
    yield "both-flat"
    _roll(table, Face.P)
    yield "both-flat-rotation"
    screen.context.prefer(flat=False)
    table.turn_and_rest(degrees=table.match.to_turn * 360 / table.match.seats)
