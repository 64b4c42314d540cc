"""An HTML page as a PDF. It may be called from a worker."""

from concurrent.futures import Future

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF, Qt, QThread
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter, QTextCursor, QTextDocument, QTextFormat

_FOOTER, _ROOM_UNDER_HEADING = 24, 150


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


def _printed(html: str, title: str) -> bytes:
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
    with QPainter(writer) as painter:
        for page in range(document.pageCount()):
            if page:
                writer.newPage()
            painter.save()
            painter.translate(0, -page * height)
            document.drawContents(painter, QRectF(0, page * height, width, height))
            painter.restore()
            painter.drawText(
                QRectF(0, height, width, _FOOTER),
                int(Qt.AlignmentFlag.AlignCenter),
                f"{page + 1} / {document.pageCount()}",
            )
    return bytes(buffer.data().data())


def _keep_headings_with_their_text(document: QTextDocument, page_height: float) -> None:
    block = document.begin()
    while block.isValid():
        if (style := block.blockFormat()).headingLevel():
            top = document.documentLayout().blockBoundingRect(block).top()
            if page_height - top % page_height < _ROOM_UNDER_HEADING:
                style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).setBlockFormat(style)
        block = block.next()
