"""A multitouch panel, a mouse and an IME, as events on the queue of Kivy's own SDL."""

import ctypes
import itertools
import struct

from kivy.base import EventLoop
from kivy.core.window import Window, _window_sdl2

SDL = ctypes.CDLL(_window_sdl2.__file__)
FINGER = {"down": 0x700, "up": 0x701, "move": 0x702}
MOUSE = {"move": 0x400, "down": 0x401, "up": 0x402}
KEY_DOWN, KEY_UP, TEXT_EDITING, TEXT_INPUT = range(0x300, 0x304)
# Where a point of the picture lies on the glass, as shares from the top left, by the picture's
# counter-clockwise rotation.
ON_GLASS = {
    0: lambda x, y: (x, y),
    90: lambda x, y: (y, 1 - x),
    180: lambda x, y: (1 - x, 1 - y),
    270: lambda x, y: (1 - y, x),
}


def push(layout, *fields):
    assert SDL.SDL_PushEvent(struct.pack(layout, *fields).ljust(56, b"\0")) == 1


class Panel:
    """With a `desktop`, SDL makes a mouse of the first finger unless its hint forbids that."""

    def __init__(self, screen, desktop=False):
        self._screen, self._desktop = screen, desktop
        self._ids, self._down, self._first = itertools.count(1), {}, None

    def place(self, name):
        x, y = self._screen.pixel(name)
        return ON_GLASS[Window.rotation](x / Window.width, 1 - y / Window.height)

    def put_down(self, name):
        finger = next(self._ids)
        self._down[finger], self._first = self.place(name), self._first or finger
        self._send("down", finger)
        return finger

    def slide(self, finger, name):
        self._down[finger] = self.place(name)
        self._send("move", finger)

    def lift(self, finger):
        self._send("up", finger)
        self._first = None if finger == self._first else self._first

    def _send(self, action, finger):
        makes_a_mouse = SDL.SDL_GetHintBoolean(b"SDL_TOUCH_MOUSE_EVENTS", True)
        if self._desktop and makes_a_mouse and finger == self._first:
            self.mouse(action, self._down[finger])
        push("IIqqfffff", FINGER[action], 0, 7, finger, *self._down[finger], 0, 0, 1)

    def mouse(self, action, place):
        x, y = (round(share * size) for share, size in zip(place, Window.system_size, strict=True))
        push("IIIIIii", MOUSE[action], 0, 0, 0, 0 if action == "move" else 1, x, y)

    def key(self, code):
        for kind in (KEY_DOWN, KEY_UP):
            push("IIIIii", kind, 0, 0, 0, 0, code)

    def compose(self, text):
        push("III32s", TEXT_EDITING, 0, 0, text.encode())

    def commit(self, text):
        push("III32s", TEXT_INPUT, 0, 0, text.encode())

    def wait(self, seconds=0.6):
        """Kivy takes the events, and then time passes."""
        Window.mainloop()
        EventLoop.dispatch_input()
        self._screen.table.wait(seconds, frame=min(seconds, 0.2))

    def tap(self, name, held=0.06, then=0.6):
        finger = self.put_down(name)
        self.wait(held)
        self.lift(finger)
        self.wait(then)
