"""The manual, offline."""

from importlib import resources

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from linreg_gui.base.i18n import language, tr
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.text import describe

_PICTURE_WIDTH = 760


class _Pages(QTextBrowser):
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
