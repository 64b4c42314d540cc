"""The manual, offline."""

import re
from importlib import resources

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from linreg_gui.base.i18n import language, tr
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.text import describe

_PICTURE_WIDTH = 760


def anchor_of(heading: str) -> str:
    """The name by which a Markdown link leads to this heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.sourceChanged.connect(self._go_to_heading)

    def doSetSource(self, name: QUrl | str, /, *_: object, **__: object) -> None:
        """A link within the page has no suffix to tell Qt its type."""
        super().doSetSource(name, QTextDocument.ResourceType.MarkdownResource)

    def _go_to_heading(self, url: QUrl) -> None:
        """Qt's Markdown gives headings no anchors."""
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel():
                cursor, anchor = QTextCursor(block), QTextCharFormat()
                cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
                anchor.setAnchor(True)
                anchor.setAnchorNames([anchor_of(block.text())])
                cursor.mergeCharFormat(anchor)
            block = block.next()
        # A change in a page that is only partly laid out leaves its later paragraphs without lines.
        self.document().markContentsDirty(0, self.document().characterCount())
        self.scrollToAnchor(url.fragment(QUrl.ComponentFormattingOption.FullyDecoded))

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        resource = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or resource is None:
            return resource
        ratio = self.devicePixelRatioF()
        picture = QImage.fromData(resource).scaledToWidth(
            int(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        return picture


class ManualDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.pages = _Pages()
        describe(self.pages, tr("Manual"))
        self.pages.document().setDocumentMargin(20)
        page = resources.files("linreg_gui.docs") / ("manual.md" if language() == "en" else f"manual.{language()}.md")
        self.pages.setSource(QUrl.fromLocalFile(str(page)))
        buttons = row(button(tr("Back"), self.pages.backward), STRETCH, button(tr("Close"), self.close))
        self.setLayout(column(self.pages, buttons, margin=8))
        self.resize(860, 640)
