"""The notices under the table, each with the button that shows its cells or applies its fix."""

from collections.abc import Callable
from functools import partial, reduce

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from linreg_gui.analysis.messages import message
from linreg_gui.analysis.results import project_notices
from linreg_gui.analysis.terms import without_term
from linreg_gui.data import edits
from linreg_gui.i18n import tr
from linreg_gui.notices import Notice
from linreg_gui.ui.document import Document
from linreg_gui.ui.theme import icon, theme
from linreg_gui.ui.widgets import Dimmer, boxed, button, clear_layout, column, label, row, scrolling

_TALLEST = 92
_MERELY_SAID = (
    "skipped_",
    "not_picked_",
    "header_rows",
    "no_header",
    "later_sheet",
    "repeated_names",
    "left_out_by_user",
    "rows_predicted",
)

_ASKING = ("names_in_first_row", "ambiguous_")


class NoticePanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.notices: list[Notice] = []
        self._lines = column(margin=4, spacing=2)
        self._content = boxed(self._lines)
        self._dimmer = Dimmer(self._content)
        self.setLayout(column(scrolling(self._content)))
        document.results_changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _refresh(self) -> None:
        document = self._document
        # While a refit is under way the last notices stay, greyed, so that the table doesn't jump.
        self._dimmer.set_current(document.fresh is not None or document.results is None)
        notices = document.results.notices if document.results else project_notices(document.project)
        notices.sort(key=lambda notice: (notice.code.startswith(_MERELY_SAID), not notice.code.startswith(_ASKING)))
        if notices != self.notices:
            self.notices = notices
            clear_layout(self._lines)
            for notice in notices:
                self._lines.addWidget(line := self._line(notice))
                line.show()
        self._fit_height()

    def _fit_height(self) -> None:
        self.setFixedHeight(min(self._lines.totalHeightForWidth(self.width()), _TALLEST) if self.notices else 0)

    def _line(self, notice: Notice) -> QWidget:
        sign, text = QLabel(), label(message(notice), wrap=True)
        shape = (
            icon("info", theme().muted) if notice.code.startswith(_MERELY_SAID) else icon("warning", theme().warning)
        )
        sign.setPixmap(shape.pixmap(QSize(15, 15)))
        buttons = (button(words, action, "link") for words, action in self._offers(notice).items())
        return boxed(row(sign, text, *buttons, grow=text))

    def _offers(self, notice: Notice) -> dict[str, Callable[[], object]]:
        document, params = self._document, notice.params
        if notice.code == "rows_skipped":
            return {tr("Show"): lambda: document.cell_wanted.emit(None)}
        if notice.code == "rows_predicted":
            target = document.table.positions.get(document.project.choices.target or 0)
            return {tr("Show"): lambda: document.cell_wanted.emit((params["first"], target))}
        if notice.code == "names_in_first_row":
            return {tr("Use as column names"): lambda: document.edit(edits.promote_first_row, slow=True)}
        if "cell" in params:
            return {
                tr("Show"): lambda: document.cell_wanted.emit(
                    (params["cell"][0], document.table.positions[params["cell"][1]])
                )
            }
        if "reason" in params:
            return {
                tr("Show"): lambda: document.cell_wanted.emit(
                    (int((document.table.left_out == params["reason"]).argmax()), None)
                ),
                tr("Bring back"): lambda: document.edit(
                    lambda table: edits.set_left_out(table, table.left_out == params["reason"], False)
                ),
            }
        if "keys" in params:
            return {
                tr("Keep"): partial(self._settle, params["keys"], False),
                tr("Read as {value}", value=params["other"]): partial(self._settle, params["keys"], True),
            }
        if "drop" in params:
            return {
                tr("Drop {term}", term=[n if len(n) < 25 else n[:23] + "…" for n in params["drop"]]): partial(
                    self._drop, params["term"]
                )
            }
        return {}

    def _settle(self, keys: list[int], other_way: bool) -> None:
        self._document.edit(
            lambda table: reduce(lambda so_far, key: edits.settle(so_far, key, other_way), keys, table), slow=True
        )

    def _drop(self, term: int) -> None:
        if results := self._document.fresh:
            self._document.choose(without_term(results.project.choices, results.study.terms.terms[term]))
