"""Frame times, taken in the same way from our window and from the bare one."""

import time


class FrameTimer:
    """Times each frame from the end of Kivy's sleep until its picture is finished.

    `kind` names what is going on, and `seconds` keeps the times under those names.
    """

    def __init__(self, kind):
        from kivy.clock import Clock
        from kivy.core.window import Window
        from kivy.graphics.opengl import glFinish

        self.seconds, self._woke = {}, time.perf_counter()
        flip = Window.flip

        def timed_flip():
            flip()
            glFinish()
            self.seconds.setdefault(kind(), []).append(time.perf_counter() - self._woke)

        Window.flip, Clock.idle = timed_flip, self.uncounted(Clock.idle)

    def uncounted(self, sleep):
        """The same function, with the frame's time beginning when it returns."""

        def sleep_and_begin(*arguments):
            result = sleep(*arguments)
            self._woke = time.perf_counter()
            return result

        return sleep_and_begin
