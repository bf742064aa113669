"""A whole evening on one phone, by touch and offline."""

import gzip
import io

import pytest
from PIL import Image

from kaitenban_ui.state.club import name_id
from tests.app.browser import webkit
from tests.app.browser.phone import SIDEWAYS
from tests.app.event.shop import until
from tests.rig import play

NAME = "髙橋 <b>"


def play_an_evening(phone, host, folder):
    """Two games. It writes down each tap as a command, with what the dice gave."""
    until(phone.is_ready_offline)
    host.is_up = False
    phone.open()
    phone.tap("#name 0")
    phone.type(NAME)
    phone.tap("Done", "Start", "Start here", "Got it")
    seed = int(phone.stored(folder).campaign.seed)
    commands = [{"do": "campaign", "seed": seed, "scoring": "crown"}]
    for number in (1, 2):
        phone.tap(f"Start game {number}")
        match = phone.stored(folder).match
        names = [NAME, "Player 2", "Player 3", "Player 4"]
        commands += [{"do": "round"}, {"do": "start", "players": names, "first": match.turn_seat}]
        commands[-1]["people"] = [name_id(NAME), None, None, None]
        phone.tap("#roll")
        face = (match := phone.stored(folder).match).rolls[0].face
        commands += [{"do": "roll", "face": face}]
        if match.pending:
            phone.tap("Confirm")
            commands += [{"do": "confirm"}]
        phone.tap("End turn", "#break 1")
        commands += [{"do": "end_turn"}, {"do": "shields", "seat": 1, "count": 6}]
        if number == 1:
            phone.open()
        phone.tap(f"#seat {number}", "Win by effect", "#Win")
        commands += [{"do": "win", "seat": number, "shields": [None] * 4}]
        if number == 1:
            phone.tap("Skip", "Next game")
    stored = phone.stored(folder)
    assert stored.campaign.champions
    kept, expected = play({"do": "state"}, options=["--data", folder])[0], play(*commands)[-1]
    assert kept["campaign"] == expected["campaign"]
    assert kept["match"] == expected["match"]


def test_it_ends_with_the_game_that_play_gives_a_picture_and_a_backup(phone, host, tmp_path):
    play_an_evening(phone, host, tmp_path)
    phone.page.set_viewport_size(dict(zip(("width", "height"), SIDEWAYS, strict=True)))
    with phone.page.expect_download() as backup:
        phone.tap("Back up")
    assert backup.value.suggested_filename == "kaitenban-1.sqlite3"
    with phone.page.expect_download() as picture:
        phone.tap("Save")
    drawn = Image.open(io.BytesIO(picture.value.path().read_bytes()))
    assert (drawn.size, len(drawn.getcolors(10**6)) > 100) == ((1600, 900), True)
    phone.sees("Saved.")
    assert "/data" not in phone.text
    phone.faults[:] = [each for each in phone.faults if "script" not in str(each)]  # it is offline


@pytest.mark.long
def test_it_does_so_in_webkit(host, tmp_path):
    assert webkit.DRIVER, "needs the Debian package webkit2gtk-driver"
    with webkit.webkit_phone(host.url) as phone:
        play_an_evening(phone, host, tmp_path)


def test_a_first_visit_is_under_ten_megabytes(site):
    assert sum(len(gzip.compress(content, 6)) for content in site.values()) <= 10_000_000
