"""A plane deck reads the same however it was saved, and a wrong one is refused by row and cause."""

import csv
import io
from pathlib import Path
from random import Random

import openpyxl
import pytest
from openpyxl.drawing.image import Image as SheetImage
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, OneCellAnchor
from PIL import Image

from kaitenban.userfiles import pictures
from kaitenban.userfiles.planes import PictureFiles, deck_csv, parse_deck
from kaitenban.userfiles.text import Unreadable
from kaitenban_engine.match.deck import PlaneCard
from kaitenban_ui.language import language
from kaitenban_ui.state.decks import Deck
from kaitenban_ui.views.match.decks import starter
from tests.decks import picture, sheet

JAPANESE = starter("ja").cards
ROWS = [[card.name, card.text, card.chaos, "現象" * card.phenomenon] for card in JAPANESE]
HEADER = ["カード名", "効果（任意）", "カオス能力", "種類"]


def parse(content, **files):
    given = {f"{name}.png": lambda data=data: data for name, data in files.items()}
    return parse_deck(content, "Ours", PictureFiles(given, lambda _picture: False))


def problems(content, **files):
    return [str(each) for each in parse(content, **files).problems()]


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        lambda rows: as_csv(rows).encode("utf-8-sig"),
        lambda rows: as_csv(rows).encode("cp932"),
        lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
        lambda rows: as_csv(rows, delimiter=";", quoting=csv.QUOTE_ALL).encode(),
        lambda rows: as_csv(rows, lineterminator="\n").replace("\n", "\r\n"),
        lambda rows: as_csv([["名前", "", ""], [], *rows, ["合計", "20"]]).encode(),
        lambda rows: as_csv([[n or "No.", *row[::-1]] for n, row in enumerate(rows)] + [[21]]),
        lambda rows: as_workbook(Notes=[["メモ"]], Deck=[["次元デッキ"], [], *rows]),
        lambda rows: as_workbook(Deck=[[c.replace("\n", "_x000D_\n") for c in r] for r in rows]),
    ],
)
def test_it_reads_the_same_however_it_was_saved(saved):
    draft = parse(saved([HEADER, *ROWS]))
    assert draft.problems() == []
    assert draft.deck().cards == JAPANESE


@pytest.mark.parametrize("header", [[], ["Name"]])
@pytest.mark.parametrize("padding", ["", ",,", ";"])
def test_names_alone_will_do(header, padding):
    names = [f"Field {n}" for n in range(9)] + ["Title", "Dの門 東、西"]
    draft = parse("".join(f"{line}{padding}\n" for line in header + names))
    assert draft.deck().cards == tuple(map(PlaneCard, names))
    assert bool(draft.notes) == (not header)


@pytest.mark.parametrize(
    "text",
    ["■ﾊﾟﾜｰｱﾀｯｶｰ+2000", "■Ｗ・ブレイカー　ＳＡ付与", "①1枚引く②1枚捨てる", "パワー＋３０００"],
)
def test_shift_jis_is_read_though_card_text_is_unlike_prose(text):
    rows = [[f"Ｄの門{n}", text, text, "Ｐｌａｎｅ"] for n in range(10)]
    cards = parse(as_csv([HEADER, *rows]).encode("cp932")).deck().cards
    assert cards == tuple(PlaneCard(*row[:3]) for row in rows)


PLANE_NAMES, PHENOMENA = [f"門{n}" for n in range(8)], ["嵐", "雷"]


@pytest.mark.parametrize(
    "lines",
    [
        [*(f"{name}," for name in PLANE_NAMES), *(f"{name},現象" for name in PHENOMENA)],
        [*PLANE_NAMES, *(f"{name}\t現象" for name in PHENOMENA)],
        [*(f"{name};plane" for name in PLANE_NAMES), *(f"{name};Phenomenon" for name in PHENOMENA)],
        ["【次元】", *PLANE_NAMES, "", "【現象】", *PHENOMENA],
        ["名前,効果", "■次元（8枚）,", *PLANE_NAMES, "■現象（2枚）,", *PHENOMENA, "※調整中,"],
        ["次元の名前,カードの種類", *PLANE_NAMES, *(f"{name},げんしょう" for name in PHENOMENA)],
    ],
)
def test_a_list_of_real_cards_can_mark_its_phenomena(lines):
    cards = parse("\n".join(lines)).deck().cards
    assert [card.name for card in cards] == PLANE_NAMES + PHENOMENA
    assert [card.name for card in cards if card.phenomenon] == PHENOMENA


def with_pictures(rows, *pasted):
    """A workbook with each picture floating over the cell that comes with it."""
    book = openpyxl.load_workbook(io.BytesIO(as_workbook(Deck=rows)))
    for cell, content in pasted:
        book["Deck"].add_image(SheetImage(io.BytesIO(content)), cell)
    book["Deck"].row_dimensions[5].height = 40  # the others have 15 points
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_picture_that_is_pasted_on_a_cards_row_is_its_picture():
    red, blue = picture(colour="red"), picture(colour="blue", kind="JPEG")
    noise = Image.frombytes("RGB", (1400, 1400), Random(1).randbytes(1400 * 1400 * 3))
    noise.save(large := io.BytesIO(), "PNG", compress_level=0)
    high_on_3 = OneCellAnchor(AnchorMarker(col=4, row=1, rowOff=13 * 12_700))
    high_on_6 = OneCellAnchor(AnchorMarker(col=4, row=4, rowOff=38 * 12_700))
    pasted = [("A1", large.getvalue()), (high_on_3, red), (high_on_6, blue)]
    book = with_pictures([["表題"], HEADER, *ROWS], *pasted)
    draft = parse(book)
    assert len(book) > 5_000_000
    assert {row.number: row.picture for row in draft.rows if row.picture} == {
        3: pictures.prepare(red).id,
        6: pictures.prepare(blue).id,
    }
    assert draft.notes == (
        "These rows are not used: row 1 (表題)",
        "The picture at row 1 is on no card's row, and is not used.",
    )


def test_a_picture_that_excel_placed_in_a_cell_is_read():
    draft = parse((Path(__file__).parents[2] / "data/pictures-in-cells.xlsx").read_bytes())
    assert (draft.problems(), draft.notes) == ([], ("These sheets are not used: メモ",))
    red, blue = (pictures.prepare(picture(colour=each)).id for each in ("red", "blue"))
    assert [row.picture for row in draft.rows[:4]] == [red, None, blue, red]


def test_a_wrong_pasted_picture_is_refused_at_its_row():
    pasted = [("E2", picture()), ("F2", picture()), ("E4", picture((6001, 1)))]
    assert problems(with_pictures([HEADER, *ROWS], *pasted)) == [
        "row 2: several pictures begin on this row; leave one",
        "row 4: the pasted picture: it is over the limit of 6000 pixels a side",
    ]


def test_a_name_keeps_its_commas_and_its_last_semicolon():
    names = ["Gate, the Old", "&nbsp;", *(f"Field {n}" for n in range(8))]
    assert [row.name for row in parse("\n".join(names)).rows] == names


def test_a_ticked_column_may_mark_the_phenomena_and_an_unknown_one_is_pointed_out():
    draft = parse("name,phenomenon,flavour\nA,TRUE,x\nB,FALSE,\nC,○,\nD,,\n")
    assert [row.phenomenon for row in draft.rows] == [True, False, True, False]
    assert draft.notes == ("The column 'flavour' is not used.",)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",Text,,plane,", "A name cannot be empty"),
        ("x" * 41, "over 40 characters"),
        ("A," + "x" * 501, "over 500 characters"),
        ("A,,,spell,", "'spell' is not a kind"),
        ("A,#NAME?", "turned into #NAME?"),
        ("A,,,,sea.png", "the picture sea.png: no such file"),
        ("A,,,,,stray", "'stray' is under no heading"),
        ("A,,,,wide", "the picture wide: it is over the limit of 6000 pixels"),
        ("A,,,,heavy", "the picture heavy: it is over the limit of 10 MB"),
        ("A,,,,cut.png", "the picture cut.png: it is not a whole JPEG, PNG or WebP"),
        ("A,,,,phone", "the picture phone: it is a HEIC picture; save it as JPEG"),
    ],
)
def test_a_wrong_row_is_named_as_a_spreadsheet_numbers_it(row, cause):
    files = {"wide": picture((6001, 1)), "heavy": bytes(10_000_001), "cut": picture()[:-40]}
    files["phone"] = b"\0\0\0\x18ftypheic" + bytes(100)
    (found,) = problems(sheet('First,"Two\nlines"', row), **files)
    assert found.startswith("row 3: ")
    assert cause in found


def test_a_deck_outside_the_limits_is_refused_at_the_row_that_breaks_them():
    assert problems(sheet(count=9)) == ["a deck needs at least 10 cards, and this has 9"]
    language.set("ja")
    assert problems(sheet(*["X,,,現象"] * 3)) == [
        "3行目：現象が多すぎます。次元4枚につき1枚なので、このデッキでは1枚までです"
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (sheet(count=251), "row 252: that is over the limit of 250 cards"),
        (sheet(count=0), "there are no cards"),
        (sheet().partition("\n")[2], "row 1: there is no header"),
        ("A,Text\nB,\nC,\nD,", "row 1: there is no header"),
        ("name,text,effect\nA,b,c", "row 1: the columns text, effect mean the same"),
        (as_workbook(A=[HEADER, *ROWS], B=[HEADER, *ROWS]), "the sheets A, B each hold cards"),
    ],
    ids=range(6),
)
def test_a_file_that_holds_no_one_deck_is_refused(content, cause):
    with pytest.raises(Unreadable, match=cause):
        parse(content)


@pytest.mark.parametrize("written_in", ["en", "ja"])
def test_an_export_runs_no_formula_and_reads_back(written_in):
    language.set(written_in)
    sums = PlaneCard("=1+1", "+2000 power", '@A1, "quoted"\nline')
    deck = Deck("", "Ours", (*starter(written_in).cards, sums))
    written = deck_csv(deck)
    last = list(csv.reader(io.StringIO(written.decode())))[-1]
    assert [cell[0] for cell in last[:3]] == ["'"] * 3
    assert parse(written).deck() == deck


def test_the_starter_deck_is_whole_in_both_languages():
    english, japanese = starter("en"), starter("ja")
    assert [card.phenomenon for card in english.cards] == [False] * 16 + [True] * 4
    assert all(card.text and bool(card.chaos) != card.phenomenon for card in JAPANESE)
    turning = ["Turntable:" in card.text + card.chaos for card in english.cards]
    assert turning == ["回転テーブル：" in card.text + card.chaos for card in japanese.cards]
    assert sum(turning) >= 3


def test_a_picture_is_found_whatever_its_case_or_folder():
    draft = parse(sheet("A,,,,SEA.PNG", r"B,,,,C:\Art\sea.png", "C,,,odd,sea"), Sea=picture())
    assert {row.picture for row in draft.rows[:3]} == {pictures.prepare(picture()).id}


def test_a_photograph_is_shrunk_stood_upright_and_loses_its_cameras_data():
    exif = Image.Exif()
    exif[0x0112], exif[0x0110] = 6, "Secret camera"
    kept = pictures.prepare(picture((2000, 1000), kind="JPEG", exif=exif))
    assert Image.open(io.BytesIO(kept.jpeg)).size == (320, 640)
    assert b"Secret" not in kept.jpeg
    assert pictures.prepare(kept.jpeg) == kept


def test_a_photograph_whose_cameras_data_is_damaged_is_still_read():
    exif = Image.Exif()
    exif[0x0112], exif[0x0110] = 6, "Camera"
    model, resolution = b"\x01\x10\x00\x02", b"\x01\x1a\x00\x02"  # the second is never text
    damaged = picture((80, 60), kind="WEBP", exif=exif).replace(model, resolution)
    assert resolution in damaged
    assert Image.open(io.BytesIO(pictures.prepare(damaged).jpeg)).size == (60, 80)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "grey"),
    [
        ("RGBA", (0, 0, 0, 0), "WEBP", 255),
        ("I;16", 0x8000, "PNG", 128),
        ("P", 0, "PNG", 0),
        ("CMYK", (0, 0, 0, 255), "JPEG", 0),
    ],
)
def test_any_mode_of_picture_keeps_its_look(mode, colour, kind, grey):
    kept = pictures.prepare(picture((700, 10), colour, kind, mode))
    assert Image.open(io.BytesIO(kept.jpeg)).getpixel((0, 0)) == pytest.approx([grey] * 3, abs=3)


@pytest.mark.parametrize("kind", ["WEBP", "PNG"])
def test_a_picture_that_would_fill_the_memory_is_refused_by_its_size(kind):
    large = picture((4000, 3300), 0, kind, "L", **({"method": 0} if kind == "WEBP" else {}))
    with pytest.raises(Unreadable, match="over the limit of 13 megapixels"):
        pictures.prepare(large)
