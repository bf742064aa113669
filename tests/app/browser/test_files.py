"""What goes into a browser and comes out of it: backups, decks and exports."""

import gzip
import io
import json
import shutil
import zipfile

import pytest
from PIL import Image

from kaitenban.backup.restore import restore
from kaitenban.club.decks import read_decks, read_picture
from tests.proofs.test_formats import as_far_as, walk
from tests.rig import DATA


def pick(phone, label, *files):
    with phone.page.expect_file_chooser() as chooser:
        phone.tap(label)
    chooser.value.set_files(
        [{"name": name, "mimeType": "", "buffer": content} for name, content in files]
    )


@pytest.mark.long
def test_a_pis_backup_comes_back_from_a_phone_with_nothing_lost(phone, tmp_path):
    phone.begin()
    own = phone.stored(tmp_path / "own")
    phone.tap("Menu", "More", "This device", "Restore")
    pick(phone, "Choose a file", ("notes.txt", b"no backup"))
    phone.sees("notes.txt is damaged")
    phone.tap("Close", "Menu", "More", "This device", "Restore")
    pick(phone, "Choose a file", ("pi.sqlite3", (DATA / "format-3/backup.sqlite3").read_bytes()))
    phone.sees("Restored pi.sqlite3")
    phone.open()
    phone.tap("#menu", "#その他", "#この端末")
    with phone.page.expect_download() as download:
        phone.tap("#バックアップ")
    restore(shutil.copy(download.value.path(), tmp_path / "phone.sqlite3"), tmp_path / "pi")
    expected = json.loads(gzip.decompress((DATA / "format-3/expected.json.gz").read_bytes()))
    for games in (".", "event"):
        assert as_far_as(expected[games], walk(tmp_path / "pi" / games)) == expected[games]
    assert (tmp_path / "pi/event/secret").read_bytes() == (
        DATA / "format-3/event/secret"
    ).read_bytes()
    assert read_picture(tmp_path / "pi", read_decks(tmp_path / "pi")[0].cards[0].picture)

    phone.tap("#menu", "#その他", "#この端末", "#復元を取り消す")
    phone.sees("復元を取り消しました")
    assert phone.stored(tmp_path / "own") == own


@pytest.mark.long
def test_a_deck_is_brought_with_its_picture_and_a_campaign_is_exported(phone, tmp_path):
    rows = ["名前,効果,画像", "海,1枚引く。,sea.png", *(f"次元{n},なし," for n in range(9))]
    sheet = ("わが家.csv", "\r\n".join(rows).encode("cp932"))
    Image.new("RGB", (1600, 800), "blue").save(sea := io.BytesIO(), "PNG")
    phone.tap("More", "Variant", "Planes")
    pick(phone, "Bring a deck", sheet, ("sea.png", b"no picture"))
    phone.sees("sea.png")
    phone.tap("Close")
    pick(phone, "Bring a deck", sheet, ("sea.png", sea.getvalue()))
    phone.sees("read as Shift JIS")
    phone.tap("Close")
    phone.waits(lambda: phone.button("わが家"), "the deck")
    phone.page.go_back()
    phone.tap("Start", "Start here", "Got it", "Start game 1")
    dealt, deck = phone.stored(tmp_path).match.planes.deck, read_decks(tmp_path)[0].cards
    assert {*dealt} == {*deck}
    assert Image.open(io.BytesIO(read_picture(tmp_path, deck[0].picture))).size == (640, 320)

    phone.tap("Menu", "Standings", "Organiser")
    with phone.page.expect_download() as download:
        phone.tap("Export")
    names = zipfile.ZipFile(download.value.path()).namelist()
    assert sorted(names) == ["board.png", "ledger.csv", "players.csv", "standings.csv"]
