"""The dialog that waits for the machine, and then shows its answer: words, files or a question."""

from collections.abc import Callable
from functools import partial

from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.frame import frame, width_in
from kaitenban_ui.screens.toolkit import Box, Pager, Pen, button, colours
from kaitenban_ui.state.appliance import ApplianceControls, ApplianceState, Outcome

FILE_ROW = 60
LINES_IN_VIEW = 6


def parts(context: Context) -> tuple[ApplianceControls, ApplianceState]:
    assert context.appliance is not None
    return context.appliance, context.scene.appliance or ApplianceState()


def awaiting(context: Context, title: str, request: Callable[[], object]) -> Callable[[], None]:
    """A tap that makes a request, and shows what becomes of it."""

    def tap() -> None:
        context.navigation.open(OutcomeDialog(context, title, parts(context)[1].outcome))
        request()

    return tap


class OutcomeDialog:
    """Shows the machine's latest outcome, but never `earlier`, which answered something else."""

    def __init__(self, context: Context, title: str, earlier: Outcome | None = None) -> None:
        self._context, self._title, self._earlier, self._pager = context, title, earlier, Pager()

    def __call__(self, pen: Pen, screen: Box) -> None:
        navigation, (controls, state) = self._context.navigation, parts(self._context)
        box = frame(pen, navigation, screen, self._title, width_in(screen, 700), 340)
        outcome = None if state.outcome is self._earlier else state.outcome
        if outcome is None:
            pen.text(_("Wait a moment…"), box, 22, colours.DIM)
        elif outcome.purpose:
            for file, cell in self._pager.show(pen, box, outcome.files, FILE_ROW):
                choose = self._then(outcome, partial(controls.examine, outcome.purpose, file.path))
                button(pen, cell, file.label, choose, detail=file.detail, name=file.path)
        else:
            bar, box = box.bottom(56)
            self._draw_text(pen, box.inset(4, 0), outcome)
            if outcome.action:
                cancel, bar = bar.columns(2)
                button(pen, cancel, _("Cancel"), navigation.close)
                go_ahead = self._then(outcome, partial(controls.go_ahead, outcome))
                button(pen, bar, outcome.action, go_ahead, "main")
            else:
                button(pen, bar, _("OK"), navigation.close, "main", keys=["enter"])

    def _draw_text(self, pen: Pen, box: Box, outcome: Outcome) -> None:
        if len(lines := outcome.text.splitlines()) > LINES_IN_VIEW:
            self._pager.lines(pen, box, [("", each.strip()) for each in lines])
        else:
            ink = colours.ALERT if outcome.is_fault else colours.PAPER
            pen.text(outcome.text, box, 20, ink, "left", bold=False)

    def _then(self, answered: Outcome, request: Callable[[], object]) -> Callable[[], None]:
        """A tap that makes the next request. Its dialog is new, so a doubled tap does nothing."""

        def tap() -> None:
            self._context.navigation.close()
            self._context.navigation.open(OutcomeDialog(self._context, self._title, answered))
            request()

        return tap
