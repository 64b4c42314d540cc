"""The File menu, with Export."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from linreg_gui.base.i18n import tr
from linreg_gui.export.formats import EXPORTS
from linreg_gui.project.samples import SAMPLES
from linreg_gui.state.source_files import has_source_file
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.kit.clipboard import current_clip
from linreg_gui.ui.kit.menus import add_item
from linreg_gui.ui.shell.exporting import Exporter
from linreg_gui.ui.shell.menus.commands import Commands, always
from linreg_gui.ui.shell.opening import Opener
from linreg_gui.ui.shell.saving import Saver

_KEY = QKeySequence.StandardKey


def fill_file_menu(
    menu: QMenu,
    commands: Commands,
    opener: Opener,
    saver: Saver,
    export_menu: QMenu,
    close: Callable[[], object],
    reload: Callable[[], object],
    read_as: Callable[[], object],
    use_with: Callable[[], object],
) -> None:
    add = partial(commands.add, menu)
    add("blank", tr("Blank table"), opener.open_blank, _KEY.New, always)
    add("open", tr("Open…"), opener.choose_file, _KEY.Open, always)
    recent = menu.addMenu(tr("Recent files"))
    recent.aboutToShow.connect(partial(_list_recent, recent, opener))
    samples = menu.addMenu(tr("Samples (invented data)"))
    for name, words in SAMPLES.items():
        commands.add(samples, f"sample_{name}", tr(words), partial(opener.open_sample, name), when=always)
    add("paste_new", tr("Paste as a new table"), lambda: opener.open_pasted(current_clip()), "Ctrl+Shift+V", always)
    add("reload", tr("Reload the source file"), reload, "Ctrl+Shift+R", lambda: has_source_file(commands.document))
    add("use_with", tr("Use with another file…"), use_with)
    add("read_as", tr("Read as…"), read_as, when=always)
    menu.addSeparator()
    add("save", tr("Save project"), saver.save, _KEY.Save)
    add("save_as", tr("Save project as…"), lambda: saver.save(ask_name=True), "Ctrl+Shift+S")
    add("save_table", tr("Save table as xlsx or CSV…"), saver.save_table)
    menu.addMenu(export_menu)
    menu.addSeparator()
    add("quit", tr("Quit"), close, "Ctrl+Q", always).setMenuRole(QAction.MenuRole.QuitRole)


def fill_export_menu(menu: QMenu, commands: Commands, exporter: Exporter) -> None:
    """Files first, then what goes to the clipboard."""
    files = [export for export in EXPORTS if export.title and not export.copier]
    copies = [export for export in EXPORTS if export.title and export.copier]
    for group in (files, copies):
        for export in group:
            start, is_possible = partial(exporter.export, export), partial(exporter.is_possible, export)
            commands.add(menu, export.name, tr(export.title), start, export.shortcut, is_possible)
        menu.addSeparator()


def _list_recent(menu: QMenu, opener: Opener) -> None:
    menu.clear()
    for path in preferences.recent_files():
        add_item(menu, f"{path.name}  ({path.parent})", partial(opener.open_file, path))
    if menu.isEmpty():
        menu.addAction(tr("None")).setEnabled(False)
