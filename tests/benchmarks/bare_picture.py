"""The baseline for frames: a Kivy window that redraws one full-screen picture at 60 fps.

`python -m tests.benchmarks.bare_picture WIDTH HEIGHT SECONDS` prints its frame times as JSON.
"""

import json
import os
import sys

from tests.benchmarks.bare import configure
from tests.benchmarks.frame_timer import FrameTimer

WARMING_FRAMES = 10


def main(width, height, seconds):
    configure(width, height)
    from kivy.app import App
    from kivy.clock import Clock
    from kivy.core.window import Window
    from kivy.graphics import Rectangle
    from kivy.graphics.texture import Texture
    from kivy.uix.widget import Widget

    picture, app = Texture.create(size=Window.size), App()
    picture.blit_buffer(os.urandom(3 * width * height), colorfmt="rgb")
    picture.min_filter = picture.mag_filter = "nearest"  # the cheapest way, and ours
    app.root = Widget()
    app.root.canvas.add(Rectangle(texture=picture, size=picture.size))
    timer = FrameTimer(lambda: "picture")
    Clock.schedule_interval(lambda _seconds: app.root.canvas.ask_update(), 0)
    Clock.schedule_once(lambda _seconds: app.stop(), seconds)
    app.run()
    print(json.dumps(timer.seconds["picture"][WARMING_FRAMES:]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
