"""Stand-ins for the people at the table. Only the hardware, the clock and the die are mock."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

import msgspec

from kaitenban.scripting.play import respond
from kaitenban.storage.database import open_database
from kaitenban.storage.journal import Journal
from kaitenban.storage.session import Session
from kaitenban.system.jobs import QueuedJobs
from kaitenban.table.build import open_table
from kaitenban.table.hardware import Hardware
from kaitenban.userfiles.config import Config, load_config
from kaitenban.userfiles.rulebook import load_rulebook
from kaitenban_device.pins import Pins
from kaitenban_device.source import Missing
from kaitenban_device.virtual import VirtualTable
from kaitenban_device.wiring import Encoder, Outputs
from kaitenban_engine import commands as do
from tests.forks import Fork

DATA = Path(__file__).parent / "data"
BOOK = load_rulebook()
RULES = BOOK.rules
NAMES = ("Aoi", "Ren", "Mika", "Sora", "Ken", "Yui", "Haru", "Nao")
WIRING = Config(Encoder(counts=400), outputs=Outputs(led_p=5, led_c=6, led_blank=13, buzzer=19))
KAITENBAN = (sys.executable, "-m", "kaitenban")


def run_afresh(*arguments, stdin=b"", **options):
    """Run the program in a new interpreter. `options` go to `subprocess.run`."""
    command = [*KAITENBAN, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, timeout=120, **options)


def run(*arguments, stdin=b"", **options):
    """As `run_afresh`, but with no `options` it is a fork, which starts far sooner."""
    if options:
        return run_afresh(*arguments, stdin=stdin, **options)
    with tempfile.TemporaryDirectory() as folder:
        given, *written = (Path(folder, name) for name in ("in", "out", "errors"))
        given.write_bytes(stdin)
        program = Fork(arguments, given, *written)
        try:
            status = program.wait(timeout=120)
        finally:
            program.kill()
        return subprocess.CompletedProcess(program.args, status, *map(Path.read_bytes, written))


def play(*commands, options=()):
    lines = b"".join(json.dumps(command).encode() + b"\n" for command in commands)
    done = run("play", *options, stdin=lines)
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


class Script:
    """`game.roll(face="P")` sends that command, and fails the test if it is refused."""

    def __init__(self, stack, book=BOOK, folder=None, connection=None, clock=time.monotonic):
        self.connection = connection or stack.enter_context(open_database(folder))
        self.session = Session(Journal(self.connection), book, Random(1), clock)

    def ask(self, do, **fields):
        line = json.dumps({"do": do, **fields}).encode()
        return json.loads(msgspec.json.encode(respond(self.session, line)))

    def refusal(self, do, **fields):
        before = self.session.game
        answer = self.ask(do, **fields)
        assert not answer["ok"]
        assert self.session.game == before
        return answer["error"]

    def sit(self, seats=4, **options):
        return self.start(players=NAMES[:seats], **{"first": 0, **options})

    def __getattr__(self, name):
        def send(**fields):
            answer = self.ask(name, **fields)
            assert answer["ok"], answer
            return answer

        return send

    @property
    def match(self):
        return self.state()["match"]

    @property
    def board(self):
        return self.state()["campaign"]


class LoadedDie(Random):
    next_face = None

    def choice(self, faces):
        return self.next_face or super().choice(faces)


class Rig:
    FRAME = 0.02
    web = None

    jobs_type = QueuedJobs

    def __init__(self, folder, wiring=WIRING, config=None):
        """`wiring` is how the table is built, and `config` what the product is told at first."""
        self.folder, self.wiring, self.config = folder, wiring, config or wiring or Config()
        self.config_file = folder / "config.toml"
        self.appliance = False
        self.now = 100.0
        self.die = LoadedDie(7)
        self.each_frame = lambda: None
        self.power_on()

    def power_on(self):
        self._stack = ExitStack()
        self.build()
        config = load_config(self.config_file) if self.config_file.exists() else self.config
        self.electronics = Hardware(config, self.open_source, self.config_file)
        self.parts = self._stack.enter_context(
            open_table(
                self.folder,
                BOOK,
                self.electronics,
                self.web,
                self.appliance,
                self.die,
                lambda: self.now,
                jobs_type=self.jobs_type,
            )
        )
        self.host, self.network, self.journal, self.jobs, _appliance = self.parts
        self.failures = self.jobs.failures

    def build(self):
        if self.wiring:
            self.hardware = VirtualTable(self.wiring, lambda: self.now)

    def open_source(self, wiring):
        fitted = self.wiring and wiring.source != "none"
        return Pins(wiring, self.hardware.factory) if fitted else Missing()

    def close(self):
        self._stack.close()

    def scrap(self):
        self.close()

    def pass_time(self, seconds):
        self.now += seconds

    def lit(self):
        pins = {"P": 5, "C": 6, "blank": 13}
        return {name for name, pin in pins.items() if self.hardware.factory.pin(pin).state}

    @property
    def scene(self):
        return self.host.scene

    @property
    def match(self):
        return self.scene.game.match

    @property
    def piles(self):
        return self.match.piles

    def wait(self, seconds, frame=FRAME):
        for _ in range(max(round(seconds / frame), 1)):
            self.pass_time(frame)
            self.host.step()
            self.each_frame()

    def send(self, *commands):
        self.host.submit(*commands)
        self.wait(seconds=0.6, frame=0.2)

    def sit(self, seats=4, **options):
        self.send(do.Start(NAMES[:seats], first=0, **options))

    def press(self, button, seconds=0.08):
        self.hardware.hold(button, True)
        self.wait(seconds)
        self.hardware.hold(button, False)
        self.wait(seconds=0.08)

    def press_roll(self, lands_on):
        self.die.next_face = lands_on
        self.press("roll")
        self.wait(seconds=1.6, frame=0.2)

    def turn(self, degrees, seconds=0.5):
        frames = round(seconds / 0.05)
        for _ in range(frames):
            self.hardware.turn(degrees / frames)
            self.wait(seconds=0.05, frame=0.05)

    def turn_and_rest(self, degrees):
        self.turn(degrees)
        self.wait(seconds=0.8, frame=0.1)
