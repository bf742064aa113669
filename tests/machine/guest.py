"""The emulated machine, from outside: QEMU, its screen, and the agent that runs in it."""

import base64
import json
import shlex
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from PIL import Image

from tests.rig import play

DISK = Path(__file__).parents[2] / ".venv/machine"
IMAGE = DISK / "kaitenban.img"
PATIENCE = 300  # seconds; emulation on a busy machine is slow, and no test is about speed
KERNEL_OPTIONS = "console=ttyS0 quiet mitigations=off cryptomgr.notests fsck.mode=skip"
GAMES = "/var/lib/kaitenban/kaitenban.sqlite3"
CONNECTOR = "/sys/class/drm/card0-Virtual-1/status"


@contextmanager
def boot(pictures, card=None):
    """A machine with no network card. With no `card` of its own, it forgets all when it stops."""
    disk = f"file={card or IMAGE},format=raw,if=virtio,snapshot={'off' if card else 'on'}"
    with ExitStack() as stack:
        ends = [[stack.enter_context(end) for end in socket.socketpair()] for _ in range(2)]
        (monitor, its_monitor), (agent, its_agent) = ends
        command = [
            *("qemu-system-x86_64", "-smp", "2", "-m", "2048", "-nodefaults"),
            *("-accel", "tcg", "-device", "qemu-xhci"),
            *("-cpu", "Nehalem"),  # Kivy's wheel uses instructions that the default one lacks
            *("-nic", "none", "-display", "none", "-no-reboot"),
            *("-kernel", DISK / "vmlinuz", "-initrd", DISK / "initrd.img"),
            *("-append", f"root=PARTUUID=4b41490a-02 rw {KERNEL_OPTIONS}"),
            *("-drive", disk),
            *("-device", "virtio-gpu-pci,xres=800,yres=480"),
            *("-serial", f"file:{pictures / 'console.log'}"),
            *("-chardev", f"socket,id=monitor,fd={its_monitor.fileno()}"),
            *("-mon", "monitor,mode=control"),
            *("-chardev", f"socket,id=agent,fd={its_agent.fileno()}"),
            *("-device", "virtio-serial-pci", "-device", "virtserialport,chardev=agent,name=agent"),
        ]
        theirs = [its_monitor.fileno(), its_agent.fileno()]
        qemu = stack.enter_context(subprocess.Popen(command, pass_fds=theirs))
        stack.callback(qemu.kill)
        for end in (its_monitor, its_agent):
            end.close()
        for end in (monitor, agent):
            end.settimeout(PATIENCE)
        files = [stack.enter_context(end.makefile("rw")) for end in (monitor, agent)]
        yield Guest(*files, pictures)


class Guest:
    """What a person could do at the machine, or over SSH."""

    OVERRIDE = "/run/systemd/system/kaitenban.service.d/test.conf"

    def __init__(self, monitor, agent, pictures):
        self._monitor, self._agent, self.pictures = monitor, agent, pictures
        self._log_begins = 0
        monitor.readline()
        self._qmp("qmp_capabilities")
        assert json.loads(agent.readline()) == "ready"

    def run(self, command, check=True):
        status, said = self._ask("run", command)
        assert not (check and status), f"`{command}` failed: {said}"
        return said.strip()

    def write(self, path, text):
        self.run(f"mkdir -p {Path(path).parent}; printf %s {shlex.quote(text)} >{path}")

    def get(self, url):
        return self._ask("get", url)

    def reset(self):
        """Stop the game, and take away its games, its settings and its log."""
        self.run("systemctl stop kaitenban; systemctl stop other", check=False)
        self.run(f"rm -rf /var/lib/kaitenban/* /etc/kaitenban/* {self.OVERRIDE}")
        self.run("systemctl daemon-reload")
        self._log_begins = self.run("date +%s")
        self.plug(True)

    def until(self, holds, what):
        deadline = time.monotonic() + PATIENCE
        while not (found := holds()):
            if time.monotonic() > deadline:
                self.screenshot("failure")
                self.pictures.joinpath("journal.log").write_text(self.run("journalctl --boot"))
                pytest.fail(f"Never happened: {what}\n{self.log()}")
            time.sleep(1)
        return found

    # The hardware.

    def fingers(self, *moves):
        """Each move is a finger's number, and its place on the panel or `None` to lift it."""
        self._ask("fingers", *moves)

    def tap(self, place):
        """With no pause: an emulated frame can take so long that a tap would pass for a palm."""
        self.fingers((1, place), (1, None))

    def nudge_mouse(self):
        self._ask("nudge_mouse")

    def chip(self, method, *arguments):
        """Call a method of `tests.fake_chip.Chip`."""
        return self._ask("chip", method, *arguments)

    def plug(self, connected):
        self.run(f"echo {'on' if connected else 'off'} >{CONNECTOR}")

    def insert(self, stick, read_only=False):
        """Plug in a USB stick, whose content is this file."""
        file = {"driver": "file", "filename": str(stick), "read-only": read_only}
        self._qmp("blockdev-add", **file, **{"node-name": "stick"})
        self._qmp("device_add", driver="usb-storage", drive="stick", id="usb")

    def pull_out(self):
        self._qmp("device_del", id="usb")
        self.until(
            lambda: not self.run("ls /dev/sda 2>/dev/null", check=False), "the stick's going"
        )
        self._qmp("blockdev-del", **{"node-name": "stick"})

    def screenshot(self, name=None):
        with tempfile.NamedTemporaryFile() as file:
            self._qmp("screendump", filename=file.name)
            picture = Image.open(file.name).convert("RGB")
        if name:
            picture.save(self.pictures / f"{name}.png")
        return picture

    def has_cursor(self):
        """A cursor has a plane of its own, which a screenshot leaves out."""
        planes = self.run("cat /sys/kernel/debug/dri/0/state").split("plane[")[1:]
        return sum("\tfb=0\n" not in plane for plane in planes) > 1

    # The service.

    def service(self, name):
        return self.run(f"systemctl show --value --property {name} kaitenban")

    def log(self):
        return self.run(f"journalctl --unit kaitenban --since @{self._log_begins} | grep -v ALSA")

    def games(self):
        """A copy of the stored games."""
        return base64.b64decode(self._ask("database", GAMES))

    def state(self):
        """What `kaitenban play` makes of them."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, Path(GAMES).name).write_bytes(self.games())
            return play({"do": "state"}, options=["--data", folder])[0]

    def match_when(self, holds, what):
        return self.until(lambda: (match := self.state()["match"]) and holds(match) and match, what)

    def _ask(self, *request):
        print(json.dumps(request), file=self._agent, flush=True)
        answer = json.loads(self._agent.readline())
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def _qmp(self, command, **arguments):
        request = {"execute": command, "arguments": arguments}
        print(json.dumps(request), file=self._monitor, flush=True)
        while "event" in (answer := json.loads(self._monitor.readline())):
            pass
        assert "error" not in answer, answer
