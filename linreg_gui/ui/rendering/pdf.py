"""An HTML page as a PDF or a picture. It may be called from a worker."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF, Qt, QThread
from PySide6.QtGui import (
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
    QTextOption,
)

from linreg_gui.ui.plots.pictures import as_png
from linreg_gui.ui.rendering.glyphs import draw_key, glyphs_in
from linreg_gui.ui.rendering.page_breaks import break_pages_well

_FOOTER = 24


def as_pdf(html: str, title: str, one_page: bool = False) -> bytes:
    """With `one_page`, what is too long is shrunk to fit."""
    return _Printer(partial(_printed, html, title, one_page)).result()


def as_picture(html: str) -> bytes:
    return _Printer(partial(_pictured, html)).result()


class _Printer(QThread):
    """Qt keeps fonts and timers per thread, and can clean them up only on a thread of its own making."""

    def __init__(self, work: Callable[[], bytes]) -> None:
        super().__init__()
        self._work = work
        self._outcome: Future[bytes] = Future()

    def result(self) -> bytes:
        self.start()
        self.wait()
        return self._outcome.result()

    def run(self) -> None:
        try:
            self._outcome.set_result(self._work())
        except Exception as error:
            self._outcome.set_exception(error)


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


def _printed(html: str, title: str, one_page: bool) -> bytes:
    # pypdf is slow to import, and the window opens without it.
    from linreg_gui.ui.rendering.text_maps import with_true_text

    return with_true_text(*_pages(html, title, one_page))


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
