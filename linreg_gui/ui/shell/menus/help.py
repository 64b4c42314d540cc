"""The Help menu."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from linreg_gui import __version__
from linreg_gui.base.i18n import tr
from linreg_gui.ui.kit.binding import keep_open
from linreg_gui.ui.shell.manual import ManualDialog
from linreg_gui.ui.shell.menus.commands import Commands, always


def fill_help_menu(menu: QMenu, commands: Commands, window: QWidget) -> None:
    def show_manual() -> None:
        keep_open(commands.document, ManualDialog(window), partial(commands.document.command_wanted.emit, "manual"))

    commands.add(menu, "manual", tr("Manual"), show_manual, "F1", always)
    about = commands.add(menu, "about", tr("About Linreg"), partial(_show_about, window), when=always)
    about.setMenuRole(QAction.MenuRole.AboutRole)


def _show_about(window: QWidget) -> None:
    words = tr(
        "Linreg {version}\n\nMultiple linear regression on your own spreadsheet. It makes no network "
        "connection.\n\nBuilt with Qt and PySide6 (LGPL v3), pyqtgraph, NumPy, SciPy and pandas.",
        version=__version__,
    )
    QMessageBox.about(window, tr("About Linreg"), words)
