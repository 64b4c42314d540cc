"""The View menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.base.i18n import LANGUAGES, language, tr
from linreg_gui.state.view import Page
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.kit.pages import PAGE_TITLES, PARTS
from linreg_gui.ui.shell.menus.commands import Commands, always

if TYPE_CHECKING:
    from linreg_gui.ui.shell.workspace import Workspace


def fill_view_menu(
    menu: QMenu,
    commands: Commands,
    space: Callable[[], "Workspace"],
    tabs: QWidget,
    choose_look: Callable[[str, str], object],
) -> None:
    def show(page: Page, part: str = "") -> None:
        space().show_page(page, part)

    for number, (page, title) in enumerate(PAGE_TITLES.items(), 1):
        keys = f"Alt+{number}" + "; Ctrl+5" * (page == Page.PREDICT)
        commands.add(menu, page, tr(title), partial(show, page), keys)
    for page, parts in PARTS.items():
        menu.addSeparator()
        for part, (title, key) in parts.items():
            commands.add(menu, part, tr(title), partial(show, page, part), key)
    menu.addSeparator()
    commands.add(
        menu, "next_area", tr("Go to the next part of the window"), lambda: space().focus_next_area(tabs), "F6"
    )
    menu.addSeparator()
    system = {"system": tr("Same as the system")}
    choices = {
        "theme": (tr("Theme"), system | {"light": tr("Light"), "dark": tr("Dark")}),
        "language": (tr("Language") + (" (Language)" if language() != "en" else ""), system | LANGUAGES),
    }
    for setting, (title, names) in choices.items():
        submenu = menu.addMenu(title)
        for value, name in names.items():
            action = commands.add(
                submenu, f"{setting}_{value}", name, partial(choose_look, setting, value), when=always
            )
            action.setCheckable(True)
            action.setChecked(preferences.recall(setting, "system") == value)
