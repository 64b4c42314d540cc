"""The currency or % that the columns of an OpenDocument workbook show."""

import re
from collections.abc import Iterator, Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from linreg_gui.base.progress import checkpoint
from linreg_gui.data.limits import MOST_COLUMNS
from linreg_gui.data.reading.scans.units import column_units, unit_of

TABLE, _OFFICE, _STYLE, _NUMBER = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "style", "datastyle")
)
_NUMBER_FORMATS = {f"{_NUMBER}{kind}-style" for kind in ("number", "currency", "percentage")}
_SHEET_START = re.compile(rb"<(?:\w+:)?table\s")
_ROOT = re.compile(rb"<(?:\w+:)?document-content\s[^>]*>")
# A column's unit is judged by the numbers in this much of a sheet's text, which spares parsing all of a long one.
_TOP_BYTES = 1 << 19


def ods_units(content: bytes, styles: bytes) -> dict[str, dict[int, str]]:
    """By sheet and column. The arguments are the workbook's two parts of those names."""
    starts, root = [match.start() for match in _SHEET_START.finditer(content)], _ROOT.search(content)
    if not (starts and root):
        return {}
    by_style = _style_units([*_elements(styles), *_elements(content[: starts[0]])])
    sheets = {}
    for start, end in zip(starts, [*starts[1:], len(content)], strict=True):
        checkpoint()
        top = content[start : min(end, start + _TOP_BYTES)]
        # The root's tag declares the namespaces. What follows a sheet closes tags that were not opened here.
        elements = _elements(root[0] + re.split(rb"</(?:\w+:)?table>", top, maxsplit=1)[0])
        if sheet := [element for element in elements if element.tag == TABLE + "table"]:
            sheets[sheet[0].get(TABLE + "name", "")] = column_units(_numbers(sheet[0], by_style))
    return sheets


def _elements(beginning: bytes) -> list[Element]:
    """Of a document that may break off anywhere."""
    parser: ElementTree.XMLPullParser[Element] = ElementTree.XMLPullParser(["start"])
    parser.feed(beginning)
    return [event[-1] for event in parser.read_events() if isinstance(event[-1], Element)]


def _style_units(elements: list[Element]) -> dict[str | None, str]:
    """By the name of a cell style. One without a number format has its parent's."""
    number_formats = [element for element in elements if element.tag in _NUMBER_FORMATS]
    codes = {element.get(_STYLE + "name"): _format_code(element) for element in number_formats}
    formats = {}
    for element in number_formats:
        # A format with a section for negative numbers refers to its other sections by name.
        sections = [section.get(_STYLE + "apply-style-name") for section in element.iter(_STYLE + "map")]
        name = element.get(_STYLE + "name")
        formats[name] = unit_of(";".join(codes.get(section, "") for section in (*sections, name)))
    units: dict[str | None, str] = {}
    for style in (element for element in elements if element.tag == _STYLE + "style"):
        if name := style.get(_STYLE + "name"):
            number_format = style.get(_STYLE + "data-style-name")
            inherited = units.get(style.get(_STYLE + "parent-style-name"), "")
            units[name] = formats.get(number_format, "") if number_format else inherited
    return units


def _format_code(number_format: Element) -> str:
    """As Excel would write it, as far as the unit goes. The region's own currency is left unnamed in the file."""
    if number_format.tag == _NUMBER + "percentage-style":
        return "0%"
    code = ""
    for part in number_format:
        if part.tag == _NUMBER + "number":
            code += "0," if part.get(_NUMBER + "display-factor") else "0"
        elif part.text:
            code += f'"{part.text}"'
    return code


def _numbers(sheet: Element, by_style: Mapping[str | None, str]) -> Iterator[tuple[int, str]]:
    """The column and the unit of each."""
    defaults = {at: column.get(TABLE + "default-cell-style-name") for at, column in _placed(sheet, "table-column")}
    for row in sheet.iter(TABLE + "table-row"):
        for at, cell in _placed(row, "table-cell"):
            kind = cell.get(_OFFICE + "value-type")
            if kind == "percentage":
                yield at, "%"
            elif kind in ("float", "currency"):
                style = cell.get(TABLE + "style-name") or row.get(TABLE + "default-cell-style-name") or defaults.get(at)
                yield at, by_style.get(style, "")


def _placed(parent: Element, name: str) -> Iterator[tuple[int, Element]]:
    """Each column or cell with its position. Equal ones are written once, and of those only the filled are given."""
    position = 0
    for element in parent.iter():
        if element.tag.endswith(name):
            end = min(position + int(element.get(TABLE + "number-columns-repeated", 1)), MOST_COLUMNS)
            if element.get(_OFFICE + "value-type") or element.get(TABLE + "default-cell-style-name"):
                yield from ((at, element) for at in range(position, end))
            position = end
