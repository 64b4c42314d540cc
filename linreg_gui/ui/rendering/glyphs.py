"""The glyphs of a document, and what each stands for.

Qt tells a PDF reader what each glyph says by looking it up backwards in the font. That finds nothing for a glyph that
shaping chose (the digits of Noto Sans CJK), and the wrong character for a shared one (a radical for a kanji). So each
glyph is printed once more on a key page, which shows the code Qt gave it, and the fonts' text maps are written anew.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF
from PySide6.QtGui import QGlyphRun, QPainter, QRawFont, QTextBlock, QTextDocument, QTextLayout


@dataclass
class Glyph:
    font: QRawFont
    index: int
    texts: Counter[str] = field(default_factory=Counter)


def glyphs_in(documents: Iterable[QTextDocument]) -> list[Glyph]:
    glyphs: dict[tuple[str, str, int], Glyph] = {}
    for document in documents:
        block = document.begin()
        while block.isValid():
            for font, index, text in _shaped(block):
                name = font.familyName(), font.styleName(), index
                glyphs.setdefault(name, Glyph(font, index)).texts[text] += 1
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


def draw_key(painter: QPainter, glyphs: list[Glyph]) -> None:
    """A glyph's distance from the margin is its place in the list, since some leave no text in the file."""
    for place, glyph in enumerate(glyphs):
        run = QGlyphRun()
        run.setRawFont(glyph.font)
        run.setGlyphIndexes([glyph.index])
        run.setPositions([QPointF(place, 0)])
        painter.drawGlyphRun(QPointF(), run)
