"""Trying the display or the sound for real: `python -m kaitenban_ui.probe display|sound`."""

import json
import sys
import time
from pathlib import Path

from kaitenban_ui.window import NoDisplay, Options, configure_kivy, open_window


def _display() -> None:
    """Print what draws the window, or why there is none."""
    try:
        open_window(Options())
    except NoDisplay as error:
        print(error)
        sys.exit(1)
    from kivy.graphics import opengl

    print(opengl.glGetString(opengl.GL_RENDERER).decode())


def _sound(asound: str, chosen: str) -> None:
    """Given ALSA's folder in /proc and the chosen card in JSON, print the output that played."""
    configure_kivy()
    from kaitenban_ui import sound_outputs
    from kaitenban_ui.touch.table.speaker import SPEAKER

    sound_outputs.ASOUND = Path(asound)
    seconds = SPEAKER.test(json.loads(chosen))
    if not seconds:
        sys.exit(1)
    time.sleep(seconds)
    print(json.dumps(SPEAKER.output))


if __name__ == "__main__":
    if sys.argv[1] == "display":
        _display()
    else:
        _sound(*sys.argv[2:])
