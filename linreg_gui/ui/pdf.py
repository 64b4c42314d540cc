"""An HTML page as a PDF. It may be called from a worker.

Qt tells a PDF reader what each glyph says by looking it up backwards in the font. That finds nothing for a glyph that
shaping chose (the digits of Noto Sans CJK), and the wrong character for a shared one (a radical for a kanji). So each
glyph is printed once more on a key page, which shows the code Qt gave it, and the fonts' text maps are written anew.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import pairwise

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, QRectF, QSizeF, Qt, QThread
from PySide6.QtGui import (
    QGlyphRun,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QRawFont,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextLayout,
    QTextOption,
)

_FOOTER, _ROOM_UNDER_HEADING = 24, 150
_KEY_ENTRY = re.compile(rb"/F(\d+) [\d.]+ Tf[^<]*?([-\d.]+) [-\d.]+ Td <([0-9a-fA-F]{4})> Tj")
_MOST_MAP_ENTRIES = 100


def as_pdf(html: str, title: str) -> bytes:
    printer = _Printer(html, title)
    printer.start()
    printer.wait()
    return printer.outcome.result()


class _Printer(QThread):
    """Qt keeps fonts and timers per thread, and can clean them up only on a thread of its own making."""

    def __init__(self, html: str, title: str) -> None:
        super().__init__()
        self._html, self._title = html, title
        self.outcome: Future[bytes] = Future()

    def run(self) -> None:
        try:
            self.outcome.set_result(_printed(self._html, self._title))
        except Exception as error:
            self.outcome.set_exception(error)


@dataclass
class _Glyph:
    font: QRawFont
    index: int
    texts: Counter[str] = field(default_factory=Counter)


def _printed(html: str, title: str) -> bytes:
    pdf, key = _pages(html, title, with_key=True)
    try:
        return _with_true_text(pdf, key)
    except (LookupError, ValueError, zlib.error):
        # Should Qt come to arrange its files otherwise, a report that copies badly is better than none.
        return _pages(html, title, with_key=False)[0]


def _pages(html: str, title: str, with_key: bool) -> tuple[bytes, list[str]]:
    """The PDF, and the text of each glyph on its key page."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Linreg")
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(16, 16, 16, 12), QPageLayout.Unit.Millimeter)
    width, height = writer.width(), writer.height() - _FOOTER
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    document.setPageSize(QSizeF(width, height))
    document.setHtml(html)
    _keep_headings_with_their_text(document, height)
    footers = [_footer(f"{page + 1} / {document.pageCount()}", writer) for page in range(document.pageCount())]
    with QPainter(writer) as painter:
        for page, footer in enumerate(footers):
            if page:
                writer.newPage()
            painter.save()
            painter.translate(0, -page * height)
            document.drawContents(painter, QRectF(0, page * height, width, height))
            painter.restore()
            painter.save()
            painter.translate(0, height + (_FOOTER - footer.size().height()) / 2)
            footer.drawContents(painter)
            painter.restore()
        glyphs = _glyphs_in([document, *footers]) if with_key else []
        if with_key:
            writer.newPage()
            _draw_key(painter, glyphs)
    return bytes(buffer.data().data()), [glyph.texts.most_common(1)[0][0] for glyph in glyphs]


def _footer(text: str, writer: QPdfWriter) -> QTextDocument:
    footer = QTextDocument()
    footer.documentLayout().setPaintDevice(writer)
    footer.setDefaultTextOption(QTextOption(Qt.AlignmentFlag.AlignHCenter))
    footer.setTextWidth(writer.width())
    footer.setPlainText(text)
    return footer


def _keep_headings_with_their_text(document: QTextDocument, page_height: float) -> None:
    block = document.begin()
    while block.isValid():
        if (style := block.blockFormat()).headingLevel():
            top = document.documentLayout().blockBoundingRect(block).top()
            if page_height - top % page_height < _ROOM_UNDER_HEADING:
                style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).setBlockFormat(style)
        block = block.next()


def _glyphs_in(documents: Iterable[QTextDocument]) -> list[_Glyph]:
    glyphs: dict[tuple[str, str, int], _Glyph] = {}
    for document in documents:
        block = document.begin()
        while block.isValid():
            for font, index, text in _shaped(block):
                name = font.familyName(), font.styleName(), index
                glyphs.setdefault(name, _Glyph(font, index)).texts[text] += 1
            block = block.next()
    return list(glyphs.values())


def _shaped(block: QTextBlock) -> Iterator[tuple[QRawFont, int, str]]:
    """Each glyph's font and index, with the characters that it stands for."""
    # Qt counts in UTF-16 units.
    units = block.text().encode("utf-16-be", "surrogatepass")
    layout, start, count = block.layout(), 0, len(units) // 2
    # One character at a time, since the string indexes of a longer run are wrong once a second font steps in.
    alone = [_glyphs_at(layout, place, 1) for place in range(count)]
    while start < count:
        glyphs, end = alone[start], start + 1
        # The letters of a ligature each report its glyph, and together report it only once.
        while end < count and alone[end] == glyphs and _glyphs_at(layout, start, end + 1 - start) == glyphs:
            end += 1
        text = units[2 * start : 2 * end].decode("utf-16-be", "ignore")
        parts = [text] if len(glyphs) == 1 else list(text)
        if text and len(parts) == len(glyphs):
            yield from ((font, index, part) for (font, index), part in zip(glyphs, parts, strict=True) if index)
        start = end


def _glyphs_at(layout: QTextLayout, start: int, length: int) -> list[tuple[QRawFont, int]]:
    return [(run.rawFont(), index) for run in layout.glyphRuns(start, length) for index in run.glyphIndexes()]


def _draw_key(painter: QPainter, glyphs: list[_Glyph]) -> None:
    """A glyph's distance from the margin is its place in the list, since some leave no text in the file."""
    for place, glyph in enumerate(glyphs):
        run = QGlyphRun()
        run.setRawFont(glyph.font)
        run.setGlyphIndexes([glyph.index])
        run.setPositions([QPointF(place, 0)])
        painter.drawGlyphRun(QPointF(), run)


def _with_true_text(pdf: bytes, key: list[str]) -> bytes:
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
