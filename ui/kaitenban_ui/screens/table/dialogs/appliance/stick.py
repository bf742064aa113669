"""The USB stick's dialog, and the code by which a phone downloads a backup."""

import secrets
from collections.abc import Callable
from functools import partial

from kaitenban_ui.language import _
from kaitenban_ui.screens.table.context import Context
from kaitenban_ui.screens.table.dialogs.appliance.outcome import awaiting, parts
from kaitenban_ui.screens.table.dialogs.frame import Choice, Option, frame
from kaitenban_ui.screens.toolkit import Box, Pen, button, qr
from kaitenban_ui.state.appliance import Purpose, Task
from kaitenban_ui.state.network import Phones
from kaitenban_ui.views.club import club_csv
from kaitenban_ui.views.machine import appliance_text

CODE_SECONDS = 300


def open_stick(context: Context) -> None:
    context.navigation.open(partial(_stick, context))


def _stick(context: Context, pen: Pen, screen: Box) -> None:
    def brings(label: str, purpose: Purpose) -> Option:
        return tile(label, partial(controls.list_files, purpose))

    def does(label: str, task: Task) -> Option:
        return tile(label, partial(controls.do, task))

    def tile(label: str, request: Callable[[], object]) -> Option:
        return Option(label, awaiting(context, label, request) if state.has_stick else None)

    controls, state = parts(context)
    restore = awaiting(context, _("Restore"), partial(controls.list_files, "restore"))
    usual = awaiting(context, _("The usual roster"), partial(controls.do, "usual_roster"))
    export = partial(context.table.records.export_club, club_csv.in_this_language())
    options = [
        does(_("Back up"), "back_up"),
        Option(_("Restore"), restore),
        Option(_("Back up to a phone"), partial(context.navigation.open, BackupCode(context))),
        brings(_("Bring a deck"), "deck"),
        brings(_("Bring a roster"), "roster"),
        brings(_("Bring a players' list"), "players"),
        tile(_("Export the club"), export),
        does(_("Save the paper ring"), "ring"),
        *([Option(_("The usual roster"), usual)] if state.has_own_roster else []),
    ]
    text = _("A stick is in. Each evening is backed up to it by itself.")
    if state.stick_trouble:
        text = appliance_text.stick_trouble(state.stick_trouble)
    elif not state.has_stick:
        text = appliance_text.no_stick()
    Choice(context.navigation, _("USB stick"), options, text, 3, stays_open=True)(pen, screen)


class BackupCode:
    """A QR code for the backup. It works while this dialog is in view, and `until` then at most."""

    def __init__(self, context: Context) -> None:
        self._context, self.code, self.until = context, "", 0.0

    def __call__(self, pen: Pen, screen: Box) -> None:
        context = self._context
        if not self.code:
            self.code, self.until = secrets.token_hex(16), context.table.now() + CODE_SECONDS
        box = frame(pen, context.navigation, screen, _("Back up to a phone"), 620, 300)
        phones = context.scene.network.phones if context.scene.network else Phones()
        if phones.lan and phones.address:
            code, box = box.left_or_top(300, gap=14)
            qr.draw(pen, code, f"{phones.address}backup/{self.code}")
            text = _(
                "Join this table's Wi-Fi and scan. The file holds everyone's names and games. "
                "The code stops working when you close this."
            )
        else:
            bar, box = box.bottom(56)
            button(pen, bar, _("Switch Phones on"), partial(context.prefer, phones=True), "main")
            text = phones.problem or _("A phone on this table's Wi-Fi can download the backup.")
        pen.text(text, box.inset(4), 19, align="left", bold=False)
