"""The table for a double click: there is no terminal, so an error is a message in a window."""

import ctypes
import logging
import os
import sys

from kaitenban_ui.language import _

ERROR_ICON = 0x10

log = logging.getLogger(__name__)


def main() -> None:
    if sys.stdout is None:  # as under pythonw
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    sys.argv[1:] = sys.argv[1:] or ["table"]
    try:
        from kaitenban.cli import main as run

        run()
    except SystemExit as ending:
        if isinstance(ending.code, str):
            _show(ending.code.removeprefix("Error: "))
        elif ending.code:
            raise
    except Exception as error:
        log.exception("The program failed.")
        fault = _("This is a fault in the program. The saved games are kept. Start it again.")
        _show(f"{fault}\n\n{type(error).__name__}: {error}")


def _show(text: str) -> None:
    if sys.platform != "win32":
        sys.exit(text)
    ctypes.windll.user32.MessageBoxW(None, text, _("Kaitenban has stopped"), ERROR_ICON)


if __name__ == "__main__":
    main()
