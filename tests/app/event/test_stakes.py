"""An event's stakes, on their way from the hub to a phone at a table."""

from contextlib import ExitStack
from html import unescape

import httpx
import msgspec
import pytest

from kaitenban.event import messages
from kaitenban.event.hub import Hub
from kaitenban.event.keys import Keys
from kaitenban.scoreboard import bulletins
from kaitenban_engine import commands as do
from kaitenban_ui.language import language
from kaitenban_ui.state.network import Assignment, Membership, NetworkState
from kaitenban_ui.views.event import booking, bulletin_text
from kaitenban_ui.views.seat import at_seats
from kaitenban_ui.views.story import story_bulletin
from tests.phones import HttpPhone, ServedTable

NEW_FIELDS = ("stakes", "needs", "reasons")


@pytest.fixture
def table(tmp_path):
    served = ServedTable(tmp_path / "data")
    yield served
    served.close()


@pytest.fixture
def hub(game, tmp_path):
    game.event(rounds=1)
    game.enter(players=[{"name": f"P{n}"} for n in range(8)])
    game.seat()
    return Hub(game.session, Keys(tmp_path))


def test_a_phone_at_an_events_table_has_its_factions_stake_while_the_round_is_open(table, shop):
    shop.seat()
    table.network.join(f"127.0.0.1:{shop.port}", shop.code(1))
    given = table.until(lambda: booking.assignment(table.scene))
    seat = next(at for at, each in enumerate(given.seats) if each.faction in given.stakes)
    with ExitStack() as stack:
        phone = HttpPhone(stack, table.address)
        phone.does(f"take_{at_seats.at_table(table.scene)[seat].id}")
        waiting = unescape(phone.look()["parts"]["stake"])
        sentence, whose = waiting.split(" The factions are ")
        assert sentence.startswith("Finish")
        assert sentence in unescape(shop.spectator.get("/").text)
        assert whose.startswith("ranked by the mean")
        table.send(booking.start(table.scene, given))
        assert unescape(phone.look()["parts"]["stake"]) == waiting
    link = f"/why/{given.seats[seat].faction}"
    assert link in waiting
    (reason, *_others) = given.reasons["en"][given.seats[seat].faction]
    assert reason in unescape(httpx.get(httpx.URL(table.address).join(link)).text)
    assert reason.partition(" (×")[0] in unescape(shop.spectator.get(link).text)


@pytest.mark.parametrize("tongue", ["en", "ja"])
def test_a_table_words_the_last_rounds_stakes_as_the_scoreboard_does(hub, table, tongue):
    orders = messages.unseal(messages.seal(hub.orders(1), "word"), "word", messages.Orders)
    assert orders.assignment.needs
    network = NetworkState(membership=Membership(1, "connected", assignment=orders.assignment))
    scene = table.scene._replace(network=network)
    language.set(tongue)
    lines = bulletin_text.story(hub.edition().bulletin).lines
    assert len(lines) == 4
    for line in lines:
        assert booking.stake(scene, line.faction).startswith(line.text)
        on_the_hub = story_bulletin.reasons(hub.edition().bulletin, line.faction)["stake"]
        here = booking.why(scene, line.faction)
        assert here.title == on_the_hub.title
        texts = [each.text.partition(" (×")[0] for each in here.reasons[:-1]]
        assert texts == [*dict.fromkeys(each.text for each in on_the_hub.reasons)]


def test_old_and_new_machines_read_each_others_assignments(hub):
    given = hub.assignment(1)
    fields = [each for each in msgspec.structs.fields(Assignment) if each.name not in NEW_FIELDS]
    earlier = msgspec.defstruct("Earlier", [(each.name, each.type) for each in fields])
    new = msgspec.json.encode(given)
    old = msgspec.json.encode(msgspec.json.decode(new, type=earlier))
    without_stakes = msgspec.structs.replace(given, stakes={}, needs={}, reasons={})
    assert msgspec.json.decode(old, type=Assignment) == without_stakes
    assert len(new) < messages.MAX_BYTES / 4


def test_a_table_that_is_in_no_event_any_more_says_so_of_its_booked_result(hub, table):
    table.send(booking.start(table.scene, hub.assignment(1)), do.Win(0))
    assert "join again" in booking.delivery(table.scene._replace(network=NetworkState()))


def test_a_table_with_no_signal_still_shows_who_goes_first(hub):
    (card, *_others) = bulletins.of_event(hub.game, {}, (1,), ()).tables
    assert (card.state, card.first) == ("stale", hub.event.pod(1, 1).first_seat)
