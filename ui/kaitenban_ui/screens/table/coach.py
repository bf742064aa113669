"""The guided game on the touchscreen: its offer, the coach's line, and a ring round what to tap."""

from functools import partial

from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option
from kaitenban_ui.screens.table.dialogs.seat import SeatDialog
from kaitenban_ui.screens.table.parts import header
from kaitenban_ui.screens.table.screen_set import TableScreens
from kaitenban_ui.screens.toolkit import TOUCH, Box, Pen, Target, button, colours
from kaitenban_ui.state.guide import Guide
from kaitenban_ui.views import words
from kaitenban_ui.views.table import coach, notices
from kaitenban_ui.views.table.coach import Advice
from kaitenban_ui.views.table.screens import Screen


class CoachedScreens(TableScreens):
    """A table's screens, with the coach's line in the header, where it takes no room from them."""

    def __init__(self, context: Context, guide: Guide) -> None:
        super().__init__(context)
        self._guide = guide
        self.advice: Advice | None = None
        """What the coach is saying."""
        self.ringed: Target | None = None
        """What the coach asks to be touched."""
        if not guide.active:
            context.navigation.open(self._draw_offer)

    @property
    def strip(self) -> header.Strip:
        return "empty" if self._guide.active else super().strip

    def view(self) -> object:
        return super().view(), self._guide.active

    def draw(self, pen: Pen, box: Box) -> None:
        self.advice = self.ringed = None
        super().draw(pen, box)
        if self._guide.active:
            top = header.split(self.context, box, "empty")[0]
            line = header.free_room(self.context, top)
            buttons = header.free_room(self.context, top.top(TOUCH)[0]) if box.is_tall else None
            self._draw_strip(pen, line, buttons)
        if self.ringed:
            _ring(pen, self.ringed)

    def _draw_offer(self, pen: Pen, screen: Box) -> None:
        context = self.context
        other = "English" if context.language == "ja" else "日本語"
        options = [
            Option(other, self._offer_in_the_other_language),
            Option(_("Free play"), lambda: None, _("You play every seat")),
            Option(_("Guided game"), self._begin, _("About 3 minutes"), "main", ["enter"]),
        ]
        text = words.sentences(words.what_it_is(), _("The demo needs no cards, and saves nothing."))
        Choice(context.navigation, _("Welcome to Kaitenban"), options, text, across=3)(pen, screen)

    def _offer_in_the_other_language(self) -> None:
        self.context.switch_language()
        self.context.navigation.open(self._draw_offer)

    def _begin(self) -> None:
        self.context.navigation.go(None)
        self._guide.begin()

    def _draw_strip(self, pen: Pen, line: Box, own_row: Box | None) -> None:
        """Draw the coach's line, with its buttons beside it unless they have a row of their own."""
        context, guide = self.context, self._guide
        corner, rest = (own_row or line).right(84)
        self.advice, remedy = self._advice(pen), None
        if not coach.is_guided(context.scene):
            self.advice = Advice(_("The coach cannot follow this game."), "coach")
            remedy = _("Start again"), self._begin
        elif self.advice is None:
            self.advice = Advice(_("Look around as you like. The game waits for you."), "coach")
            remedy = _("Back to the game"), partial(context.navigation.go, None)
        guide.watched = remedy is None
        if remedy:
            spot, rest = rest.right(130)
            button(pen, spot, *remedy, "main", name="coach")
        line = line if own_row else rest
        done = self.advice.target == "leave"
        label = _("Play freely") if done else _("Leave the guide")
        button(pen, corner, label, guide.leave, "main" if done else "plain", size=14, name="leave")
        warning = notices.warning(context.scene, self.now())
        pen.panel(line, colours.LACQUER if warning else colours.PAPER)
        ink = colours.PAPER if warning else colours.INK
        pen.text(warning or self.advice.text, line.inset(10, 2), 19, ink, "left")
        self.ringed = _find(pen, self.advice.target)

    def _advice(self, pen: Pen) -> Advice | None:
        """What the coach says now, or `None` where it has nothing to say to the learner."""
        scene, navigation = self.context.scene, self.context.navigation
        dialog = navigation.dialog
        if navigation.screen == Screen.RESULT and not dialog:
            replaying = isinstance(self.present.moment(), int)
            return coach.on_the_result(replaying)._replace(target=None if replaying else "leave")
        for advice in coach.advise(scene, navigation.screen, self.now()):
            in_place = (dialog is None) == (advice.dialog_of is None)
            if isinstance(dialog, SeatDialog):
                in_place = dialog.seat == advice.dialog_of
            if in_place and (advice.target is None or _find(pen, advice.target)):
                return advice
        return None


def _find(pen: Pen, name: str | None) -> Target | None:
    for target in reversed(pen.targets):
        if target.name == name or (name == coach.MAIN and "enter" in target.keys):
            return target
    return None


def _ring(pen: Pen, target: Target) -> None:
    if target.drag:
        pen.ring(target.box.centre, target.box.w / 2, colours.PAPER, 4)
        return
    x, y, w, h = target.box.inset(-3)
    corners = [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]
    for side in zip(corners, corners[1:] + corners[:1], strict=True):
        pen.line(side, colours.PAPER, 4)
