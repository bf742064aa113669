"""The tour's stops at the club, and at a Set-up that has regulars."""

from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_engine.sugoroku.board import Faction
from kaitenban_ui.language import _
from kaitenban_ui.state.network import Phones
from kaitenban_ui.state.preferences import Seating

COMMANDERS = ("ボルシャック・ドラゴン", "Alcadeias, Lord of Spirits", "勝利宣言 鬼丸「覇」")


def club_tour(screen, table, network, names):
    _play(table, names[:3])
    screen.context.navigation.go(None)
    table.wait(seconds=0.2, frame=0.2)
    screen.tap("menu", _("Club"))
    yield "club"
    for stop, tab in (("commanders", _("Commanders")), ("games", _("Latest games"))):
        screen.tap(tab)
        yield f"club-{stop}"
    screen.tap(_("Share"))
    yield "club-private"
    network.shows(phones=Phones("http://192.168.100.120:8340/", lan=True))
    screen.tap(_("Web page"), _("Export"))
    yield "club-share"
    network.shows(phones=Phones())
    screen.tap(_("Web page"), _("People"))
    yield "club-people"
    screen.tap(f"person {names[0]}")
    yield "club-person"
    screen.tap(_("Forget"))
    yield "club-forget"
    screen.tap(_("Cancel"), _("Merge"), f"person {names[1]}")
    yield "club-merge-refused"
    table.wait(seconds=3, frame=3)
    screen.tap("close")
    yield from _regulars(screen, table, names)


def _play(table, names):
    table.send(do.Start(names, 0, friendly=True, formats=("dmedh",) * 3, commanders=COMMANDERS))
    blanks = [do.Roll(Face.BLANK)] * 9
    table.send(do.Cast(1), do.Cast(2), *blanks, do.Roll(Face.P), do.Confirm())
    table.send(do.Eliminate((2,)), do.Confirm(), do.Eliminate((1,)))


def _regulars(screen, table, names):
    before = table.scene.preferences.seats
    factions = map(Faction, ("suzaku", "genbu", "seiryu", "byakko"))
    seats = (*map(Seating, factions, ("", names[1], names[2], "Yuki")), Seating(None, "Jun"))
    screen.context.prefer(seats=seats)
    screen.tap("menu", _("New game"), "name 0")
    yield "regulars"
    screen.tap(_("Type a name"))
    screen.type(names[0].upper())
    screen.tap(_("Done"))
    yield "same-person"
    screen.tap(_("The same person"))
    yield "faction-taken"
    screen.tap(_("Share it"))
    yield "setup-shared"
    screen.tap("faction 4")
    yield "factions"
    screen.tap("close", _("More"), _("Each player's deck"), table.scene.preferences.seats[1].name)
    yield "deck"
    screen.context.prefer(seats=before)
    screen.tap("close", _("Back"))
