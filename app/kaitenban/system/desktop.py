"""The desktop's file manager, on a machine that has one."""

import logging
import os
import sys
from pathlib import Path

import click

log = logging.getLogger(__name__)


def has_desktop() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("XDG_CURRENT_DESKTOP"))


def open_folder(path: str) -> None:
    """Open this folder, or the one that holds this file."""
    if click.launch(path, locate=not Path(path).is_dir()):
        log.warning("The file manager did not open %s", path)
