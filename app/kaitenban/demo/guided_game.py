"""The guided game: its loaded die, and the three rivals who play to the coach's lesson."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from kaitenban.demo.autoplay import free_turn_seat
from kaitenban.table.host import Host
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face, Match
from kaitenban_ui.language import Language, system_language
from kaitenban_ui.state.preferences import Preferences
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views.seat import at_seats
from kaitenban_ui.views.seat.seat_text import DEMO_PATIENCE_SECONDS
from kaitenban_ui.views.table import coach, screens
from kaitenban_ui.views.table.coach import YOU

PLAYERS = {  # each with a commander that is no real card
    "en": (
        ("Aoi", "Oldshell"),
        ("Ren", "Skycoil"),
        ("Mika", "Redplume"),
        ("Sora", "Galepaw"),
    ),
    "ja": (
        ("あおい", "甲羅の賢者 ゲンブロウ"),
        ("蓮", "蒼天の旅龍 アオハヤテ"),
        ("ミカ", "緋翼の舞姫 ホムラビ"),
        ("ソラ", "白嵐の牙 コハクマル"),
    ),
}
FEW_SHIELDS = 2
MOVE_SECONDS = 2.5
LONG_SECONDS = 6.0
"""After a move that has to be read about, and after an undo, which may not be the last."""


def seat_the_players(host: Host, language: Language | None) -> None:
    """Fill Set-up with the demo's four players."""
    players = zip(Preferences().seats, PLAYERS[language or system_language()], strict=True)
    seats = tuple(
        replace(seating, name=name, commander=commander) for seating, (name, commander) in players
    )
    host.revise(
        partial(replace, seats=seats, language=language, intro_seen=True, empty_seat="skip")
    )
    host.step()


class LoadedDie(Random):
    """Chance, but for the dimension die while `face` names one."""

    face: Callable[[], Face | None] = staticmethod(lambda: None)

    def choice(self, among: Any) -> Any:
        return (isinstance(among[0], Face) and self.face()) or super().choice(among)


class GuidedGame:
    """The `Guide` of a demo table. Each move follows from the game as it stands."""

    def __init__(self, host: Host, die: LoadedDie) -> None:
        self.active, self.watched = False, True
        self._host, self._seats = host, host.scene.preferences.seats
        self._acted, self._still_since = host.scene.acted, host.now()
        self._made_for_phone: do.Command | None = None
        die.face = self._face

    def begin(self) -> None:
        """With the demo's own players, whatever Set-up has been changed to."""
        host = self._host
        host.revise(
            partial(
                replace,
                seats=self._seats,
                first=YOU,
                nearest_seat=YOU,
                minutes=0,
                intro_seen=True,
                real_die=False,
                variant="turntable",
            )
        )
        new = do.NewCampaign(clear_table=True, scoring=host.scene.default_scoring)
        host.submit(new, do.OpenRound())
        self.active = True

    def leave(self) -> None:
        self.active = False
        self._host.revise(partial(replace, first=None))

    def step(self) -> None:
        scene, now = self._host.scene, self._host.now()
        match = scene.game.in_play
        at_rest = screens.screen_for(scene, now) == screens.Screen.TABLE and not (
            match and (match.to_turn or match.adrift or match.paused_at is not None)
        )
        if scene.acted != self._acted or not (self.watched and at_rest):
            self._acted, self._still_since = scene.acted, now
        if not (match and coach.is_guided(scene) and YOU in match.living):
            return
        last = scene.undoable.command if scene.undoable else None
        if match.turn_seat in _phones(scene) and now - self._still_since > DEMO_PATIENCE_SECONDS:
            free_turn_seat(self._host, match)
        ended_by = last.by if isinstance(last, do.EndTurn) and not scene.redoable else None
        if ended_by is not None and ended_by in _phones(scene) and ended_by in match.living:
            # A person has no cards here, so their attack is made for them as their turn ends.
            self._made_for_phone = _attack(match, ended_by)
            self._submit(self._made_for_phone, match)
            return
        slow = scene.redoable or isinstance(last, do.Leave)
        due = self._still_since + (LONG_SECONDS if slow else MOVE_SECONDS)
        if match.turn_seat not in (YOU, *_phones(scene)) and now >= due:
            self._still_since = now
            self._submit(_move(match, None if last == self._made_for_phone else last), match)
            self._made_for_phone = None

    def _submit(self, move: do.Command, match: Match) -> None:
        self._host.submit_chosen(lambda now: [move] * (now.game.match == match), quiet=True)

    def _face(self) -> Face | None:
        """A blank, then P for the first roll that is paid for, and C to open a later turn."""
        match = self._host.scene.game.in_play
        if not (self.active and match) or match.turn_seat in _phones(self._host.scene):
            return None
        if match.turn_seat != YOU:
            return Face.BLANK
        if not coach.has_paid(match):
            return Face.P if match.rolls else Face.BLANK
        return Face.BLANK if match.rolls else Face.C


def _phones(scene: Scene) -> set[int]:
    """The rivals' seats that phones hold, which are theirs to play."""
    return at_seats.held_seats(scene) - {YOU}


def _move(match: Match, last: do.Command | None) -> do.Command:
    """Cast, attack once, and end the turn. The learner's commander dies in its first attack."""
    seat, yours = match.turn_seat, coach.commander(match, YOU)
    if card := coach.uncast_commander(match, seat):
        return do.Cast(card.id)
    if not isinstance(last, do.SetShields | do.Eliminate | do.Leave):
        return _attack(match, seat)
    if yours and match.controller(yours) == seat and yours.casts == 1:
        return do.Leave(yours.id)
    return do.EndTurn()


def _attack(match: Match, seat: int) -> do.Command:
    """The rivals wear each other down in one lap, and leave one of them, weakened, in the next."""
    *others, last = coach.rivals(match)
    victim = next((other for other in others if other != seat), None)
    if coach.is_first_lap(match):
        if seat != last and victim is not None:
            return do.SetShields(victim, min(match.players[victim].shields, FEW_SHIELDS))
    elif seat != last and match.players[last].shields > FEW_SHIELDS:
        return do.SetShields(last, FEW_SHIELDS)
    elif victim is not None:
        return do.Eliminate((victim,))
    return do.SetShields(YOU, max(match.players[YOU].shields - 2, 0))
