"""The kiosk's screens, as a stage shows them. Until the PIN is given, a tap only asks for it."""

import time
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from kaitenban_ui.language import Language, _
from kaitenban_ui.screens.kiosk import border, feature, fight, pages, plane
from kaitenban_ui.screens.toolkit import Box, Pen, Target, button, colours
from kaitenban_ui.screens.toolkit.keypad import Keypad
from kaitenban_ui.state.bulletin import IDLE, Feed, LivePlane
from kaitenban_ui.state.hardware import Mounting
from kaitenban_ui.state.scene import Job
from kaitenban_ui.views.event import bulletin_text, kiosk_pages
from kaitenban_ui.views.event.featured import Featured
from kaitenban_ui.views.table.notices import failure_text

PAGE_SECONDS, NEWS_SECONDS, LOCK_SECONDS = 12.0, 5.0, 20.0

Verdict = Literal["right", "wrong", "wait"]


class KioskControls(NamedTuple):
    """What the kiosk may ask of the program that runs it."""

    judge_pin: Callable[[str], Verdict]
    quit: Callable[[], None]
    shut_down: Callable[[], None] | None
    """`None` on a machine that is not ours to shut down."""
    failed_jobs: Callable[[], tuple[Job, ...]]
    be_a_table: Callable[[], None] | None = None
    """`None` on a machine that is not the appliance."""
    was_just_switched_on: Callable[[], bool] = bool
    """Then it can be a table with no PIN, since nothing else on it could replace a lost one."""


class KioskScreens:
    """The kiosk's pages, which turn by themselves, and its menu behind the organiser's PIN."""

    text_field = None

    def __init__(
        self,
        feed: Feed,
        controls: KioskControls,
        language: Language,
        mounting: Mounting,
        new_pin: str | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._feed, self._controls, self.now = feed, controls, clock
        self.language, self.mounting = language, mounting
        self.new_pin = new_pin
        """Shown until it is tapped away, for a first start with no terminal.

        The demo is never covered by it: there it is a line of the ticker.
        """
        self._featured = Featured()
        self._plane: LivePlane | None = None
        self.edition, self._edition_at = IDLE, clock()
        self.page, self._page_at, self._held = kiosk_pages.KioskPage("about"), clock(), False
        self._lines: list[str] = []
        self._lines_at = clock()
        self._overlay: Callable[[Pen, Box], None] | None = None
        self._touched_at = clock()

    def pulse(self) -> object:
        return None

    def catch_up(self) -> bool:
        before, edition, now = self.edition, self._feed() or IDLE, self.now()
        if edition is not before:
            self.edition, self._edition_at = edition, now
        if edition.bulletin != before.bulletin:
            has_opened = before.bulletin.clock is None and edition.bulletin.clock is not None
            self._follow(has_opened or before.bulletin.kind == "idle")
        was_up, self._plane = self._plane, self._featured.plane(now)
        is_alone = edition.bulletin.kind != "event"
        if self._plane not in (None, was_up) and is_alone and not self._held:
            self._page_at = now  # a new card, or chaos, is shown at once
            if self.page.kind != "feature":
                self.page = kiosk_pages.KioskPage("feature")
        if now - self._page_at >= self._page_seconds(now) and not self._held:
            self._turn()
        if now - self._touched_at >= LOCK_SECONDS:
            self._overlay = None
        return True

    def _page_seconds(self, now: float) -> float:
        """How long the page stays: twice as long while its featured table is turning."""
        card = self._featured.card if self.page.kind == "feature" else None
        turns = card and card.live and (card.live.turning or self._featured.glide(now) < 1)
        return PAGE_SECONDS * (2 if turns else 1)

    def _follow(self, starts_afresh: bool) -> None:
        self._featured.follow(self.edition.bulletin, self.now())
        found = kiosk_pages.pages(self.edition.bulletin)
        if self.page not in found or (starts_afresh and not self._held):
            self.page, self._page_at = found[0], self.now()

    def _turn(self) -> None:
        found = kiosk_pages.pages(self.edition.bulletin)
        following = found.index(self.page) + 1 if self.page in found else 0
        self.page, self._page_at = found[following % len(found)], self.now()
        if self.page.kind == "feature":
            self._featured.follow(self.edition.bulletin, self.now(), move_on=True)

    def view(self) -> object:
        return self._overlay, self._pin_covers

    @property
    def _pin_covers(self) -> bool:
        return bool(self.new_pin) and self.edition.bulletin.kind != "demo"

    def content(self) -> object:
        edition, failed = self.edition, self._controls.failed_jobs()
        return edition.bulletin, edition.address, self.page, self._plane, failed

    def draw(self, pen: Pen, box: Box) -> None:
        notices = [*map(failure_text, self._controls.failed_jobs())]
        if self.new_pin and not self._pin_covers:
            notices.append(_("The organiser's PIN is {pin}. Note it down.", pin=self.new_pin))
        if (lines := notices + bulletin_text.ticker(self.edition.bulletin)) != self._lines:
            self._lines, self._lines_at = lines, self.now()
        room = border.draw(pen, box, self.edition, self._seconds_left, self.ticker_line)
        if self.page.kind == "feature" and self._plane and (table := self._featured.card):
            picture = self.edition.pictures.get(self._plane.card.picture or "")
            plane.draw(
                pen, room, table, self._plane, picture, lambda: self._featured.tumble(self.now())
            )
        elif self.page.kind == "feature":
            feature.draw(pen, room, self._featured, self.now)
        elif self.page.kind == "fight" and (campaign := self.edition.bulletin.board):
            fight.draw(pen, room, campaign, self.edition.bulletin.fight, self._bulletin_time)
        else:
            pages.draw(pen, room, self.edition.bulletin, self.page)
        pen.cover()
        if overlay := self._note_pin if self._pin_covers else self._overlay:
            pen.veil(box.inset(-2000), 0.82)
            overlay(pen, box)
            if isinstance(overlay, Keypad) and self._controls.was_just_switched_on():
                corner = box.inset(6).bottom(64)[0].left(136)[0]
                button(pen, corner, _("Be a table"), self._controls.be_a_table)
        else:
            pen.target(Target("anywhere", box, self._ask_pin, keys=["enter", "escape"]))

    def _bulletin_time(self) -> float:
        return self.edition.now + self.now() - self._edition_at

    def _seconds_left(self) -> float | None:
        clock = self.edition.bulletin.clock
        return clock.left(self._bulletin_time()) if clock else None

    def ticker_line(self) -> str:
        shown = int((self.now() - self._lines_at) / NEWS_SECONDS)
        return self._lines[shown % len(self._lines)] if self._lines else ""

    def _show(self, overlay: Callable[[Pen, Box], None] | None) -> None:
        self._overlay, self._touched_at = overlay, self.now()

    def _ask_pin(self) -> None:
        def done(guess: str) -> None:
            verdict = self._controls.judge_pin(guess)
            self.new_pin = None if verdict == "right" else self.new_pin
            self._show(self._menu if verdict == "right" else keypad)
            wait = _("Too many tries. Wait five minutes.")
            keypad.text, keypad.problem = (
                "",
                wait if verdict == "wait" else _("That is not the PIN."),
            )

        keypad = Keypad(_("The organiser's PIN"), done, partial(self._show, None), secret=True)
        self._show(keypad)

    def _menu(self, pen: Pen, screen: Box) -> None:
        def and_stay(act: Callable[[], object]) -> None:
            act()
            self._show(self._menu)

        other: tuple[str, Language] = (
            ("English", "en") if self.language == "ja" else ("日本語", "ja")
        )
        shut_down = self._controls.shut_down
        hold = _("Cycle the pages") if self._held else _("Hold this page")
        options: dict[str, Callable[[], object]] = {
            _("Next page"): self._turn,
            hold: partial(setattr, self, "_held", not self._held),
            other[0]: partial(setattr, self, "language", other[1]),
            _("Shut down") if shut_down else _("Quit"): shut_down or self._controls.quit,
        }
        if self._controls.be_a_table:
            options[_("Be a table")] = self._controls.be_a_table
        lock, *cells = screen.inset(12).bottom(64)[0].columns(len(options) + 1)
        button(pen, lock, _("Lock"), partial(self._show, None), "main", keys=["escape"])
        for (label, act), cell in zip(options.items(), cells, strict=True):
            button(pen, cell, label, partial(and_stay, act))

    def _note_pin(self, pen: Pen, screen: Box) -> None:
        box = Box.around(screen.centre, 560, 300)
        pen.panel(box, colours.PANEL, colours.GOLD, radius=12)
        title, pin, done = box.inset(20).rows(3)
        pen.text(_("The organiser's PIN. It is not shown again."), title, 24)
        pen.text(self.new_pin or "", pin, 64, colours.GOLD)
        noted = partial(setattr, self, "new_pin", None)
        button(pen, done.inset(120, 8), _("I have noted it"), noted, "main", keys=["enter"])
