"""The View menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.base import digits
from linreg_gui.base.i18n import LANGUAGES, language, tr
from linreg_gui.state.view import Page
from linreg_gui.ui.kit import more_digits, preferences
from linreg_gui.ui.kit.binding import follow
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
        keys = f"Alt+{number}"
        if page == Page.PREDICT:
            keys += "; Ctrl+5"
        commands.add(menu, page, tr(title), partial(show, page), keys)
    pages = menu.addMenu(tr("Page"))
    for page, parts in PARTS.items():
        pages.addSeparator()
        for part, (title, key) in parts.items():
            commands.add(pages, part, tr(title), partial(show, page, part), key)
    commands.add(
        menu, "next_area", tr("Go to the next part of the window"), lambda: space().focus_next_area(tabs), "F6"
    )
    menu.addSeparator()
    more = commands.add(menu, "more_digits", tr(more_digits.TITLE), more_digits.toggle, when=always)
    more.setCheckable(True)
    more.setChecked(digits.setting.wants_more)
    follow(more_digits.changed, more, more.setChecked)
    _add_looks(menu, commands, choose_look)


def _add_looks(menu: QMenu, commands: Commands, choose_look: Callable[[str, str], object]) -> None:
    def add_setting(setting: str, title: str, names: dict[str, str]) -> None:
        submenu = menu.addMenu(title)
        for value, name in {"system": tr("Same as the system"), **names}.items():
            choose = partial(choose_look, setting, value)
            action = commands.add(submenu, f"{setting}_{value}", name, choose, when=always)
            action.setCheckable(True)
            action.setChecked(preferences.recall(setting, "system") == value)

    add_setting("theme", tr("Theme"), {"light": tr("Light"), "dark": tr("Dark")})
    language_title = tr("Language")
    if language() != "en":
        # Someone who can't read the language must still find the way out of it.
        language_title += " (Language)"
    add_setting("language", language_title, LANGUAGES)
