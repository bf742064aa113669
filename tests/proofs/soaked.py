"""`python -m tests.proofs.soaked GAMES ARGUMENT...`: the real program on a fast clock.

After each game it prints what it holds, as a line of JSON.
"""

import gc
import json
import signal
import sys
import time
from itertools import chain

import psutil

SPEED = 200


class Memory:
    """A process's resident memory, counting its libraries at the most that they have been.

    In a long run the system may drop their unused pages, which would hide a leak.
    """

    def __init__(self, process):
        self._process, self._libraries = process, 0

    def megabytes(self):
        now = self._process.memory_info()
        self._libraries = max(self._libraries, now.shared)
        return (now.rss - now.shared + self._libraries) / 1e6


def holdings(memory):
    from kivy.core.window import Window
    from kivy.graphics.instructions import Instruction
    from kivy.graphics.texture import Texture
    from kivy.uix.widget import Widget

    # All made since the first frame, garbage included, since the product would hold that too.
    # In one call, so that no other thread runs: it could not finish a tuple that the list holds.
    kinds = list(map(type, chain.from_iterable(map(gc.get_objects, [None]))))
    process = psutil.Process()
    return {
        "megabytes": memory.megabytes(),
        "widgets": len(Window.children) + sum(issubclass(kind, Widget) for kind in kinds),
        "textures": sum(issubclass(kind, Texture) for kind in kinds),
        "instructions": sum(issubclass(kind, Instruction) for kind in kinds),
        "threads": process.num_threads(),
        # Kivy keeps a font open for each size that it has drawn, up to 64.
        "files": process.num_fds() - sum(f.path.endswith(".ttf") for f in process.open_files()),
    }


def main(games):
    real = time.monotonic
    time.monotonic = lambda: SPEED * real()
    from kaitenban.cli import program
    from kaitenban.storage.journal import Journal

    append, played, memory = Journal.append, 0, Memory(psutil.Process())

    def append_and_look(journal, entry, game):
        nonlocal played
        ends = journal.game.in_play and not game.in_play
        append(journal, entry, game)
        if ends:
            played += 1
            print(json.dumps(holdings(memory)), flush=True)
            if played == games:
                signal.raise_signal(signal.SIGTERM)

    Journal.append = append_and_look
    program.main()


if __name__ == "__main__":
    main(int(sys.argv.pop(1)))
