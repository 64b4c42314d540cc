"""The View menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from linreg_gui.base.i18n import LANGUAGES, language, tr
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.shell.menus.commands import Commands, always
from linreg_gui.ui.shell.tab_titles import TAB_TITLES

if TYPE_CHECKING:
    from linreg_gui.ui.shell.workspace import Workspace


def fill_view_menu(
    menu: QMenu, commands: Commands, space: Callable[[], "Workspace"], choose_look: Callable[[str, str], object]
) -> None:
    def show_tab(place: int) -> None:
        space().tabs.setCurrentIndex(place)
        space().tabs.tabBar().setFocus()

    for place, title in enumerate(TAB_TITLES):
        commands.add(menu, f"tab_{place}", tr(title), partial(show_tab, place), f"Ctrl+{place + 1}")
    commands.add(menu, "next_area", tr("Go to the next part of the window"), lambda: space().focus_next_area(), "F6")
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
