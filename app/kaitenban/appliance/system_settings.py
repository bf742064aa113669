"""The three settings that belong to root: the radio's country, the time zone and the date.

Each is a unit or a service that polkit lets the game use, and nothing else is allowed to it.
"""

import subprocess
import time
from datetime import datetime
from functools import cache
from pathlib import Path

from kaitenban.system.problem import Problem
from kaitenban_ui.language import _
from kaitenban_ui.state.appliance import Country

ZONE_INFO = Path("/usr/share/zoneinfo")
MOST_SECONDS = 60


@cache
def countries() -> list[Country]:
    """Every country that has a time zone, by its English name."""
    zones: dict[str, list[str]] = {}
    for code, _place, zone, *_remark in _rows("zone.tab"):
        zones.setdefault(code, []).append(zone)
    named = ((code, name) for code, name in _rows("iso3166.tab") if code in zones)
    found = (Country(code, name, tuple(zones[code])) for code, name in named)
    return sorted(found, key=lambda each: each.name)


def set_country(code: str, zone: str) -> None:
    _run("systemctl", "start", f"kaitenban-country@{code}.service")
    _run("timedatectl", "set-timezone", zone)
    time.tzset()


def set_date(when: datetime) -> None:
    _run("systemctl", "start", f"kaitenban-date@{int(when.timestamp())}.service")


def _rows(name: str) -> list[list[str]]:
    lines = (ZONE_INFO / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _run(program: str, *arguments: str) -> None:
    command = [program, "--no-ask-password", *arguments]
    try:
        subprocess.run(command, capture_output=True, text=True, check=True, timeout=MOST_SECONDS)
    except (OSError, subprocess.SubprocessError) as error:
        reason = (getattr(error, "stderr", None) or str(error)).strip()
        raise Problem(_("The system refused: {reason}", reason=reason)) from None
