"""The right-click commands that hand on a whole page, wherever on it the click was."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.menus import add_item


class PageCopies(QObject):
    """The child of a page that can be copied."""

    text_wanted = Signal()
    formatted_wanted = Signal()
    report_toggled = Signal()
    changed = Signal()
    """The page has another answer, or has come into sight or gone out of it."""

    def __init__(self, page: QWidget, is_in_report: Callable[[], bool | None]) -> None:
        super().__init__(page)
        self.is_in_report = is_in_report


def report_command(is_in_report: bool) -> str:
    return tr("Remove from the report") if is_in_report else tr("Add to the report")


def add_page_copies(menu: QMenu, clicked: QWidget) -> None:
    """If the widget is on such a page."""
    widget: QWidget | None = clicked
    while widget is not None:
        for child in widget.children():
            if isinstance(child, PageCopies):
                menu.addSeparator()
                add_item(menu, tr("Copy the page"), child.text_wanted.emit)
                add_item(menu, tr("Copy the page formatted, for Word or PowerPoint"), child.formatted_wanted.emit)
                if (is_in_report := child.is_in_report()) is not None:
                    add_item(menu, report_command(is_in_report), child.report_toggled.emit)
                return
        widget = widget.parentWidget()
