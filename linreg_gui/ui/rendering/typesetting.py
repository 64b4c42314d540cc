"""The process that lays out one HTML page for `pdf.py`: the order comes on standard input, and the file goes out."""

import json

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QGuiApplication,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
    QTextOption,
)

from linreg_gui.ui.kit.png import as_png
from linreg_gui.ui.rendering.glyphs import draw_key, glyphs_in
from linreg_gui.ui.rendering.page_breaks import break_pages_well
from linreg_gui.ui.rendering.text_maps import with_true_text

_FOOTER = 24


def serve() -> int:
    # A windowed program on Windows has no `sys.stdin`, but it has the descriptors.
    with open(0, "rb") as orders, open(1, "wb") as output:
        order = json.load(orders)
        _application = QGuiApplication([])
        output.write(with_true_text(*_pages(**order)) if "title" in order else _pictured(**order))
    return 0


def _pictured(html: str) -> bytes:
    document = QTextDocument()
    document.setHtml(html)
    document.setDocumentMargin(24)
    document.setTextWidth(724)
    image = QImage((document.size() * 2).toSize(), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        document.drawContents(painter)
    return as_png(image)


def _pages(html: str, title: str, one_page: bool) -> tuple[bytes, list[str]]:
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
    document.setPageSize(QSizeF(width, -1 if one_page else height))
    document.setHtml(html)
    shrink = min(height / document.size().height(), 1) if one_page else 1
    if not one_page:
        break_pages_well(document, height)
    footers = [_footer(f"{page + 1} / {document.pageCount()}", writer) for page in range(document.pageCount())]
    with QPainter(writer) as painter:
        for page, footer in enumerate(footers):
            if page:
                writer.newPage()
            painter.save()
            painter.translate(0, -page * height)
            painter.scale(shrink, shrink)
            document.drawContents(painter, QRectF(0, page * height, width, height / shrink))
            painter.restore()
            painter.save()
            painter.translate(0, height + (_FOOTER - footer.size().height()) / 2)
            footer.drawContents(painter)
            painter.restore()
        glyphs = glyphs_in([document, *footers])
        writer.newPage()
        draw_key(painter, glyphs)
    return bytes(buffer.data().data()), [glyph.texts.most_common(1)[0][0] for glyph in glyphs]


def _footer(text: str, writer: QPdfWriter) -> QTextDocument:
    footer = QTextDocument()
    footer.documentLayout().setPaintDevice(writer)
    footer.setDefaultTextOption(QTextOption(Qt.AlignmentFlag.AlignHCenter))
    footer.setTextWidth(writer.width())
    footer.setPlainText(text)
    return footer


if __name__ == "__main__":
    serve()
