"""A walk by touch through every screen and dialog, stopping at each."""

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_engine.sugoroku.board import FACTIONS
from kaitenban_ui.language import _
from kaitenban_ui.screens.table.screens.help import pages
from kaitenban_ui.state.preferences import Seating
from kaitenban_ui.views.sugoroku import replay
from tests.ui.fighting_game_tour import fighting_game_tour
from tests.ui.plane_tour import plane_tour
from tests.ui.sidetrips import sidetrips


def tour(screen, table, language, names):
    """Yields a name for each stop."""
    seats = tuple(Seating(FACTIONS[seat % 4], name) for seat, name in enumerate(names))
    screen.context.prefer(language=language, seats=seats, known_names=tuple(names), first=0)
    screen.context.begin_guided_game = lambda: None
    table.wait(seconds=0.6, frame=0.2)
    yield from _hardware(screen, table)
    yield from _set_up(screen, table)
    yield from _match(screen, table, len(names))
    yield from _result(screen, table)
    screen.tap(_("Next game"))
    table.wait(seconds=3, frame=1)
    yield "board-2"
    screen.tap("genbu")
    yield "why-title"
    screen.tap("close")
    screen.tap(_("Start game {n}", n=2), "menu", _("Screen"))
    yield "table-flat"
    yield from _sideways(screen, table)
    screen.tap("menu", _("Time is up"))
    yield "time-up"
    screen.tap("shields 0 −", _("Rank by shields"), _("Skip"))
    yield "champion"
    screen.tap(_("Undo"))
    yield "ask-reopen"
    screen.tap(_("Cancel"), _("Points from game {n}", n=2))
    yield "last-sums"
    screen.tap(_("See the champion"))
    screen.tap("menu", _("Screen"), "menu", _("Board"))
    yield "board-final"
    yield from _league(screen)
    screen.tap(_("Back"), _("New game"), _("Games"), _("Card game only"), _("Start"))
    table.send(do.Eliminate(tuple(range(1, len(names)))))
    yield "result-friendly"
    yield from _classic(screen, table)
    yield from fighting_game_tour(screen, table)
    screen.tap("menu", _("Help"))
    for number, page in enumerate(pages(language)):
        screen.tap(page["title"])
        yield f"help-{number}"
    yield from plane_tour(screen, table, names)
    yield from sidetrips(screen, table, language, names)


def _hardware(screen, table):
    screen.tap("menu", _("Hardware"))
    yield "hardware"
    for stop, name in (
        ("source", _("Source")),
        ("screen-rotation", _("Screen rotation")),
        ("touch-rotation", _("Touch rotation")),
    ):
        screen.tap(name)
        yield stop
        screen.tap("close")
    screen.tap(_("Touch rotation"), "0°")
    yield "touch-trial"
    screen.tap("close", _("Pins"))
    yield "pins"
    screen.tap(_("Index"))
    yield "pin"
    screen.tap("close", "close", _("Calibrate"), _("Lined up"), _("Turned once"))
    yield "calibration-trouble"
    screen.tap(_("Lined up"))
    table.turn(degrees=-360)
    yield "calibration-turn"
    screen.tap(_("Turned once"))
    yield "calibration-button"
    table.press("end_turn")
    table.press("roll")
    table.wait(seconds=0.4)
    yield "calibration-done"
    screen.tap(_("Cancel"), "close")


def _set_up(screen, table):
    yield "setup"
    screen.tap("name 0")
    yield "keyboard"
    screen.tap(_("Earlier names"))
    yield "earlier-names"
    screen.tap("close", _("Cancel"))
    for stop, *way in (
        ("format", _("Format")),
        ("games", _("Games")),
        ("setup-more", _("More")),
        ("other-campaigns", _("More"), _("Other campaigns")),
        ("decks", _("More"), _("Each player's deck")),
    ):
        screen.tap(*way)
        yield stop
        screen.tap("close")
    screen.tap(_("More"), _("House rules"))
    yield "house-rules"
    for stop, name in (
        ("house-shields", _("Shields")),
        ("house-die", _("Dimension die")),
        ("house-points", _("Points for places")),
        ("empty", _("Empty seats")),
    ):
        screen.tap(name)
        yield stop
        screen.tap("close")
    screen.tap("close", _("Start"))
    screen.tap("introduction")
    yield "introduction"
    screen.tap(_("Got it"))
    table.wait(seconds=2, frame=1)
    yield "board-1"
    screen.tap("genbu")
    yield "why-stake"
    screen.tap(_("Every outcome, and the team"))
    yield "stakes"
    screen.tap(_("Team"))
    yield "team"
    screen.tap("close", "close", "menu")
    yield "menu-between"
    screen.tap(_("Enter a result"))
    yield "order"
    screen.tap("close", _("Start game {n}", n=1))
    yield "first"


def _match(screen, table, seats):
    table.send(do.Cast(0), do.Cast(1), do.Pin("ボルシャック", 0, 1), do.Pin("Mist Rias", 0))
    table.press_roll(lands_on=Face.BLANK)
    yield "table"
    table.press("roll")
    table.wait(seconds=0.1)
    yield "die"
    table.wait(seconds=1.6, frame=0.2)
    for stop, name in (
        ("seat", "seat 0"),
        ("other-rolls", _("Other rolls")),
        ("hand-over", _("Forgot End turn?")),
        ("log", _("Log")),
        ("menu", "menu"),
    ):
        screen.tap(name)
        yield stop
        screen.tap("close")
    for stop, name in (
        ("settings", _("Settings")),
        ("more", _("More")),
        ("end", _("End the game")),
    ):
        screen.tap("menu", name)
        yield stop
        screen.tap("close")
    screen.tap("seat 0", _("Pin a card"))
    yield "pin-card"
    screen.tap("close", "close")
    table.turn_and_rest(degrees=360 / seats)
    yield "peek"
    screen.tap(_("Sensor wrong?"))
    yield "line-up"
    screen.tap("close")
    table.turn_and_rest(degrees=-360 / seats)
    screen.tap("seat 1", "out")
    yield "eliminate"
    screen.tap("eliminate")
    yield "departures"
    screen.tap("seat 1")
    yield "seat-out"
    screen.tap("close")
    table.press_roll(lands_on=Face.P)
    table.turn(degrees=20)
    yield "rotation"
    table.turn_and_rest(degrees=table.match.target * 360 / seats - 20)
    yield "landed"
    screen.tap(_("Undo"))
    yield "undone"
    table.turn_and_rest(degrees=-table.match.rested * 360 / seats)
    yield "carry-back"
    screen.restart()
    yield "resumed"
    screen.tap(_("Lined up"))
    for seat in table.match.living[1:]:
        table.send(do.Eliminate((seat,)))


def _sideways(screen, table):
    """Laid flat, as seat 1 sees it; with a real die."""
    table.send(do.Cast(0), do.Cast(1), do.Leave(1), do.EndTurn(1))
    screen.tap("menu", _("Dimension die"), "face blank", "pause")
    yield "flat-paused"
    screen.tap("seat 1")
    yield "flat-seat"
    for stop, name, back in (
        ("flat-keyboard", _("Commander's name"), _("Cancel")),
        ("flat-win", _("Win by effect…"), "close"),
        ("flat-eliminate", "out", "close"),
    ):
        screen.tap(name)
        yield stop
        screen.tap(back)
    screen.tap("close", "face C")
    yield "flat-rotation"
    screen.tap(_("Undo"), "menu", _("Dimension die"))


def _result(screen, table):
    table.wait(seconds=0.6, frame=0.3)
    yield "place-points"
    if len(replay.beats(table.scene.game.campaign.rounds[-1])) > 1:
        table.wait(seconds=replay.BEAT_SECONDS, frame=0.7)
    yield "swing"
    screen.tap(_("Skip"))
    yield "result"
    asked = [each.name for each in screen.stage.pen.targets if each.name.startswith("why ")]
    for number, name in enumerate(asked[:3]):
        screen.tap(name)
        yield f"why-{number}"
        screen.tap("close")


def _league(screen):
    screen.tap(_("Standings"))
    yield "chart"
    for stop, tab in (("whole-ledger", _("Ledger")), ("records", _("Records"))):
        screen.tap(tab)
        yield stop
    screen.tap(_("Correct a result"))
    yield "results"
    screen.tap(_("Game {n}", n=1), "genbu 3", "seiryu 1")
    yield "correction"
    screen.tap("close", _("Organiser"), _("Back up"))
    yield "organiser"
    screen.tap(_("Adjust points"), "+5")
    yield "adjustment"
    screen.tap("close", _("Campaigns"))
    yield "campaigns"


def _classic(screen, table):
    reported = _("{preset}: reported", preset=_("Classic"))
    screen.tap(_("New game"), _("More"), _("Other campaigns"), reported, _("Start"))
    yield "dice-due"
    screen.tap(_("Enter the dice"), "die 0 4")
    yield "dice-entry"
    screen.tap("close", "roll")
    yield "dice-fall"
    screen.tap("arena")
    yield "fight"
    screen.tap("attacker")
    yield "life"
    screen.tap("100%", _("Record it"))
    yield "points-fly"
    table.send(do.NewCampaign(preset="classic", battles="simulated", seed=1))
    table.send(*[do.Advance("turn")] * 14)
    for kind in ("siege", "team"):
        while getattr(table.scene.game.campaign.position.encounter, "kind", "") != kind:
            table.send(do.Advance())
        table.wait(seconds=1, frame=1)
        table.send(do.Advance())
        yield kind
        screen.tap(_("Skip"))
        yield f"{kind}-result"
    screen.tap("board")
    yield "square"
    screen.tap("close", _("Standings"), _("Chart"))
    yield "long-chart"
    screen.tap(_("Back"), _("Skip to…"), _("The end of the campaign"))
    yield "classic-champion"
