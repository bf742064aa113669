"""The pictures that were pasted into a workbook, and the row that each is on.

openpyxl's quick reader reports none, and its full one misses those that Excel places in a cell.
"""

import posixpath
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from kaitenban.userfiles import sheets
from kaitenban.userfiles.text import Unreadable

UNITS_PER_POINT = 12_700
LOW_IN_A_ROW = 0.75
"""A picture that begins this far down a row was meant for the next."""


class Pasted(NamedTuple):
    """One picture on a sheet."""

    row: int
    column: int | None
    """From 0, if it is in a cell, whose value then reads as an error; `None` if it floats."""
    content: Callable[[], bytes]


def by_sheet(workbook: bytes) -> dict[str, list[Pasted]]:
    """Each sheet's pictures, by the sheet's name."""
    try:
        return _Workbook(ZipFile(sheets.unpack(workbook))).pictures()
    except Unreadable:
        raise
    except Exception as error:  # a broken workbook raises whatever its parser met
        raise sheets.damaged_workbook(error) from None


class _Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._parts = archive, set(archive.namelist())
        # Many sheets or cells may name one part.
        self._xml, self._links = cache(self._read_xml), cache(self._read_links)
        self._all = cache(lambda part, path: self._xml(part).findall(path))

    def pictures(self) -> dict[str, list[Pasted]]:
        book = "xl/workbook.xml"
        on_sheet = cache(lambda part: [*self._floating(part), *self._in_cells(part)])
        return {
            sheet.attrib["name"]: on_sheet(part)
            for sheet in self._all(book, ".//{*}sheet")
            if (part := self._link_target(book, sheet))
        }

    def _floating(self, sheet: str) -> Iterator[Pasted]:
        drawing = self._link_target(sheet, self._xml(sheet).find("{*}drawing"))
        heights = {row.get("r"): row.get("ht") for row in self._all(sheet, ".//{*}row")}
        formats = self._all(sheet, "{*}sheetFormatPr")
        usual = formats[0].get("defaultRowHeight", 0) if formats else 0
        for anchor in self._xml(drawing) if drawing else ():
            file = self._link_target(drawing, anchor.find(".//{*}pic//{*}blip"), "embed")
            if file and (above := anchor.findtext("{*}from/{*}row")):
                row = int(above) + 1
                down = float(anchor.findtext("{*}from/{*}rowOff") or 0) / UNITS_PER_POINT
                height = float(heights.get(str(row)) or usual)
                is_low = LOW_IN_A_ROW * height < down <= height  # past it, the row has grown
                yield Pasted(row + is_low, None, partial(self._archive.read, file))

    def _in_cells(self, sheet: str) -> Iterator[Pasted]:
        from openpyxl.utils.cell import coordinate_to_tuple

        for cell in self._all(sheet, ".//{*}c[@vm]"):
            if file := self._picture_of_value(int(cell.attrib["vm"]) - 1):
                row, column = coordinate_to_tuple(cell.attrib["r"])
                yield Pasted(row, column - 1, partial(self._archive.read, file))

    def _picture_of_value(self, index: int) -> str | None:
        """The file of a cell's picture, found through five lists that each index the next."""
        metadata, links = "xl/metadata.xml", "xl/richData/richValueRel.xml"
        if links not in self._parts:
            return None
        record = self._all(metadata, "{*}valueMetadata/{*}bk/{*}rc")[index]
        block = self._all(metadata, ".//{*}rvb")[int(record.attrib["v"])]
        value = self._xml("xl/richData/rdrichvalue.xml")[int(block.attrib["i"])]
        keys = self._xml("xl/richData/rdrichvaluestructure.xml")[int(value.attrib["s"])]
        for key, field in zip(keys, value.iterfind("{*}v"), strict=False):
            if key.get("n") == "_rvRel:LocalImageIdentifier":
                return self._link_target(links, self._xml(links)[int(field.text or "")])
        return None

    def _link_target(
        self, part: str | None, element: Element | None, name: str = "id"
    ) -> str | None:
        """The part that an element's attribute `r:name` leads to, if it is in the workbook."""
        attributes = {} if element is None else element.attrib
        link = next((value for key, value in attributes.items() if key.endswith(f"}}{name}")), None)
        target = self._links(part).get(link) if part and link else None
        return target if target in self._parts else None

    def _read_links(self, part: str) -> dict[str, str]:
        folder, file = posixpath.split(part)
        listing = f"{folder}/_rels/{file}.rels"
        return {
            each.attrib["Id"]: posixpath.normpath(posixpath.join("/", folder, target))[1:]
            for each in (self._xml(listing) if listing in self._parts else ())
            if (target := each.get("Target"))
        }

    def _read_xml(self, part: str) -> Element:
        return fromstring(self._archive.read(part))
