"""Every form of an event, sent after every other: it is refused, or does what it would have done.

The forms are read from the real pages. What one did is judged from a plain account of the event,
which knows nothing of what the product says that a command rests on.
"""

import sqlite3
from contextlib import ExitStack, closing, contextmanager
from itertools import islice, product
from random import Random
from typing import NamedTuple

import pytest
from bs4 import BeautifulSoup

from kaitenban.event.attendance import phone_id
from kaitenban.event.hub import Hub
from kaitenban.event.hub_runner import HubRunner
from kaitenban.storage.journal import Journal
from kaitenban.storage.session import Session
from kaitenban.web import visitors
from kaitenban.web.server.rate_limit import RateLimit
from kaitenban_engine import commands as do
from tests.app.event.shop import form_in
from tests.app.web.server.test_server import served
from tests.rig import BOOK

ENDS_A_CLOCK = ("close", "dissolve_table")
PHONES = [f"{number:032d}" for number in range(3)]
ORGANISERS_PAGES = ("round", "players", "results", "settings", "checkin", "table/1/1", "table/1/0")
ACTIONS = {
    *("event", "event_settings", "enter", "player", "remove_player", "undo", "redo", "clock"),
    *("seat", "unseat", "close", "reopen", "report", "keep"),
    *("reseat", "table_players", "add_table", "dissolve_table"),
    *("open", "shut", "here", "free", "refuse", "drop_missing"),
    *("confirm", "dispute", "not_me", "drop", "venue", "share_club"),
}


class Form(NamedTuple):
    path: str
    phone: str
    fields: dict


def filled_in(form, button, dice):
    """As someone who changes one thing, or gives a whole result."""
    fields, choices = {}, []
    for field in form.select("input[name], select, textarea"):
        name, kind = field["name"], field.get("type")
        if field.name == "select":
            chosen = field.select_one("[selected]") or field.option
            fields[name] = chosen["value"]
            values = [each["value"] for each in field.select("option")]
            if name.startswith("seat-"):
                seated = [each["value"] for each in form.select("[name^=seat-] [selected]")]
                values = [each for each in values if each and each not in seated] or values
            choices.append((name, dice.choice(values)))
        elif kind in ("checkbox", "radio"):
            if field.has_attr("checked") or (kind == "checkbox" and field.has_attr("required")):
                fields[name] = field.get("value", "on")
        elif kind != "file":
            fields[name] = field.get("value", "")
            if kind == "number" and fields[name]:
                choices.append((name, str(int(fields[name]) + 1)))
            elif name == "name":
                choices.append((name, f"New {dice.randrange(1000)}"))
                fields[name] = fields[name] or choices[-1][1]
    seats = list(dict.fromkeys(each["name"] for each in form.select("[type=radio][name^=place-]")))
    order = dice.sample(range(1, len(seats) + 1), len(seats))
    pressed = {button["name"]: button["value"]} if button.has_attr("name") else {}
    empty = [each for each in choices if each[0].startswith("seat-") and not fields[each[0]]]
    changed = empty[:2] if fields.get("do") == "add_table" else dice.sample(choices, bool(choices))
    return fields | dict(changed) | dict(zip(seats, order, strict=True)) | pressed


def account(hub):
    """The event as its people would describe it."""
    event, campaign, record = hub.game.event, hub.game.campaign, hub.attendance.record
    names = [each.first_name for each in event.entrants]
    told = {"event": event.id, "ended": event.ended, "rounds": campaign.games}
    told |= {"open": campaign.open_round, "minutes": event.minutes, "check-in": record.is_open}
    told |= {"clock": (event.clock.seconds, event.clock.since is None)}
    told |= {"plan": (event.pairing, event.ties, event.ends_with_final)}
    told |= {("clock", table): clock.seconds for table, clock in event.table_clocks}
    for at, each in enumerate(event.entrants):
        told["player", names[at]] = (each.name, each.dropped, each.table, each.expelled)
        told["here", names[at]] = record.presence(event, at)
    for number, pods in enumerate(event.rounds, 1):
        for table, pod in enumerate(pods, 1):
            told["table", number, table] = ([names[each] for each in pod.players], pod.places)
            for player in record.disputers(event, number, table):
                told["dispute", number, table, names[player]] = True
    return told


class Day:
    """One server, whose event can be forked."""

    def __init__(self, site, client):
        self.site, self.client = site, client
        client.post("/organiser/login", data={"pin": site.pin.reset()})
        self.login = client.cookies["organiser"]

    @property
    def hub(self):
        return self.site.runner.hub

    @contextmanager
    def fork(self):
        runner = self.site.runner
        with closing(sqlite3.connect(":memory:", check_same_thread=False)) as copy:
            with self.hub.reading() as session:
                session.journal.connection.backup(copy)
            hub = Hub(Session(Journal(copy), BOOK, Random(1), lambda: 0), self.hub.keys)
            self.site.runner = HubRunner(hub, None, None, ExitStack())
            yield
        self.site.runner = runner

    def ask(self, path, phone="", fields=None):
        cookie = f"{visitors.COOKIE}={phone}" if phone else f"organiser={self.login}"
        method = "POST" if fields else "GET"
        return self.client.request(method, path, data=fields, headers={"cookie": cookie})

    def send(self, form):
        """What the form changed, each from what and to what; or `None` if it was refused."""
        before, status = account(self.hub), self.ask(*form).status_code
        after = account(self.hub)
        changed = {key for key in {*before, *after} if before.get(key) != after.get(key)}
        assert status == 303 or (status in (404, 409) and not changed), form
        if before["event"] != after["event"]:
            return {"event": before}
        return (
            {key: (before.get(key), after.get(key)) for key in changed} if status == 303 else None
        )

    def forms(self, dice):
        """Each form filled in several ways, since some ways are refused."""
        key = self.hub.keys.form_key(self.hub.game.event.id, 1)
        pages = [(f"/organiser/{each}", "") for each in ORGANISERS_PAGES]
        for path, phone in [*pages, (f"/report/1/{key}", ""), *(("/me", n) for n in PHONES)]:
            page = BeautifulSoup(self.ask(path, phone).text, "html.parser")
            for form in page.select("form[method=post]:not(#logout)"):
                for button in form.select("button"):
                    fillings = (filled_in(form, button, dice) for _try in range(6))
                    yield [Form(form.get("action", path), phone, each) for each in fillings]

    def by_phone(self, phone, action, **fields):
        form = form_in(self.ask("/me", phone).text, action)
        assert self.ask("/me", phone, form | fields).status_code == 303

    def moments(self):
        """It moves the event on, and stops at each stage."""
        hub = self.hub
        hub.do(do.NewEvent(rounds=3, pairing="swiss", seed=1))
        hub.do(do.Enter(tuple(map(do.Arrival, "ABCDEFGH"))))
        hub.attendance.set_open(True, False)
        hub.attendance.check_in(phone_id(PHONES[0]), "I")
        yield "check-in"
        hub.do(do.SeatRound())
        mates = next(pod.players for pod in hub.event.rounds[0] if 8 in pod.players)
        for phone, player in zip(PHONES[1:], (each for each in mates if each != 8), strict=False):
            hub.attendance.check_in(phone_id(phone), hub.event.entrants[player].name)
        hub.attendance.set_open(False, False)
        yield "seated"
        self.by_phone(PHONES[0], "report", **{f"place-{n}": n + 1 for n in range(len(mates))})
        self.by_phone(PHONES[1], "dispute")
        yield "disputed"
        hub.do(do.CloseRound(without_missing=True))
        hub.do(do.SeatRound())
        hub.do(do.Undo())
        yield "closed"
        hub.do(do.SeatRound())
        yield "round 2"
        hub.do(do.ConfigureEvent(ended=True))
        yield "ended"


@pytest.fixture
def day(tmp_path, monkeypatch):
    monkeypatch.setattr(RateLimit, "most", 10**9)
    with served(tmp_path) as (site, client):
        yield Day(site, client)


def test_a_stale_form_is_refused_or_does_what_it_would_have_done(day, size):
    dice, tried, outcomes, faults = Random(1), set(), set(), []
    for moment in day.moments():
        effects = []
        for fillings in list(day.forms(dice)):
            with day.fork():
                sent = ((form, day.send(form)) for form in fillings)
                effects += islice((each for each in sent if each[1] is not None), 1)
        tried |= {form.fields["do"] for form, _effect in effects}
        pairs = list(product(effects, repeat=2))
        for (other, _), (form, meant) in dice.sample(pairs, min(size(30, 10**6), len(pairs))):
            with day.fork():
                day.send(other)
                done = day.send(form)
            outcomes.add(done is None)
            changes_own_mind = other.phone == form.phone and other.fields["do"] == "dispute"
            # A clock goes with its table, and stops with its round, whoever had set it.
            if done and other.fields["do"] == "clock" and form.fields["do"] in ENDS_A_CLOCK:
                done = {key: change for key, change in done.items() if "clock" not in key}
            if (
                done
                and not changes_own_mind
                and any(meant.get(key) != change for key, change in done.items())
            ):
                faults.append((moment, other.fields["do"], form.fields["do"], meant, done))
    assert faults == []
    assert tried - {"preview"} == ACTIONS
    assert outcomes == {True, False}
