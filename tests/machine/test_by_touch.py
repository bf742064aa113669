"""From a blank card to a second machine, by touch alone. Run scripts/emulate.

The steps are one story, and run in order. A command in the guest only looks, or is the hardware.
"""

import json
import re
import subprocess
import zipfile
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from kaitenban.appliance.update import MANIFEST
from kaitenban_ui.language import language
from kaitenban_ui.views.machine.appliance_text import stick_trouble
from tests.machine.guest import DISK, GAMES, IMAGE, boot
from tests.machine.owner import Air, Owner, Stick

ROUTER, PASSWORD = "<b>たなか家 $(x)", "sugoroku"
UPDATE = IMAGE.with_suffix(".kaitenban-update")
A, B = 17, 27

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder, pictures = tmp_path_factory.mktemp("house"), DISK.parent / "emulated"
    pictures.mkdir(exist_ok=True)

    def switch_on(name):
        """Cut the power, and boot this card. A new one is larger than the image, as cards are."""
        stack.close()
        if not (card := folder / name).exists():
            subprocess.run(["cp", "--sparse=always", IMAGE, card], check=True)
            subprocess.run(["truncate", "--size", "8G", card], check=True)
        here.guest = stack.enter_context(boot(pictures, card))
        here.owner, here.air = Owner(here.guest), Air(here.guest)

    here = SimpleNamespace(folder=folder, switch_on=switch_on, stick=Stick(folder / "stick"))
    with ExitStack() as stack:
        switch_on("first")
        yield here
    for card in ("first", "second"):
        (folder / card).unlink(missing_ok=True)


@pytest.fixture(autouse=True)
def _in_japanese(_own_home):
    language.set("ja")


def network_button(name):
    return f"network {name.encode()!r}"


def take_a_seat(house, url):
    """Tap until it is taken: a tap is late after 5 s, which an emulated phone can well be."""

    def is_taken():
        heard = house.air.phone_hears(url)
        if seen := heard["offers"].get("sit_0"):
            tap = {"action": "sit_0", "seen": seen, "id": heard["stamp"], "stamp": heard["stamp"]}
            house.air.phone_gets(f"{url}/act", "--json", json.dumps(tap | {"text": "あおい"}))
        return heard["state"] == "waiting"

    house.air.phone_gets(url, "--retry", "30", "--retry-delay", "2", "--retry-connrefused")
    house.guest.until(is_taken, "the taking of a seat")


def test_the_first_start(house):
    guest, owner = house.guest, house.owner
    owner.sees("Welcome to Kaitenban.")
    owner.looks("first-1")
    owner.tap("日本語", "Turn it over")
    owner.is_upside_down = True
    owner.looks("first-2-over")
    owner.tap("Turn it over")
    owner.is_upside_down = False
    owner.tap("It points up")
    owner.looks("first-3")
    owner.tap("The paper ring")
    guest.chip("wait_until_watched", A, B, 22)
    owner.tap("Lined up")
    guest.chip("turn", A, B, 191, 100)
    owner.sees("191")
    owner.tap("Turned once", "There are no buttons")
    owner.sees("{n} counts a revolution.", n=192)
    owner.tap("Save")
    owner.looks("first-4")
    owner.tap("Start afresh")
    owner.sees("Guided game")

    assert guest.run("fgconsole") == "7"
    assert int(guest.run("df --output=size --block-size=G / | tail -1").strip("G ")) >= 7
    assert guest.run("systemctl is-active ssh mosquitto", check=False).split() == ["inactive"] * 2
    assert not guest.run("cut -d : -f 2 /etc/shadow | grep -v '^[*!]'", check=False)


def test_a_name_is_typed_in_kanji(house):
    house.owner.tap("name 1", *"やまた", "゛", "変換")
    house.owner.looks("kanji")
    house.owner.tap("山田", "Done")
    house.owner.sees("山田")


def test_the_table_makes_a_network_and_a_phone_takes_a_seat(house):
    guest, owner, air = house.guest, house.owner, house.air
    air.start_router(ROUTER, PASSWORD)
    owner.open("Wi-Fi")
    owner.looks("wifi-country")
    owner.tap("Japan")
    owner.finds(network_button(ROUTER))
    owner.looks("wifi-list")
    owner.tap("Make its own network")
    shown = " ".join(owner.sees("2. Choose your seat"))
    owner.looks("wifi-own")
    house.own = re.search(r"(Kaitenban-\w+).*?：(\w+)", shown, re.S).groups()
    air.phone_joins(*house.own)
    house.code = owner.qr_codes()[-1].rpartition("/")[2]
    url = f"http://10.42.0.1:8340/seat/{house.code}"
    assert owner.qr_codes() == ["WIFI:T:WPA;S:{};P:{};;".format(*house.own), url]
    take_a_seat(house, url)
    owner.sees("あおい")
    assert guest.run("timedatectl show --value --property Timezone") == "Asia/Tokyo"


def test_its_network_and_the_seat_outlast_a_power_cut(house):
    cookies = house.guest.run("sync; cat /run/cookies")
    house.switch_on("first")
    house.guest.write("/run/cookies", cookies)
    house.owner.sees("あおい")
    house.air.phone_joins(*house.own)
    assert house.air.phone_hears(f"http://10.42.0.1:8340/seat/{house.code}")["state"] == "waiting"


def test_it_joins_another_after_a_wrong_password(house):
    guest, owner, air = house.guest, house.owner, house.air
    air.start_router(ROUTER, PASSWORD)
    owner.open("Wi-Fi")
    owner.finds(network := network_button(ROUTER))
    owner.tap(network, *"sugoroko")
    owner.looks("wifi-password")
    owner.tap("Done")
    owner.sees("The password is wrong.")
    owner.sees("Stop its own network")
    owner.looks("wifi-wrong")
    owner.tap(network, *PASSWORD, "Done")
    owner.sees("Connected to {name}.", name=ROUTER)

    air.phone_joins(ROUTER, PASSWORD)
    owner.close_all()
    owner.tap("menu", "Phones at seats")
    (url,) = guest.until(lambda: [x for x in owner.qr_codes() if "//192.168.7." in x], "the code")
    take_a_seat(house, url)
    assert len(guest.run("ls /etc/NetworkManager/system-connections").splitlines()) == 2
    everything = "journalctl; cat /var/lib/kaitenban/*.log*"
    assert not re.search(f"sugorok|{house.own[1]}", guest.run(everything, check=False))


def test_the_game_may_ask_nothing_else_of_the_system(house):
    for asked in ("start ssh", "stop kaitenban-date@1800000000", "start kaitenban-country@x1"):
        refused = f"runuser -u _kaitenban -- systemctl --no-ask-password {asked}"
        assert re.search("Access denied|authentication", house.guest.run(refused, check=False))


def test_an_evening_is_backed_up_to_a_stick_and_to_a_phone(house):
    guest, owner, stick = house.guest, house.owner, house.stick
    (deck := house.folder / "私の次元.csv").write_text(
        "名前,効果\n" + "".join(f"次元{n},効果\n" for n in range(12)), encoding="cp932"
    )
    stick.put(deck)
    guest.insert(stick.path)
    owner.close_all()
    owner.tap("menu", "Enter a result", *(f"order {seat}" for seat in range(4)), "Record it")
    owner.open("USB stick")
    owner.sees("A stick is in. Each evening is backed up to it by itself.")
    owner.looks("stick")
    owner.tap("Bring a deck", deck.name)
    owner.looks("stick-deck")
    owner.tap("Keep the deck", "OK", "Back up")
    owner.sees("Kaitenban/backups/kaitenban-")
    owner.tap("OK", "Export the club", "OK", "Back up to a phone")
    (url,) = guest.until(owner.qr_codes, "the backup's code")
    assert house.air.phone_gets(url, "-o", "/run/backup", "-w", "%{http_code}") == "200"
    assert guest.run("head -c 6 /run/backup") == "SQLite"
    owner.open("Check this table")
    owner.sees("Every saved record can be read.")
    owner.looks("check")
    assert "SQLite" not in house.air.phone_gets(url)
    owner.tap("Save a report")
    owner.sees("Kaitenban/report-1.txt")
    guest.until(lambda: "automatic" in guest.run("ls /media/*/*/*/backups"), "the automatic backup")
    guest.pull_out()
    names = " ".join(stick.names())
    assert re.search(r"backups/automatic-\w+-1", names)
    assert "exports/club/" in names
    assert PASSWORD.encode() not in stick.read("Kaitenban/report-1.txt")


def test_a_locked_a_full_and_a_pulled_stick_say_so(house):
    guest, owner = house.guest, house.owner
    small = Stick(house.folder / "small", megabytes=2)
    (filler := house.folder / "filler").write_bytes(bytes(2_000_000))
    small.put(filler)
    for locked, trouble in ((True, "read_only"), (False, "full")):
        guest.insert(small.path, read_only=locked)
        owner.open("USB stick", "Back up")
        owner.sees(stick_trouble(trouble))
        guest.pull_out()
    guest.insert(house.stick.path)
    owner.open("USB stick", "Bring a deck")
    owner.sees("私の次元.csv")
    guest.pull_out()
    owner.tap("私の次元.csv")
    owner.sees("The USB stick is not in, or was pulled out. Plug it in, and try again.")


def test_the_date_is_set_and_the_wrapper_still_works(house):
    guest, owner = house.guest, house.owner
    owner.open("Date", *["Delete"] * 4, *"203102031830", "Done", "OK")
    assert guest.run("date +%F\\ %H") == "2031-02-03 18"
    guest.run(
        "cd /srv/kaitenban; kaitenban deck export starter . && kaitenban deck add *.csv --name B"
    )
    assert "B:" in guest.run("kaitenban deck list")
    house.games = guest.state()["campaign"]
    assert "Traceback" not in guest.log()


def test_a_second_machine_restores_it_at_its_first_start(house):
    house.switch_on("second")
    guest, owner = house.guest, house.owner
    guest.insert(house.stick.path)
    owner.tap("日本語", "It points up", "No sensor")
    guest.until(lambda: guest.run("ls /media/kaitenban/stick", check=False), "the mount")
    backup = next(each for each in house.stick.names() if "backups/kaitenban-" in each)
    owner.tap("Restore", backup)
    owner.sees("Card games in it: {n}", n=1)
    owner.waits_for_a_restart("Restore")
    owner.sees("The backup is restored.")
    owner.looks("restored")
    owner.tap("OK")
    assert guest.state()["campaign"] == house.games
    assert "私の次元" in guest.run("kaitenban deck list")


def release(house, version, changes=None):
    """Put an update on the stick. `changes` gives what is put before some files' content."""
    path = house.folder / f"{version}.kaitenban-update"
    with zipfile.ZipFile(UPDATE) as real, zipfile.ZipFile(path, "w") as made:
        for name in real.namelist():
            content = (changes or {}).get(name, b"") + real.read(name)
            is_manifest = name == MANIFEST
            made.writestr(
                name, content.replace(b"first", version.encode()) if is_manifest else content
            )
    return path


def offer(house, file):
    house.guest.pull_out()
    house.stick = Stick(house.stick.path)
    house.stick.put(file)
    house.guest.insert(house.stick.path)
    house.guest.until(lambda: house.guest.run("ls /media/*/stick", check=False), "the mount")
    house.owner.open("Update", file.name)


def test_it_updates(house):
    offer(house, release(house, "second"))
    house.owner.looks("update")
    house.owner.waits_for_a_restart("Update")
    house.owner.sees("Updated to {version}.", version="second")
    kept = "readlink /opt/kaitenban/updates/current"
    folder = house.guest.until(lambda: house.guest.run(kept, check=False), "the trial's end")
    assert folder in house.guest.run(f"cat /proc/{house.guest.service('MainPID')}/maps")


def test_it_survives_a_damaged_update_and_one_that_does_not_start(house):
    owner, file = house.owner, release(house, "damaged")
    with file.open("r+b") as content:
        content.seek(file.stat().st_size // 2)
        content.write(b"damage")
    offer(house, file)
    owner.waits_for_a_restart("Update")
    owner.sees("This update file is damaged. Download it again. Nothing was changed.")

    spoil = f"import sqlite3\nsqlite3.connect('{GAMES}').execute('PRAGMA user_version=99')"
    offer(house, release(house, "bad", {"kaitenban/cli/table.py": f"{spoil}\n1/0\n".encode()}))
    owner.waits_for_a_restart("Update")
    owner.sees("The new version did not start, so the one that you had is back. Nothing was lost.")
    owner.looks("update-failed")
    owner.open()
    owner.sees("Now {version}", version="second")
    assert house.guest.state()["campaign"] == house.games


def test_it_survives_a_power_cut_midway(house):
    offer(house, release(house, "third"))
    house.owner.tap("Update")
    folders = "find /opt/kaitenban/updates -mindepth 1 -maxdepth 1 -type d | wc -l"
    house.guest.run(f"until [ $({folders}) = 2 ]; do sleep 0.05; done")
    house.switch_on("second")
    house.owner.open()
    house.owner.sees("Now {version}", version="second")
    assert house.guest.state()["campaign"] == house.games


def test_it_becomes_a_kiosk_and_a_table_again(house):
    guest, owner = house.guest, house.owner
    owner.open("Be a kiosk")
    pin = guest.run("kaitenban pin").split()[-1]
    owner.waits_for_a_restart("Run the event here")
    owner.tap("anywhere", *pin, "Done")
    owner.looks("kiosk-menu")
    owner.waits_for_a_restart("Be a table")
    owner.open()
