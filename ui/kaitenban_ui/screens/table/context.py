"""What a table's screens read and call: the scene, the controls and the language."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from kaitenban_engine import commands as do
from kaitenban_ui.controls import seats
from kaitenban_ui.language import Language, _, system_language
from kaitenban_ui.screens.table.navigation import Navigation
from kaitenban_ui.screens.table.sounds import Sounds
from kaitenban_ui.screens.toolkit.display import Display
from kaitenban_ui.state.appliance import ApplianceControls
from kaitenban_ui.state.browser import BrowserControls
from kaitenban_ui.state.hardware import is_recent
from kaitenban_ui.state.network import Network
from kaitenban_ui.state.preferences import Preferences, Switch
from kaitenban_ui.state.scene import DemoParts, Scene, TableControls
from kaitenban_ui.views.fights.playback import StepShown
from kaitenban_ui.views.match import freshness, offers
from kaitenban_ui.views.match.offers import Offer, Offers
from kaitenban_ui.views.sugoroku.stakes import RoundStakes


class Context:
    """One display's view of a table. It holds no screen's own state."""

    def __init__(
        self,
        table: TableControls,
        display: Display,
        network: Network | None,
        demo: DemoParts | None,
        language: Language | None,
        stakes: RoundStakes,
        quit: Callable[[], None],
        browser: BrowserControls | None = None,
        appliance: ApplianceControls | None = None,
    ) -> None:
        """Follow `table`. With no `language`, its preferences or the system choose one."""
        self.table, self.network, self.demo, self.browser = table, network, demo, browser
        self.display, self.stakes, self.quit, self.appliance = display, stakes, quit, appliance
        self._language = language
        self.begin_guided_game: Callable[[], None] | None = None
        """`None` where there is none to begin, as in the guided game itself."""
        self.scene: Scene = table.scene
        """The scene that is being drawn. The table may have a newer one."""
        self._awaits_answer = False
        self._before_phones: list[tuple[float, Scene]] = []
        """The scenes that a phone's action has only just replaced, and when."""
        self.navigation = Navigation(self.scene, table.now())
        self.sounds = Sounds(display.speaker, self.scene, table.now())

    @property
    def language(self) -> Language:
        return self._language or self.scene.preferences.language or system_language()

    def catch_up(self) -> None:
        """Take the table's latest scene."""
        before, self.scene, now = self.scene, self.table.scene, self.table.now()
        self._before_phones = [each for each in self._before_phones if is_recent(each[0], now)]
        if freshness.phone_acted(before, self.scene, own_tap=self._awaits_answer):
            self._before_phones.append((now, before))
        if (self.scene.acted, self.scene.refused) != (before.acted, before.refused):
            self._awaits_answer = False
        records, open_folder = self.scene.records, self.display.open_folder
        if records.writes != before.records.writes and records.written and open_folder:
            open_folder(records.written)
        self.navigation.follow(self.scene, now)
        self.stakes.catch_up()

    def saved_note(self) -> str:
        """What became of the latest export or backup, if there has been one."""
        if self.appliance or not self.scene.records.written:  # an appliance says so in a dialog
            return ""
        if self.display.open_folder:
            return _("Saved. Its folder has been opened.")
        return _("Saved.") if self.browser else _("Saved on this table.")

    def send(self, *commands: do.Command) -> None:
        """Close the dialogs, and submit these commands."""
        self._send(self.scene, commands)

    def sends(self, *commands: do.Command) -> Callable[[], None]:
        """A tap that sends these commands."""
        return partial(self._send, self.scene, commands)

    def offers(self, seat: int) -> Offers:
        """What this seat may do in the scene that is being drawn."""
        return offers.for_seat(self.scene, seat, self.table.now())

    def tap_for(
        self, offer: Offer, ask: Callable[[], None] | None = None
    ) -> Callable[[], None] | None:
        """A tap that takes up the offer, or that opens `ask` about it. `None` if not allowed."""
        return (ask or self.sends(*offer.commands)) if offer.allowed else None

    def _send(self, drawn: Scene, commands: Sequence[do.Command]) -> None:
        """Submit commands, which are refused if the game has moved on from what was tapped."""
        now, self._awaits_answer = self.table.now(), True
        seen = [drawn, *(scene for at, scene in self._before_phones if is_recent(at, now))]
        self.navigation.close_all()
        self.table.submit_chosen(partial(freshness.if_fresh, commands, seen))

    def prefer(self, **changes: object) -> None:
        self.table.revise(lambda preferences: replace(preferences, **changes))

    def change_seat(self, seat: int, **changes: object) -> None:
        """Change one of Set-up's seats, unless it has been removed meanwhile."""

        def change(chosen: Preferences) -> Preferences:
            if seat >= len(chosen.seats):
                return chosen
            return seats.with_seat(chosen, seat, replace(chosen.seats[seat], **changes))

        self.table.revise(change)

    def toggle(self, preference: Switch) -> None:
        """Switch a preference from what it is by then, so that two quick taps both count."""
        self.table.revise(lambda now: replace(now, **{preference: not getattr(now, preference)}))

    def changes_playback(self, change: Callable[[StepShown], Scene]) -> Callable[[], object]:
        """A tap that changes how a campaign's steps are shown."""
        return partial(self.table.update, lambda scene: change(StepShown(scene, self.table.now)))

    def switch_language(self) -> None:
        self.use_language("en" if self.language == "ja" else "ja")

    def use_language(self, language: Language) -> None:
        self._language = language
        self.prefer(language=language)

    def put_in_view(self, sugoroku: bool) -> None:
        """Go to the sugoroku's own fights or to the card game. The Roll button follows."""
        self.table.update(lambda scene: scene._replace(sugoroku_in_view=sugoroku))
        self.navigation.go(None)
