"""The system's clipboard."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.export.delimited import as_cells
from linreg_gui.export.pages import MOST_FORMATTED, formatted_table
from linreg_gui.wording.listing import Listing, shown

_LINREG_CELLS, _LINREG_COLUMNS = "application/x-linreg-cells", "application/x-linreg-columns"


def current_clip() -> Clip:
    if (mime := QGuiApplication.clipboard().mimeData()) is None:
        return Clip("")
    formats = mime.formats()
    for name in (_LINREG_CELLS, _LINREG_COLUMNS):
        if name in formats:
            text = _bytes(mime, name).decode(errors="replace")
            return Clip(text, from_spreadsheet=True, own_names=name == _LINREG_COLUMNS)
    # Windows wraps the name, as application/x-qt-windows-mime;value="XML Spreadsheet".
    xml = next((_bytes(mime, name) for name in formats if "XML Spreadsheet" in name), b"")
    return Clip(mime.text(), xml, bool(xml) or (mime.hasHtml() and "<table" in mime.html().lower()))


def put_cells(text: str, data: str, with_names: bool) -> None:
    """Other programs get `text`, and Linreg gets `data`."""
    clipboard = QGuiApplication.clipboard()
    mime = QMimeData()
    mime.setText(text)
    mime.setData(_LINREG_COLUMNS if with_names else _LINREG_CELLS, data.encode(errors="replace"))
    clipboard.setMimeData(mime)


def _bytes(mime: QMimeData, name: str) -> bytes:
    return bytes(mime.data(name).data())


def put_formatted(listing: Listing) -> None:
    """As shown, for Word or PowerPoint. It has a command of its own, since Excel would prefer it to every digit."""
    texts = [[shown(value) for value in row] for row in listing.rows[:MOST_FORMATTED]]
    put_html(formatted_table(listing), as_cells([listing.headings, *texts]))


def put_html(html: str, text: str) -> None:
    """`text` is for programs that take no formatting."""
    mime = QMimeData()
    mime.setHtml(f'<meta charset="utf-8">{html}')
    mime.setText(text)
    QGuiApplication.clipboard().setMimeData(mime)
