"""What the screens share: the table, and the choices that belong to this display alone."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_ui.language import Language, system_language
from kaitenban_ui.state.hardware import Mounting, Quarter
from kaitenban_ui.state.network import Network
from kaitenban_ui.state.scene import DemoParts, Scene, TableControls
from kaitenban_ui.touch.toolkit.box import Box
from kaitenban_ui.touch.toolkit.pager import Pager
from kaitenban_ui.touch.toolkit.pen import Pen
from kaitenban_ui.views import replay, screens, setup
from kaitenban_ui.views.notices import Notice, notices
from kaitenban_ui.views.screens import Screen
from kaitenban_ui.views.stakes import RoundStakes

Dialog = Callable[[Pen, Box], None]


class Desk:
    def __init__(
        self,
        table: TableControls,
        parts: DemoParts | None,
        language: Language | None,
        network: Network | None = None,
    ) -> None:
        self.table = table
        self.network = network
        self.parts = parts
        self.scene: Scene = table.scene
        self.stakes = RoundStakes()
        self.dialogs: list[Dialog] = []
        self.asked_for: Screen | None = None
        self.help_page = 0
        self.event_address = ""
        """As it was last typed, so that a wrong code does not cost the address too."""
        self.league_tab, self.league_pager = 0, Pager()
        self.left_to_play = False
        """A simulated campaign takes its own steps."""
        self._stepped_at: int | None = None
        self.fresh_campaign = False
        """Set-up begins anew although the present campaign could go on."""
        self.landing_seen = False
        self.replay_began = self.scene.ended_at
        self.notice: Notice | None = None
        self.touch_trial: tuple[Dialog, Quarter, float] | None = None
        """A touch rotation that holds while this dialog is open, until this time."""
        self.quit: Callable[[], None] = lambda: None
        self._language = language
        self._dismissed: set[str] = set()
        self._follows = self._natural_screen()
        self.catch_up()

    @property
    def language(self) -> Language:
        return self._language or self.scene.preferences.language or system_language()

    @property
    def screen(self) -> Screen:
        return self.asked_for or self._follows

    @property
    def mounting(self) -> Mounting:
        return self.scene.hardware.mounting if self.scene.hardware else Mounting()

    @property
    def touch_rotation(self) -> Quarter:
        return self.touch_trial[1] if self.touch_trial else self.mounting.touch_rotation

    def catch_up(self) -> None:
        """Take the table's latest scene. Whatever a player does brings the game back into view."""
        before, self.scene = self.scene, self.table.scene
        if self.scene.acted != before.acted:
            latest = self.scene.undoable
            opened = latest is not None and isinstance(latest.command, do.OpenRound)
            same_game = (self.scene.campaign_id, self.scene.game.match) == (
                before.campaign_id,
                before.game.match,
            )
            if not (self.asked_for == Screen.LEAGUE and same_game):
                self.asked_for = Screen.BOARD if opened else None
            self.left_to_play &= self.scene.stride is not None
            self.fresh_campaign = False
        if _turn_so_far(self.scene) != _turn_so_far(before):
            self.dialogs.clear()  # a button was pressed meanwhile, so what they offer is stale
        if self.scene.landing != before.landing:
            self.landing_seen = False
        if self.scene.ended_at != before.ended_at:
            self.replay_began = self.scene.ended_at
        waiting = notices(self.scene, self.table.now())
        self._dismissed &= {each.text for each in waiting}
        self.notice = next((each for each in waiting if each.text not in self._dismissed), None)
        follows, self._follows = self._follows, self._natural_screen()
        if follows != self._follows and follows != Screen.ROTATION:
            self.dialogs.clear()
        self.stakes.catch_up()
        self._end_trial()
        self._play_on()

    def _end_trial(self) -> None:
        if self.touch_trial:
            dialog, _quarter, until = self.touch_trial
            if dialog in self.dialogs and self.table.now() >= until:
                self.dialogs.remove(dialog)
            if dialog not in self.dialogs:
                self.touch_trial = None

    def _play_on(self) -> None:
        scene, campaign = self.scene, self.scene.game.campaign
        if not (self.left_to_play and campaign and campaign.expects):
            return
        stride = scene.stride
        shown = not stride or self.table.now() >= stride.at + sum(
            map(replay.seconds, stride.events)
        )
        watched = self.screen == Screen.FIGHT and not self.dialogs
        if shown and watched and self._stepped_at != scene.acted:
            self._stepped_at = scene.acted
            self.table.send(do.Advance())

    def next_place_worth(self) -> dict[int, int]:
        match, campaign = self.scene.game.match, self.scene.game.campaign
        if match and campaign and setup.round_is_in_play(self.scene):
            return self.stakes.next_place_worth(campaign, match)
        return {}

    def _natural_screen(self) -> Screen:
        return screens.screen_for(self.scene, self.table.now(), self.landing_seen)

    def go(self, screen: Screen | None) -> None:
        """`None` goes back to the screen that the game calls for."""
        self.asked_for = screen
        self.dialogs.clear()

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def close(self) -> None:
        del self.dialogs[-1:]

    def dismiss(self, notice: Notice) -> None:
        self._dismissed.add(notice.text)

    def sends(self, *commands: do.Command) -> Callable[[], None]:
        """A tap that closes the dialogs and sends these commands."""
        return partial(self.send, *commands)

    def send(self, *commands: do.Command) -> None:
        self.dialogs.clear()
        self.table.send(*commands)

    def prefer(self, **changes: object) -> None:
        self.table.remember(replace(self.table.scene.preferences, **changes))

    def switch_language(self) -> None:
        self._language = "en" if self.language == "ja" else "ja"
        self.prefer(language=self._language)


def _turn_so_far(scene: Scene) -> object:
    match, campaign = scene.game.match, scene.game.campaign
    return match and (match.turn_number, match.rolls), campaign and campaign.position.steps
