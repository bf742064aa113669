"""Where the appliance keeps what is its own. `scripts/appliance.d/start` reads the same files."""

import os
from pathlib import Path
from typing import NamedTuple

from kaitenban.backup.user_files import HOUSE_RULES, ROSTER_IN_USE
from kaitenban.system.files import replace_file
from kaitenban.userfiles.config import default_config_file


class Places(NamedTuple):
    """The appliance's folders, and the files in them."""

    data: Path
    config_file: Path
    stick: Path
    updates: Path

    @classmethod
    def of(cls, data: Path, config_file: Path | None = None) -> "Places":
        stick, updates = (
            Path(os.environ.get(f"KAITENBAN_{name.upper()}") or data / name)
            for name in ("stick", "updates")
        )
        return cls(data, config_file or default_config_file(), stick, updates)

    @property
    def first_start(self) -> Path:
        """The installer makes it, and the first start's last step deletes it."""
        return default_config_file().with_name("first-start")

    @property
    def roster(self) -> Path:
        return self.data / HOUSE_RULES / ROSTER_IN_USE

    @property
    def message(self) -> Path:
        """What to say at the next start, of work that was done while the game was stopped."""
        return self.data / "message.json"

    def backup_before(self, what: str) -> Path:
        return self.data / "backups" / f"before-{what}.sqlite3"


def start_into(*command: str) -> None:
    """Choose the command that the machine starts from now on, such as `kiosk --lan`."""
    replace_file(default_config_file().with_name("command"), " ".join(command).encode())
