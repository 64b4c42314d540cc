"""The line under the toolbar: the file, the rows in use, how it was read, and the count of notices."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.notices import Notice, Severity
from linreg_gui.project.formulas.parsing import formula_text
from linreg_gui.project.origin import Origin
from linreg_gui.project.project import Project
from linreg_gui.state.document import Document
from linreg_gui.state.notices import NOTHING_TO_READ_AGAIN
from linreg_gui.state.origin import is_reading_doubtful
from linreg_gui.ui.kit.binding import follow, keep
from linreg_gui.ui.kit.controls import button, toggle_button
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.menus import popup_menu
from linreg_gui.ui.kit.text import ElidedLabel, label, shortened, tip
from linreg_gui.ui.kit.theme import icon, theme
from linreg_gui.ui.model.rows_menu import add_rows_items
from linreg_gui.ui.shell.read_as import ReadAsBar
from linreg_gui.wording.fit_figures import rows_used_text
from linreg_gui.wording.rows import what_the_rows_are
from linreg_gui.wording.searches import model_name


class SourceBar(QWidget):
    def __init__(self, document: Document, reading: ReadAsBar) -> None:
        super().__init__()
        self._document = document
        self._reading = reading
        self._attempt: Origin | None = None
        self._judged: object = None
        self.name = ElidedLabel("heading")
        self.name.setMaximumWidth(520)
        self.rows_used = label(role="muted")
        self.rows_are = button("", self._open_rows_menu, "link")
        self.model = self._link("models")
        self.filter = self._link("filter")
        self.read_as = toggle_button(tr("Read as"))
        self.read_as.toggled.connect(self._arrange)
        reload = self._link("reload", tr("Reload"))
        self._changed = boxed(row(label(tr("The file has changed."), "warning"), reload, spacing=2))
        self._changed.hide()
        self.count = self._link("table")
        line = row(
            self.name,
            reading.sheet_group,
            self.rows_used,
            self.rows_are,
            self.model,
            self.filter,
            self.read_as,
            self._changed,
            STRETCH,
            self.count,
            spacing=12,
        )
        line.setContentsMargins(4, 0, 0, 0)
        self._outline = self._link("outline", tr("Show how the sheet was read"))
        self._options = boxed(row(reading, self._outline, STRETCH))
        self.setLayout(column(line, self._options, spacing=2))
        keep(document, "read as", self.read_as)
        for signal in (document.opened, document.source_changed, document.reading_given_up):
            follow(signal, self, self.show_origin)
        follow(document.results_changed, self, self._refresh)
        self._judged = document.origin
        self.show_origin()

    def show_changed(self, changed: bool) -> None:
        self._changed.setVisible(changed)

    def show_origin(self, attempt: Origin | None = None) -> None:
        """An `attempt` is a file that could not be read, and that other options may get past."""
        document = self._document
        self._attempt = attempt
        self.setVisible(document.is_open or attempt is not None)
        if attempt:
            self._reading.show_origin(attempt, attempt.options)
            self.name.set_whole(attempt.name or tr("Pasted"))
            self.read_as.setChecked(True)
        elif document.is_open:
            self._reading.show_origin(document.origin, document.project.source.understood)
            self.name.set_whole(document.project.source.name or (tr("Pasted") if document.origin else tr("Untitled")))
        self._arrange()
        self._refresh()

    def unfold(self) -> None:
        if self.read_as.isVisible():
            self.read_as.setChecked(True)
            self._reading.header_row.setFocus()
        else:
            self._document.refused.emit(NOTHING_TO_READ_AGAIN())

    def _link(self, command: str, text: str = "") -> QPushButton:
        return button(text, partial(self._document.command_wanted.emit, command), "link")

    def _open_rows_menu(self) -> None:
        menu = popup_menu(self)
        add_rows_items(menu, self._document)
        menu.popup(self.rows_are.mapToGlobal(self.rows_are.rect().bottomLeft()))

    def _arrange(self) -> None:
        has_origin = bool(self._attempt or self._document.origin)
        self.read_as.setVisible(has_origin)
        self._options.setVisible(has_origin and self.read_as.isChecked())
        self._outline.setVisible(self._attempt is None)

    def _refresh(self) -> None:
        document = self._document
        is_shown = document.is_open and self._attempt is None
        notices = document.notices if is_shown else []
        if not (is_shown and document.results):
            self.rows_used.clear()
            self._show_link(self.rows_are, "")
        elif document.fresh:
            self.rows_used.setText(rows_used_text(document.fresh.sample))
            self._show_link(self.rows_are, what_the_rows_are(document.fresh.exact))
        self._show_choices(document.project if is_shown else None)
        self._show_count(notices)
        if is_shown:
            self._unfold_if_doubtful(notices)

    def _show_count(self, notices: Sequence[Notice]) -> None:
        serious = sum(notice.severity != Severity.REMARK for notice in notices)
        self.count.setVisible(bool(notices))
        self.count.setIcon(icon("warning", theme().warning) if serious else icon("info", theme().muted))
        if serious:
            self.count.setText(trn("{count} thing to look at", "{count} things to look at", serious))
        else:
            self.count.setText(trn("{count} note", "{count} notes", len(notices)))

    def _unfold_if_doubtful(self, notices: Sequence[Notice]) -> None:
        """Once for each reading, when its fit has ended: after that it is the user's to fold or unfold."""
        document, origin = self._document, self._document.origin
        if origin is None or origin is self._judged or not (document.results or document.refusal):
            return
        self._judged = origin
        if document.refusal:
            notices = [*notices, document.refusal]
        self.read_as.setChecked(is_reading_doubtful(document.project.source, origin, notices))

    def _show_choices(self, project: Project | None) -> None:
        """Which model the window shows, if there are several, and its filter."""
        model_text = filter_text = ""
        if project and len(project.models) > 1:
            model_text = model_name(project.model)
        if project and project.spec.filter:
            filter_text = tr("Filter: {formula}", formula=formula_text(project.spec.filter, project.table))
        self._show_link(self.model, model_text)
        self._show_link(self.filter, filter_text)

    def _show_link(self, link: QPushButton, text: str) -> None:
        link.setVisible(bool(text))
        link.setText(shortened(text, self.fontMetrics(), 300).replace("&", "&&"))
        link.setToolTip(tip(text))
