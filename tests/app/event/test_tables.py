"""Tables with a Pi, through a real Mosquitto and without one."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from kaitenban.backup.file import back_up
from kaitenban.backup.restore import restore
from kaitenban.event import messages
from kaitenban.event.broker import Broker
from kaitenban.event.member import Ticket, status_of
from kaitenban.event.mqtt import Connection
from kaitenban.system.files import MEMBERSHIP_NAME
from kaitenban.system.http_client import Address, decode
from kaitenban_engine import commands as do
from kaitenban_engine.match.state import Face
from kaitenban_ui.views.event import booking
from tests.app.event.shop import Shop, free_port, needs_mosquitto, places, until

BROKER = pytest.param("start", marks=needs_mosquitto)
either_way = pytest.mark.parametrize("shop", [BROKER, "none"], indirect=True)
with_a_broker = pytest.mark.parametrize("shop", [BROKER], indirect=True)


@pytest.fixture
def shop(request, tmp_path):
    with Shop(tmp_path / "hub", "--broker", request.param) as opened:
        opened.seat()
        yield opened


def welcome_of(pi):
    return decode((pi.folder / MEMBERSHIP_NAME).read_bytes(), Ticket).welcome


def connect(shop, table, password, topics=("#",)):
    heard = []
    address, login = Address("127.0.0.1", shop.broker_port), (messages.user(table), password)
    connection = Connection(address, login, [*topics], lambda topic, *_: heard.append(topic))
    until(lambda: connection.connections or connection.refusal)
    return connection, heard


@either_way
def test_a_table_is_seated_is_seen_live_and_its_undo_withdraws_its_result(shop):
    pi = shop.join(1)
    pi.start_booked()
    assert [each.name for each in pi.match.players] == [s["name"] for s in shop.card()["seats"]]
    pi.send(do.Cast(0))
    pi.until(lambda: shop.card()["state"] == "playing")
    pi.press_roll(lands_on=Face.P)
    pi.turn_and_rest(degrees=90)
    thief, victim = pi.match.players[3].name, pi.match.players[0].name
    pi.until(lambda: f"{thief} steals {victim}&#39;s commander" in shop.spectator.get("/").text)

    shop.submit("round", "clock", running="1", add="-300")
    pi.until(lambda: 2000 < booking.seconds_left(pi.scene, pi.host.now()) <= 2100)
    pi.finish(0, 1, 2)
    pi.until(lambda: "has reached" in booking.delivery(pi.scene))
    assert (shop.pod().places, shop.pod(2).places) == ((4, 3, 2, 1), None)
    pi.send(do.Undo())
    pi.until(lambda: shop.pod().places is None)


@either_way
def test_an_undo_after_the_round_has_closed_is_put_to_the_organiser(shop):
    pi = shop.join(1)
    pi.start_booked()
    pi.finish(0, 1, 2)
    pi.until(lambda: shop.pod().places)
    shop.close_round()
    closed = shop.game.campaign
    pi.send(do.Undo(), do.Eliminate((3,)))
    pi.until(lambda: shop.pod().claimed_places() == (4, 3, 1, 2))
    assert (shop.pod().disputed, shop.game.campaign) == (True, closed)
    assert "Please decide" in shop.organiser.get("/organiser/round").text
    shop.submit("results", "report", places(4, 3, 1, 2))
    assert (shop.pod().disputed, shop.pod().places) == (False, (4, 3, 1, 2))
    assert shop.game.campaign != closed


@either_way
def test_a_result_outlasts_a_dead_hub_a_power_cut_and_another_game(shop):
    pi = shop.join(1)
    pi.start_booked()
    shop.kill()
    pi.finish(3, 2, 1)
    assert "will be sent" in booking.delivery(pi.scene)
    pi.sit()
    pi.close()
    pi.power_on()
    shop.start()
    pi.until(lambda: shop.pod().places == (1, 2, 3, 4))

    shop.submit("round", "report", {"table": 1}, **places(2, 1, 3, 4))
    entries = shop.journal_entries
    shop.kill()
    shop.start()
    pi.until(lambda: "Connected" in shop.organiser.get("/organiser/tables").text)
    assert (shop.journal_entries, shop.pod().places) == (entries, (2, 1, 3, 4))


@with_a_broker
def test_a_killed_broker_is_started_again_and_nothing_is_lost(shop):
    pi = shop.join(1)
    pi.start_booked()
    tasks = Path(f"/proc/{shop.process.pid}/task").iterdir()
    (broker,) = (pid for task in tasks for pid in (task / "children").read_text().split())
    os.kill(int(broker), signal.SIGKILL)
    pi.finish(0, 1, 2)
    pi.until(lambda: shop.pod().places == (4, 3, 2, 1))
    shop.close_round()
    shop.submit("round", "seat")
    pi.until(lambda: pi.membership.assignment.booking.round == 2)


@with_a_broker
def test_the_last_will_marks_a_table_stale(shop):
    pi = shop.join(1)
    pi.start_booked()
    pi.until(lambda: shop.card()["state"] == "playing")
    welcome = welcome_of(pi)
    dies = (
        "import sys, time; from kaitenban.event.mqtt import Connection\n"
        f"c = Connection(('127.0.0.1', {shop.broker_port}), {messages.user(1), welcome.password},"
        f" ['x'], print, {messages.topic(1, 'online')!r})\n"
        "while not c.connections: time.sleep(0.02)\n"
        "import os; os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", dies], check=True, timeout=30)
    until(lambda: shop.card()["state"] == "stale", seconds=10)  # sooner than silence would
    pi.until(lambda: shop.card()["state"] == "playing")


@with_a_broker
def test_duplicate_late_malformed_and_forged_messages_change_nothing(shop):
    pi, other = shop.join(1), shop.join(2)
    pi.start_booked()
    welcome, topic = welcome_of(pi), messages.topic(1, "status")
    early = messages.seal(status_of(pi.host.snapshot, welcome), welcome.password)
    pi.finish(0, 1, 2)
    pi.until(lambda: shop.pod().places)
    done, entries = status_of(pi.host.snapshot, welcome), shop.journal_entries
    event_id, claim = done.claims[0]

    def claiming(places, newer, password=welcome.password, **changes):
        changed = replace(claim, places=places, version=(1, done.entry + newer), **changes)
        status = replace(done, entry=done.entry + newer, claims=((event_id, changed),))
        return messages.seal(status, password)

    connection, _heard = connect(shop, 1, welcome.password)
    with closing(connection):
        for payload in (
            *[messages.seal(done, welcome.password)] * 3,
            early,
            b"",
            b"\xff" * 1000,
            early[:-20],
            claiming((1, 2, 3, 4), 1, password=welcome_of(other).password),
            claiming((1, 2, 3, 99), 2),
            claiming((1, 2), 3),
            claiming((1, 2, 3, 4), 4, round=9),
            claiming((1, 3, 2, 4), 5),  # the one that counts shows that the rest were read
        ):
            connection.send(topic, payload)
        until(lambda: shop.pod().places == (1, 3, 2, 4))
    assert shop.journal_entries == entries + 1


@with_a_broker
def test_the_broker_holds_each_table_to_its_own_topics(shop):
    first, second = welcome_of(shop.join(1)), welcome_of(shop.join(2))
    stranger, _heard = connect(shop, 1, second.password)
    stranger.close()
    assert stranger.refusal == "Not authorized"

    one, heard_by_one = connect(shop, 1, first.password)
    two, heard_by_two = connect(shop, 2, second.password)
    with closing(one), closing(two):
        until(lambda: heard_by_one and heard_by_two)
        two.send(messages.topic(1, "orders"), b"forged")
        two.send(messages.topic(1, "online"), b"0")
        count = len(heard_by_two)
        shop.submit("round", "clock", running="1")
        until(lambda: len(heard_by_two) > count)
        assert shop.card(1)["state"] == "seated"
    assert {*heard_by_one} == {messages.topic(1, "orders")}
    assert {*heard_by_two} == {messages.topic(2, "orders")}


@needs_mosquitto
@pytest.mark.long
def test_an_existing_broker_is_used_once_it_has_the_files(tmp_path):
    port = free_port()
    with Shop(tmp_path / "hub", "--broker", f"127.0.0.1:{port}") as shop:
        shop.seat()
        assert "broker is not running" in shop.organiser.get("/organiser/tables").text
        with closing(Broker(tmp_path / "hub/event/broker", "127.0.0.1", port)) as theirs:
            theirs.keep_running()
            pi = shop.join(1)
            assert welcome_of(pi).broker_port == port
            pi.start_booked()


@pytest.mark.parametrize("shop", ["none"], indirect=True)
def test_a_second_machine_replaces_the_first(shop):
    first = shop.join(1)
    first.start_booked()
    shop.join(1, name="spare")
    first.finish(0, 1, 2)
    first.until(lambda: first.membership.contact == "replaced")
    assert shop.pod().places is None


@pytest.mark.parametrize("shop", ["none"], indirect=True)
def test_a_restored_table_joins_again_and_is_heard(shop, tmp_path):
    pi = shop.join(1)
    pi.start_booked()
    back_up(pi.folder, tmp_path / "backup")
    pi.send(*[do.EndTurn()] * 12)
    pi.finish(0)
    pi.until(lambda: shop.card()["seats"][0].get("place"))
    pi.close()
    restore(tmp_path / "backup", pi.folder)
    pi.power_on()
    assert pi.membership.contact == "none"
    pi.network.join(f"127.0.0.1:{shop.port}", shop.code(1))
    pi.finish(3, 2, 1)
    pi.until(lambda: shop.pod().places == (1, 2, 3, 4))
