"""The windows that a laptop opens for an event: the organiser's page, and the kiosk."""

import os
import subprocess
import sys
import webbrowser
from pathlib import Path

from kaitenban.system.problem import Problem
from kaitenban_ui.language import Language, _
from kaitenban_ui.state.network import Corner


def open_page(address: str) -> None:
    if not webbrowser.open(address):
        raise Problem(_("No web browser could be opened."))


class KioskWindow:
    """The kiosk, as a program of its own that follows this one's pages."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._process: subprocess.Popen[bytes] | None = None

    def open(self, port: int, language: Language, corner: Corner | None) -> None:
        """Fill the screen that has this corner. With none, it is a window to drag to one."""
        self.close()
        command = [sys.executable, "-m", "kaitenban.cli.desktop", "kiosk", "--lang", language]
        command += ["--hub", f"127.0.0.1:{port}", "--data", str(self._data)]
        place = {}
        if corner:
            command.append("--fullscreen")
            left, top = map(str, corner)
            place = {"POSITION": "custom", "LEFT": left, "TOP": top}
        settings = {f"KCFG_GRAPHICS_{name}": value for name, value in place.items()}
        self._process = subprocess.Popen(command, env=os.environ | settings)

    def close(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait()
