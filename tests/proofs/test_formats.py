"""A data folder of each released format opens whole. Never change one: add the next beside it."""

import gzip
import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from kaitenban.backup.restore import restore
from kaitenban.club.decks import read_decks, read_picture
from kaitenban.club.reader import read_club
from kaitenban.event.hub import Hub
from kaitenban.event.keys import Keys
from kaitenban.event.member import Member
from kaitenban.storage.database import FORMAT_VERSION
from kaitenban.table.position import Bearings
from kaitenban.userfiles.config import load_config
from kaitenban.web import venue
from kaitenban.web.organiser.organiser_pin import OrganiserPin
from kaitenban_ui.state.preferences import Preferences
from tests.rig import DATA, Script

STORED = ["log", "ledger", "rounds", "characters", "records"]


def walk(folder):
    """All that a script can see: each campaign as it was left, and then undone to its start."""
    with ExitStack() as stack:
        game = Script(stack, folder=folder, clock=lambda: 0)
        seen = [game.state(show=["campaigns", "archive"])]
        for campaign in seen[0]["campaigns"]:
            game.resume(id=campaign["id"])
            seen.append(game.state(show=STORED))
            while (undone := game.ask("undo"))["ok"]:
                seen.append(undone)
        return seen


def as_far_as(expected, found):
    """Answers may gain fields."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(each, found.get(key)) for key, each in expected.items()}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return [*map(as_far_as, expected, found)]
    return found


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def folder(request, tmp_path):
    return shutil.copytree(DATA / f"format-{request.param}", tmp_path / "saved")


@pytest.fixture
def expected(folder):
    return json.loads(gzip.decompress((folder / "expected.json.gz").read_bytes()))


@pytest.mark.parametrize("games", [".", "event"])
def test_every_entry_reads_and_every_answer_is_as_it_was(folder, expected, games):
    with ExitStack() as stack:
        journal = Script(stack, folder=folder / games).session.journal
        for number in range(1, journal.head.id + 1):
            assert journal.game_at(journal.entry(number)).campaign
    assert as_far_as(expected[games], walk(folder / games)) == expected[games]


def test_a_folder_with_crown_scoring_and_a_club_opens_whole(tmp_path):
    """It was restored from a backup, so its event is the copy that the backup carried."""
    folder = shutil.copytree(DATA / "format-1-club", tmp_path / "saved")
    expected = json.loads(gzip.decompress((folder / "expected.json.gz").read_bytes()))
    club = read_club(folder)
    assert [
        (each.name, each.faction, each.score.games, each.score.wins, each.titles)
        for each in club.people
    ] == [
        ("Ken", None, 3, 2, 0),
        ("Mika", "suzaku", 3, 0, 0),
        ("蓮", "seiryu", 3, 1, 1),
        ("あおい", "genbu", 4, 1, 1),
        ("髙橋", "byakko", 3, 0, 0),
        ("Yui", "seiryu", 1, 0, 0),
    ]
    assert [each.date for each in club.latest] == [1_800_000_000] * 4
    assert [each.name for each in club.commanders] == ["ボルシャック"]
    with ExitStack() as stack:
        chosen = Script(stack, folder=folder).session.journal.note("preferences", Preferences)
    assert (chosen.seats[1].name, chosen.seats[4].faction, chosen.club_page) == ("蓮", None, True)
    assert as_far_as(expected, walk(folder)) == expected


def test_the_table_plays_on_with_its_settings(folder):
    with ExitStack() as stack:
        game = Script(stack, folder=folder)
        journal = game.session.journal
        chosen = journal.note("preferences", Preferences)
        assert (chosen.language, chosen.seats[1].name, chosen.minutes) == ("ja", "蓮", 40)
        assert journal.note("bearings", Bearings).landmark.angle == 123.4
        assert Member(folder, game.session.snapshot, game.session.now).state.table == 2
        game.confirm()
        assert game.eliminate(seats_out=[0, 1, 2])["campaign"]["turn"] == 7
    config = load_config(folder / "config.toml")
    assert (config.source, config.encoder.counts, config.screen.rotation) == ("pico", 2400, 90)


def test_format_2_keeps_its_check_in_and_its_dispute(tmp_path):
    folder = shutil.copytree(DATA / "format-2/event", tmp_path / "event")
    with ExitStack() as stack:
        hub = Hub(Script(stack, folder=folder).session, Keys(folder))
        assert hub.attendance.summary() == (True, 2, 7, ((2, 1, ("Yui",)),))
        assert hub.attendance.record.player_of(hub.event, "late-phone") == 9


def test_format_2_keeps_its_plane_deck_and_its_plane_match(tmp_path):
    folder = shutil.copytree(DATA / "format-2", tmp_path / "saved")
    (deck,) = read_decks(folder)
    sea = deck.cards[0]
    assert (deck.name, sea.text, sea.chaos) == ("わが家の次元", "一行目\n二行目", "1枚引く。")
    assert read_picture(folder, sea.picture).startswith(b"\xff\xd8")
    with ExitStack() as stack:
        game = Script(stack, folder=folder)
        planes = game.resume(id=max(game.session.campaigns()))["match"]["planes"]
        assert (planes["earlier"], planes["chaos"]) == (["海", "嵐"], True)
        assert game.session.game.match.planes.deck == deck.cards


def test_a_backup_of_format_3_gives_a_new_machine_its_games_events_and_cards(tmp_path):
    expected = json.loads(gzip.decompress((DATA / "format-3/expected.json.gz").read_bytes()))
    restore(Path(shutil.copy(DATA / "format-3/backup.sqlite3", tmp_path)), tmp_path / "new")
    with ExitStack() as stack:
        event = Script(stack, folder=tmp_path / "new/event").session.game.event
    assert Keys(tmp_path / "new/event").form_key(event.id, 1) == expected["card"]
    for games in (".", "event"):
        assert as_far_as(expected[games], walk(tmp_path / "new" / games)) == expected[games]


def test_format_3_keeps_house_rules_a_shortened_evening_and_a_shops_final(tmp_path):
    """Its event has member ids, a correction, an expelled player, lots and a table's own clock."""
    folder = shutil.copytree(DATA / "format-3-shop", tmp_path / "saved")
    expected = json.loads(gzip.decompress((folder / "expected.json.gz").read_bytes()))
    with ExitStack() as stack:
        assert Script(stack, folder=folder).session.journal.note(
            "preferences", Preferences
        ) == Preferences(
            games=3, house_rules={"die.cost_step": 2}, count_shields=False, gyroscope=True
        )
    assert venue.load(folder) == venue.Venue("", "店", "pass word")
    for games in (".", "event"):
        assert as_far_as(expected[games], walk(folder / games)) == expected[games]


def test_the_event_goes_on_with_its_pin_and_its_printed_cards(folder, expected):
    with ExitStack() as stack:
        game = Script(stack, folder=folder / "event")
        hub = Hub(game.session, Keys(folder / "event"))
        assert hub.keys.form_key(hub.event.id, 1) == expected["card"]
        assert hub.join(expected["code"]).station == 2
        assert game.close(without_missing=True)["campaign"]["turn"] == 5
    assert OrganiserPin(folder).matches(expected["pin"])
