"""Writing a PDF's text maps anew from its key page."""

import re
import zlib
from collections import defaultdict
from itertools import pairwise

_KEY_ENTRY = re.compile(rb"/F(\d+) [\d.]+ Tf[^<]*?([-\d.]+) [-\d.]+ Td <([0-9a-fA-F]{4})> Tj")
_MOST_MAP_ENTRIES = 100


def with_true_text(pdf: bytes, key: list[str]) -> bytes:
    """Without the key page, and with what it tells in the fonts' text maps."""
    objects, trailer = _taken_apart(pdf)
    tree = _referred(objects[_referred(trailer, b"Root")], b"Pages")
    *pages, key_page = re.findall(rb"(\d+) 0 R", _found(rb"(?s)/Kids\s*\[(.*?)\]", objects[tree]))
    kids = b" ".join(page + b" 0 R" for page in pages)
    objects[tree] = b"<< /Type /Pages /Kids [%b] /Count %d >>\n" % (kids, len(pages))
    contents = _referred(objects[int(key_page)], b"Contents")
    drawing = zlib.decompress(_found(rb"(?s)stream\r?\n(.*)endstream", objects[contents]))
    objects[int(key_page)] = objects[contents] = b"null\n"
    fonts: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for font, place, code in _KEY_ENTRY.findall(drawing):
        fonts[int(font)][int(code, 16)] = key[round(float(place))]
    for font, texts in fonts.items():
        text_map = _referred(objects[font], b"ToUnicode")
        objects[text_map] = _text_map(_texts_in(objects[text_map]) | texts)
    return _put_together(pdf[: pdf.index(b"1 0 obj")], objects, trailer)


def _texts_in(text_map: bytes) -> dict[int, str]:
    """Qt's own guesses, which still serve where several glyphs share a character."""
    texts: dict[int, str] = {}
    ranges = b"".join(re.findall(rb"(?s)beginbfrange(.*?)endbfrange", text_map))
    for first, last, start, listed in re.findall(rb"<(\w+)> <(\w+)> (?:<(\w+)>|\[([^\]]*)\])", ranges):
        codes = range(int(first, 16), int(last, 16) + 1)
        if start:
            texts |= {code: chr(int(start, 16) + step) for step, code in enumerate(codes)}
        else:
            texts |= {code: chr(int(unit, 16)) for code, unit in zip(codes, re.findall(rb"\w+", listed), strict=True)}
    return texts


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
    stream = "\n".join([*lines, "endcmap CMapName currentdict /CMap defineresource pop end end"]).encode()
    return b"<< /Length %d >>\nstream\n%b\nendstream\n" % (len(stream), stream)


def _taken_apart(pdf: bytes) -> tuple[dict[int, bytes], bytes]:
    """The objects by their numbers, and the trailer."""
    end = pdf.rindex(b"startxref")
    table_start = int(pdf[end:].split()[1])
    table, trailer = pdf[table_start:end].split(b"trailer")
    entries = enumerate(re.findall(rb"(\d{10}) \d{5} ([nf])", table))
    starts = {int(start): number for number, (start, use) in entries if use == b"n"}
    spans = pairwise([*sorted(starts), table_start])
    return {starts[start]: _found(rb"(?s)obj\s*(.*)endobj", pdf[start:stop]) for start, stop in spans}, trailer


def _put_together(header: bytes, objects: dict[int, bytes], trailer: bytes) -> bytes:
    pdf, table = bytearray(header), [b"0000000000 65535 f \n"]
    for number in range(1, max(objects) + 1):
        table.append(b"%010d 00000 n \n" % len(pdf))
        pdf += b"%d 0 obj\n%bendobj\n" % (number, objects.get(number, b"null\n"))
    ending = b"xref\n0 %d\n%btrailer%bstartxref\n%d\n%%%%EOF\n" % (len(table), b"".join(table), trailer, len(pdf))
    return bytes(pdf + ending)


def _referred(dictionary: bytes, name: bytes) -> int:
    return int(_found(rb"/%b (\d+) 0 R" % name, dictionary))


def _found(pattern: bytes, text: bytes) -> bytes:
    return re.findall(pattern, text)[0]
