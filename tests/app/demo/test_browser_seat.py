"""A seat taken in a browser, against the demo's automatic players."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from kaitenban.demo.autoplay import Autoplayer
from kaitenban.demo.run import virtual_table
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_ui.controls import seat_keys
from kaitenban_ui.state.network import NetworkState
from kaitenban_ui.state.scene import Sensing
from kaitenban_ui.views.seat import at_seats
from kaitenban_ui.views.seat.seat_text import DEMO_PATIENCE_SECONDS
from kaitenban_ui.views.sugoroku.stakes import RoundStakes
from kaitenban_ui.views.table import screens, setup
from kaitenban_ui.web import seat_parts
from tests.phones import HttpPhone, ServedTable
from tests.rig import BOOK

SEAT = 1


class Visit:
    """The demo on a clock of its own, with one seat held by a phone."""

    def __init__(self):
        self.now = 0.0

    def sit(self, host, parts):
        self.host, self._autoplayer = host, Autoplayer(host, parts, Random(1))
        person = at_seats.at_table(host.scene)[SEAT].id
        host.update(partial(seat_keys.with_key, key="key", person=person))

    @property
    def match(self):
        return self.host.scene.game.in_play

    def wait(self, seconds):
        for _ in range(round(seconds / 0.1)):
            self.now += 0.1
            self._autoplayer.step()
            self.host.step()

    def wait_for_my_turn(self):
        while not (self.match and self.match.turn_seat == SEAT):
            assert self.now < 3600
            self.wait(0.5)


@pytest.fixture
def visit():
    visit = Visit()
    with virtual_table(BOOK, "en", Random(1), lambda: visit.now) as (table, parts):
        visit.sit(table.host, parts)
        yield visit


def test_a_person_plays_game_after_game_and_the_table_turns_for_them(visit):
    places = {}
    while len(places) < 3:
        visit.wait_for_my_turn()
        before = visit.match
        assert all(card.name for card in before.cards)
        visit.wait(5)
        assert visit.match == before, "nobody plays a person's turn"
        visit.host.submit(do.Roll(Face.P, by=SEAT))
        visit.wait(12)
        assert visit.match.piles != before.piles
        assert screens.screen_for(visit.host.scene, visit.host.now()) == screens.Screen.TABLE
        visit.host.submit(do.EndTurn(by=SEAT))
        visit.wait(0.5)
        while (match := visit.match) and match.turn_seat != SEAT:
            visit.wait(0.5)
        if match is None:
            ended = visit.host.scene.game.match
            places[ended.started_at] = ended.players[SEAT].place
    assert max(places.values()) <= 2, "a visitor is not knocked out early"


def test_a_phone_that_says_turned_too_soon_leaves_the_table_in_place(visit):
    visit.wait_for_my_turn()
    visit.host.submit(do.Roll(Face.C, by=SEAT), do.Confirm())
    visit.wait(10)
    assert visit.host.scene.hardware.sensing == Sensing.TRACKING
    assert round(visit.host.angle() / 90) % 4 == visit.match.offset


def test_a_seat_that_is_left_plays_itself_again(visit):
    visit.wait_for_my_turn()
    turn, code = visit.match.turn_number, visit.host.scene.seat_keys.code
    visit.wait(DEMO_PATIENCE_SECONDS + 30)
    assert visit.host.scene.game.match.turn_number > turn
    assert at_seats.held_seats(visit.host.scene) == set()
    assert visit.host.scene.seat_keys.code == code


def test_between_games_a_phone_is_not_sent_to_a_screen_that_is_not_there(visit):
    visit.host.update(lambda scene: scene._replace(network=NetworkState(screenless=True)))
    visit.wait(2)
    scene = visit.host.scene
    person = seat_keys.holder(scene, "key")
    view = seat_parts.seated(scene, person, RoundStakes(lambda work: work()), visit.now)
    assert "The next game starts by itself." in view.parts["status"]
    assert "Check the address" in seat_parts.closed(scene).parts["choices"]
    visit.wait(15)
    assert visit.match


def test_the_imaginary_players_play_on_with_a_real_die(visit):
    visit.host.revise(partial(replace, real_die=True))
    visit.host.update(partial(seat_keys.without_key, key="key"))
    while not (visit.match and visit.match.rolls):
        assert visit.now < 300
        visit.wait(0.5)


def test_the_imaginary_players_finish_a_game_with_planes(visit):
    visit.host.revise(partial(replace, variant="planes"))
    visit.host.update(partial(seat_keys.without_key, key="key"))
    phenomena = 0
    while not (phenomena and visit.match is None):
        assert visit.now < 3600
        visit.wait(1)
        phenomena += bool(visit.match and visit.match.plane.phenomenon)


def test_serve_demo_needs_no_kivy_and_saves_nothing(tmp_path, browse):
    without_kivy = (
        "import sys; sys.modules['kivy'] = None; from kaitenban.cli.program import main; main()"
    )
    command = [sys.executable, "-c", without_kivy, "serve", "--demo", "--port", "0"]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            line = next(each for each in server.stdout if each.startswith("Take a seat"))
            page = browse(line.split()[-1])
            expect(page.locator("#choices")).to_contain_text("clockwise", timeout=20_000)
            expect(page.locator("#choices")).not_to_contain_text("screen")
            scoreboard = browse(line.split()[-1].removesuffix("seat/demo"))
            expect(scoreboard.locator("#heading")).to_contain_text("Demo: these players")
            # The game goes on meanwhile, so any one player may be out and no longer offered.
            seat = page.get_by_role("button", name="This is me").first
            expect(seat).to_be_enabled(timeout=20_000)
            page.wait_for_timeout(500)  # a tap on a button that has only just appeared is ignored
            seat.click()
            expect(page.locator("#who")).to_contain_text(
                re.compile("Aoi|Ren|Mika|Sora"), timeout=20_000
            )
        finally:
            server.terminate()
    assert server.returncode == 0
    assert list(tmp_path.iterdir()) == []


def test_a_visitor_sits_at_once_under_any_name_and_is_told_what_the_others_do(tmp_path):
    with closing(ServedTable(tmp_path / "data")) as table, ExitStack() as stack:
        table.web = table.web._replace(demo=True)
        table.restart()
        table.send(setup.start(table.scene))
        phone = HttpPhone(stack, table.address)
        assert "take your seat back" in phone.text()
        phone.does("sit_2", "花子")
        assert (table.match.players[2].name, phone.look()["state"]) == ("花子", "playing")
        assert "break your shields" in phone.text()


def test_a_visitor_is_not_offered_the_seat_of_a_player_who_is_out(tmp_path):
    with closing(ServedTable(tmp_path / "data")) as table, ExitStack() as stack:
        table.web = table.web._replace(demo=True)
        table.restart()
        table.send(setup.start(table.scene))
        table.send(do.Eliminate((SEAT,)))
        choices = HttpPhone(stack, table.address).look()["parts"]["choices"]
        assert re.findall(r"<b>(\d)</b>", choices) == ["1", "3", "4"]
