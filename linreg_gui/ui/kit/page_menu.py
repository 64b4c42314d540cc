"""The right-click commands that copy a whole page, wherever on it the click was."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.menus import add_item


class PageCopies(QObject):
    """The child of a page that can be copied."""

    text_wanted = Signal()
    formatted_wanted = Signal()


def add_page_copies(menu: QMenu, clicked: QWidget) -> None:
    """If the widget is on such a page."""
    widget: QWidget | None = clicked
    while widget is not None:
        for child in widget.children():
            if isinstance(child, PageCopies):
                menu.addSeparator()
                add_item(menu, tr("Copy the page"), child.text_wanted.emit)
                add_item(menu, tr("Copy the page formatted, for Word or PowerPoint"), child.formatted_wanted.emit)
                return
        widget = widget.parentWidget()
