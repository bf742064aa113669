"""A table that is the appliance, with a folder for its stick. It has no NetworkManager."""

import shutil
import zipfile
from contextlib import contextmanager

import msgspec

from kaitenban.appliance import update
from kaitenban.appliance.controls import Appliance
from kaitenban.appliance.places import Places
from kaitenban.appliance.service import Service


class Machine:
    """Makes a `Hand`'s table the appliance. `restart` does what the program and systemd do."""

    def __init__(self, screen):
        self.screen, self.table = screen, screen.table
        self.places = Places.of(self.table.folder, self.table.config_file)
        self.stick = self.places.stick
        self.table.appliance, self.service = True, None
        self.restart()

    def restart(self, network=None):
        screen, table = self.screen, self.table
        screen.close()
        table.close()
        if self.service:
            self.service.finish()
        self.service = Service(self.places)
        table.power_on()
        self.controls = Appliance(self.service, table.parts)
        table.parts = table.parts._replace(appliance=self.controls)
        screen.open(network=network)
        table.each_frame = self._frame
        self.controls.on_shown()
        table.wait(seconds=0.6, frame=0.2)

    def _frame(self):
        self.controls.poller.step()
        self.table.host.step()
        self.screen.frame()

    def insert(self, **files):
        self.stick.mkdir(exist_ok=True)
        for name, content in files.items():
            (self.stick / name).write_bytes(content)
        self.table.wait(seconds=0.6, frame=0.2)

    @contextmanager
    def pulled_out(self):
        shutil.move(self.stick, away := self.stick.with_name("pocket"))
        yield
        shutil.move(away, self.stick)

    def open(self, *names):
        self.screen.context.navigation.close_all()
        self.table.wait(seconds=0.6, frame=0.2)
        self.screen.tap("menu", "This table", *names)

    def pick(self, name):
        (found,) = (each.name for each in self.screen.stage.pen.targets if each.name.endswith(name))
        self.screen.tap(found)


def update_file(path, version="2", **files):
    """A small update. `files` are its modules."""
    with zipfile.ZipFile(path, "w") as archive:
        manifest = update.this_machine(version, len(files))
        archive.writestr(update.MANIFEST, msgspec.json.encode(manifest))
        for name, text in files.items():
            archive.writestr(f"{name}.py", text)
    return path
