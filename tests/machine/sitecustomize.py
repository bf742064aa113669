"""Runs inside the emulated machine's game: it notes what each frame shows, and where.

So the tests can read the screen and aim a finger at it. It changes nothing in the game.
"""

import json
import os
import sys
import threading
import time
from pathlib import Path

SEEN = Path("/run/kaitenban/seen.json")


def watch():
    while not (module := sys.modules.get("kaitenban_ui.screens.toolkit.stage")) or not hasattr(
        module, "Stage"
    ):
        time.sleep(0.01)
    draw, activate, taps = module.Stage._draw, module.Stage._activate, []

    def activate_and_note(stage, target):
        taps.append(target.name)
        activate(stage, target)

    def draw_and_note(stage):
        draw(stage)
        (across, down), (width, height) = stage._box.centre, stage.size
        scale = stage.pen.scale
        places = {
            each.name: [
                0.5 + (each.box.centre[0] - across) * scale / width,
                0.5 + (each.box.centre[1] - down) * scale / height,
            ]
            for each in stage.pen.targets
            if each.tap
        }
        seen = {"texts": stage.pen.texts, "places": places, "taps": len(taps)}
        SEEN.with_suffix(".part").write_text(json.dumps(seen))
        SEEN.with_suffix(".part").replace(SEEN)

    module.Stage._draw, module.Stage._activate = draw_and_note, activate_and_note


if os.environ.get("KAITENBAN_APPLIANCE") == "1":
    threading.Thread(target=watch, daemon=True).start()
