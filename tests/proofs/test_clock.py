"""A Pi has no battery, so its date leaps when it first finds a network."""

import time
from email.utils import parsedate_to_datetime
from pathlib import Path

import httpx
import pytest

from tests.app.event.shop import Shop, free_port, needs_mosquitto, until
from tests.desktop import Desktop
from tests.rig import NAMES, play


@pytest.fixture
def leap(tmp_path, monkeypatch):
    """Moves the wall clock of the programs that the test starts, and waits until one shows it."""
    offset, this_year = tmp_path / "offset", time.gmtime().tm_year
    offset.write_text("+0")
    (library,) = Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")
    # libfaketime 0.9.10 breaks the system call that time.sleep makes, so sleep by another.
    (tmp_path / "sitecustomize.py").write_text(
        "import select, time; time.sleep = lambda seconds: select.select([], [], [], seconds)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("LD_PRELOAD", str(library))
    monkeypatch.setenv("FAKETIME_TIMESTAMP_FILE", str(offset))
    monkeypatch.setenv("FAKETIME_CACHE_DURATION", "1")
    monkeypatch.setenv("FAKETIME_DONT_FAKE_MONOTONIC", "1")

    def year(client):
        return parsedate_to_datetime(client.get("/api/state").headers["date"]).year

    def by(years, client):
        offset.write_text(f"{years:+}y")
        until(lambda: abs(year(client) - this_year - years) <= 1)

    return by


def seconds_left(client):
    sent = client.get("/api/bulletin").json()
    clock = sent["change"][0]["clock"]
    return clock["seconds"] - (sent["now"] - clock["since"])


def test_a_table_plays_on_and_its_clock_runs_true(display, tmp_path, leap):
    play({"do": "start", "players": NAMES[:4], "minutes": 30}, options=("--data", tmp_path))
    desktop, port = Desktop(display, tmp_path), free_port()
    with (
        desktop.running("--no-sensor", "--web", "--port", str(port)),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
    ):
        for years in (10, -30):
            leap(years, client)
            turn = desktop.until(lambda journal: True).match.turn_number
            desktop.until(
                lambda journal, turn=turn: journal.game.match.turn_number > turn,
                lambda: desktop.xdotool("key", "e"),
            )
            assert 25 * 60 < seconds_left(client) < 30 * 60


@needs_mosquitto
@pytest.mark.long
def test_an_event_keeps_its_round_clock_and_its_tables(tmp_path, leap):
    with Shop(tmp_path / "hub", "--broker", "start", afresh=True) as shop:
        shop.seat()
        shop.submit("round", "clock", running="true")
        pi = shop.join(1)
        pi.start_booked()
        for years, seat in ((10, 0), (-30, 1)):
            leap(years, shop.spectator)
            pi.finish(seat)
            pi.until(lambda seat=seat: shop.card()["seats"][seat].get("place"))
            assert 35 * 60 < seconds_left(shop.spectator) < 40 * 60
