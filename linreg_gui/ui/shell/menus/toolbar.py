"""The toolbar."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QTabBar, QToolBar, QToolButton, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.ui.kit.layout import boxed, row
from linreg_gui.ui.kit.pages import PAGE_TITLES
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.kit.theme import icon
from linreg_gui.ui.shell.menus.commands import Commands

_GROUPS = (
    {"open": later("Open"), "paste": later("Paste"), "save": later("Save")},
    {"undo": later("Undo"), "redo": later("Redo")},
)


def make_tabs() -> QTabBar:
    tabs = QTabBar()
    tabs.setObjectName("workspaces")
    tabs.setDrawBase(False)
    tabs.setUsesScrollButtons(False)
    describe(tabs, tr("Workspaces"))
    for title in PAGE_TITLES.values():
        tabs.addTab(tr(title))
    return tabs


def _spacer() -> QWidget:
    spacer = QWidget()
    spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return spacer


def make_toolbar(commands: Commands, export_menu: QMenu, tabs: QTabBar) -> QToolBar:
    bar = QToolBar(tr("Toolbar"))
    bar.setObjectName("toolbar")
    bar.setMovable(False)
    bar.setIconSize(QSize(17, 17))
    bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    bar.toggleViewAction().setVisible(False)
    for group in _GROUPS:
        for name, words in group.items():
            commands.actions[name].setIcon(icon(name))
            commands.actions[name].setIconText(tr(words))
            bar.addAction(commands.actions[name])
        bar.addSeparator()
    for widget in (_spacer(), boxed(row(tabs)), _spacer()):
        bar.addWidget(widget)
    export = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    export.setText(tr("Export") + "  ")
    export.setIcon(icon("export"))
    export.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    export.setMenu(export_menu)
    bar.addWidget(export)
    return bar
