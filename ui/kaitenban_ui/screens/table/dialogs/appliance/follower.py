"""Keeping the appliance's dialogs and its state in step with each other."""

from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.appliance.check import CheckDialog
from kaitenban_ui.screens.table.dialogs.appliance.first_start import FirstStart
from kaitenban_ui.screens.table.dialogs.appliance.outcome import OutcomeDialog, parts
from kaitenban_ui.screens.table.dialogs.appliance.stick import BackupCode
from kaitenban_ui.state.appliance import Outcome


class Follower:
    """Opens what the machine has to say unasked, and tells it which dialog is in view."""

    def __init__(self, context: Context) -> None:
        self._context, self._first_start = context, FirstStart(context)
        self._said: Outcome | None = None
        self._told: tuple[bool, str | None] = (False, None)

    @property
    def first_start_step(self) -> int:
        return self._first_start.step

    def pulse(self) -> object:
        """What must wake the display, though the scene is as it was."""
        dialog, now = self._context.navigation.dialog, self._context.table.now()
        if isinstance(dialog, BackupCode):
            return now >= dialog.until
        return parts(self._context)[0].pins() if isinstance(dialog, CheckDialog) else None

    def catch_up(self) -> None:
        context, navigation, state = (
            self._context,
            self._context.navigation,
            parts(self._context)[1],
        )
        if state.is_first_start and navigation.dialog is None:
            navigation.open(self._first_start)
        elif navigation.dialog is self._first_start and not state.is_first_start:
            navigation.close()
        if state.outcome is not self._said:
            self._said = state.outcome
            if state.outcome and not isinstance(navigation.dialog, OutcomeDialog):
                navigation.open(OutcomeDialog(context, _("This table")))
        dialog = navigation.dialog
        code = dialog.code if isinstance(dialog, BackupCode) else None
        if isinstance(dialog, BackupCode) and code and context.table.now() >= dialog.until:
            navigation.close()
        if (watches := isinstance(dialog, CheckDialog), code) != self._told:
            self._told = watches, code
            context.table.update(
                lambda now: now.with_appliance(watches_pins=watches, backup_code=code)
            )
