"""Pop-up menus."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit import prompts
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


LONGEST_MENU = 25


def add_choices(menu: QMenu, names: Sequence[str], chosen: Callable[[int], object], current: int | None = None) -> None:
    """Many names are offered in a list that scrolls."""

    def ask() -> None:
        if (place := prompts.ask_which(QApplication.activeWindow() or menu, title, names)) is not None:
            chosen(place)

    title = menu.title()
    menu.setEnabled(bool(names))
    if len(names) > LONGEST_MENU:
        add_item(menu, tr("Choose…"), ask)
        return
    for place, name in enumerate(names):
        add_item(menu, name, partial(chosen, place), None if current is None else place == current)
