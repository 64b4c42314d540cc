"""Pop-up menus."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.ui.kit.text import menu_text


def add_item(menu: QMenu, text: str, chosen: Callable[[], object], checked: bool | None = None) -> QAction:
    action = menu.addAction(menu_text(text))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: chosen())
    return action


def empty_menu(menu: QMenu) -> None:
    """`clear` alone would leave the submenus behind."""
    menu.clear()
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu
