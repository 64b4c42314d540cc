"""Writing a PDF's text maps anew from its key page."""

import io
from collections import defaultdict
from typing import Any

from pypdf import PageObject, PdfWriter
from pypdf.generic import ContentStream, StreamObject

_MOST_MAP_ENTRIES = 100


def with_true_text(pdf: bytes, key: list[str]) -> bytes:
    """Without the key page, and with what it tells in the fonts' text maps."""
    writer = PdfWriter(clone_from=io.BytesIO(pdf), keep_initial_header=True)
    key_page: Any = writer.pages[-1]
    texts_by_font = _read_key(key_page, key)
    for font, texts in texts_by_font.items():
        text_map = key_page["/Resources"]["/Font"][font]["/ToUnicode"]
        text_map.set_data(_text_map(_texts_in(text_map) | texts))
    key_page.replace_contents(None)
    writer.remove_page(key_page, clean=True)
    written = io.BytesIO()
    writer.write(written)
    return written.getvalue()


def _read_key(page: PageObject, key: list[str]) -> dict[str, dict[int, str]]:
    """By the font's name, the text of each glyph's code. A glyph's distance from the margin is its place in the key."""
    texts: defaultdict[str, dict[int, str]] = defaultdict(dict)
    font, place = "", 0
    for operands, operator in ContentStream(page.get_contents(), None).operations:
        if operator == b"Tf":
            font = operands[0]
        elif operator == b"Td":
            place = round(operands[0])
        elif operator == b"Tj" and font:
            texts[font][_code(operands[0])] = key[place]
            # Where a font has no bold, the glyph is drawn again a little to the right.
            font = ""
    return texts


def _texts_in(text_map: StreamObject) -> dict[int, str]:
    """Qt's own guesses, which still serve where several glyphs share a character."""
    texts: dict[int, str] = {}
    for operands, operator in ContentStream(text_map, None).operations:
        if operator != b"endbfrange":
            continue
        for first, last, characters in zip(operands[::3], operands[1::3], operands[2::3], strict=True):
            for step, code in enumerate(range(_code(first), _code(last) + 1)):
                is_listed = isinstance(characters, list)
                texts[code] = chr(_code(characters[step]) if is_listed else _code(characters) + step)
    return texts


def _code(string: Any) -> int:
    return int.from_bytes(string.original_bytes)


def _text_map(texts: dict[int, str]) -> bytes:
    entries = [f"<{code:04x}> <{text.encode('utf-16-be').hex()}>" for code, text in sorted(texts.items())]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <0000> <FFFF> endcodespacerange",
    ]
    for start in range(0, len(entries), _MOST_MAP_ENTRIES):
        part = entries[start : start + _MOST_MAP_ENTRIES]
        lines += [f"{len(part)} beginbfchar", *part, "endbfchar"]
    return "\n".join([*lines, "endcmap CMapName currentdict /CMap defineresource pop end end"]).encode()
