"""Which of a table's screens is showing, and the dialogs and the notice over it."""

from collections.abc import Callable

from kaitenban_engine import commands as do
from kaitenban_ui.language import Language, language
from kaitenban_ui.screens.table import sides
from kaitenban_ui.screens.toolkit import Box, Pen
from kaitenban_ui.state.scene import Scene
from kaitenban_ui.views.table.notices import Notice, notices
from kaitenban_ui.views.table.screens import Screen, screen_for

Dialog = Callable[[Pen, Box], None]
"""Its box is tall when the screen lies flat and it is turned to one of the short sides."""


class Navigation:
    """The screen in view and its dialogs. It follows the game unless another is asked for."""

    def __init__(self, scene: Scene, now: float) -> None:
        self.notice: Notice | None = None
        self.notice_replaced_at: float | None = None
        """When one notice gave way to another, whose OK must not take a tap meant for the first."""
        self.purpose = ""
        """What the screen that was asked for is wanted for, if it has more than one use."""
        self.dialogs_outlast_play = False
        """Set for dialogs that no move in the game makes stale. It holds until they are closed."""
        self._dialogs: list[Dialog] = []
        self._side = self._dialog_side = 0
        self._turn_faced: object = None
        self._asked_for: Screen | None = None
        self._dismissed: set[str] = set()
        self._worded: tuple[Language, list[Notice]] = (language.get(), [])
        """The notices that were waiting at the last frame, and their language."""
        self._landing_seen = False
        self._scene, self._natural = scene, screen_for(scene, now)
        self.follow(scene, now)

    @property
    def screen(self) -> Screen:
        return self._asked_for or self._natural

    @property
    def dialog(self) -> Dialog | None:
        """The topmost dialog, which alone is drawn."""
        return self._dialogs[-1] if self._dialogs else None

    @property
    def side(self) -> int:
        """The side of a flat screen that the header faces, and any screen but the match's."""
        return self._side if self._scene.preferences.flat else 0

    @property
    def dialog_side(self) -> int:
        return self._dialog_side if self._scene.preferences.flat else 0

    @property
    def shows_the_seats(self) -> bool:
        """Whether the screen is a picture of the table, which never turns as a whole."""
        return self.screen in (Screen.TABLE, Screen.ROTATION)

    def turn(self) -> None:
        """Make the dialog, or else the screen, face the next side at which someone sits."""
        present = self.dialog_side if self.dialog else self.side
        self._dialog_side = next(
            (each for each in sides.occupied(self._scene) if each > present), 0
        )
        if not self.dialog:
            self._side = self._dialog_side

    def face(self, side: int) -> None:
        """Make the dialog that is opening face this side, and those that it leads to."""
        self._dialog_side = side

    def tap_from(self, side: int, tap: Callable[[], object]) -> None:
        self.face(side)
        tap()

    def go(self, screen: Screen | None, purpose: str = "") -> None:
        """Show a screen, facing whoever asked. `None` is the one that the game calls for."""
        self._asked_for, self.purpose, self._side = screen, purpose, self._dialog_side
        self.close_all()

    def open(self, dialog: Dialog) -> None:
        self._dialogs.append(dialog)

    def close(self) -> None:
        del self._dialogs[-1:]

    def close_all(self) -> None:
        self._dialogs.clear()

    def dismiss(self, notice: Notice) -> None:
        self._dismissed.add(notice.text)

    def skip_landing(self) -> None:
        """Leave the Rotation screen now, rather than a moment after the table has landed."""
        self._landing_seen = True

    def follow(self, scene: Scene, now: float) -> None:
        before, self._scene = self._scene, scene
        if scene.acted != before.acted:
            self._return_to_the_game(before, scene)
        self.dialogs_outlast_play &= bool(self._dialogs)
        if _turn_so_far(scene) != _turn_so_far(before) and not self.dialogs_outlast_play:
            self.close_all()  # a button was pressed meanwhile, so what they offer is stale
        if scene.animations.landing != before.animations.landing:
            self._landing_seen = False
        self._choose_notice(notices(scene, now), now)
        was, self._natural = self._natural, screen_for(scene, now, self._landing_seen)
        if was not in (self._natural, Screen.ROTATION) and not self.dialogs_outlast_play:
            self.close_all()
        self._face_the_turn_player(scene)

    def _choose_notice(self, waiting: list[Notice], now: float) -> None:
        (worded_in, before), self._worded = self._worded, (language.get(), waiting)
        if worded_in != language.get():
            pairs = zip(before, waiting, strict=False)
            self._dismissed = {new.text for old, new in pairs if old.text in self._dismissed}
        self._dismissed &= {each.text for each in waiting}
        shown = self.notice
        self.notice = next((each for each in waiting if each.text not in self._dismissed), None)
        if shown and self.notice and shown != self.notice and self.notice.remedy == "dismiss":
            self.notice_replaced_at = now

    def _face_the_turn_player(self, scene: Scene) -> None:
        """Face the turn player, once a turn so that the arrow's choice lasts into the result."""
        match, turn = scene.game.in_play, None
        if match and self.shows_the_seats:
            side = sides.of_seat(scene, match.turn_seat, match.seats)
            if (turn := (match.turn_number, side)) != self._turn_faced:
                self._side = side
        self._turn_faced = turn
        if not self._dialogs:
            self._dialog_side = self._side

    def _return_to_the_game(self, before: Scene, scene: Scene) -> None:
        """Go back to the game's screen after any action but those of the League screen."""
        same_game = (scene.campaign_id, scene.game.match) == (before.campaign_id, before.game.match)
        if not (self._asked_for == Screen.LEAGUE and same_game):
            opened = scene.undoable and isinstance(scene.undoable.command, do.OpenRound)
            self._asked_for, self.purpose = Screen.BOARD if opened else None, ""


def _turn_so_far(scene: Scene) -> object:
    match, campaign = scene.game.match, scene.game.campaign
    turn = match and (match.turn_number, match.rolls, match.planes and match.planes.walks)
    return turn, campaign and campaign.position.steps
