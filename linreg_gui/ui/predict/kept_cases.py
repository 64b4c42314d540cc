"""The kept cases side by side, under What if. It is absent until there is one."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractItemView, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.names import distinct_names
from linreg_gui.data.words import tidy
from linreg_gui.project.cases import Case
from linreg_gui.state.document import Document
from linreg_gui.state.explaining import explain_case
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.part_views import TextLabel, TextLine
from linreg_gui.ui.kit.section_page import PartView
from linreg_gui.ui.kit.text import describe

_LISTING_HEIGHT = 118


class KeptCases(QWidget):
    recalled = Signal(object)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._kept: Sequence[Case] = ()
        self._in_form: Case | None = None
        self.results, self.inputs = ListingView(tr("Cases compared")), ListingView(tr("The inputs of the cases"))
        for listing in (self.results, self.inputs):
            listing.setFixedHeight(_LISTING_HEIGHT)
        self.results.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.results.selectionModel().currentRowChanged.connect(self._enable)
        self.results.doubleClicked.connect(self._recall)
        answer, remarks, method = TextLabel("heading"), TextLabel("warning"), TextLine("muted")
        self.views: dict[str, PartView] = {
            "case_answer": answer,
            "case_remarks": remarks,
            "case_results": self.results,
            "case_inputs": self.inputs,
            "case_method": method,
        }
        self._hint = TextLine("muted")
        buttons = row(*self._make_buttons(), self._hint, grow=self._hint)
        listings = row(self.results, self.inputs, spacing=24, grow=(self.results, self.inputs))
        self.setLayout(column(answer, remarks, listings, buttons, method, spacing=4))
        self.hide()

    def _make_buttons(self) -> list[QWidget]:
        self._buttons: list[QWidget] = []

        def add(text: str, explanation: str, clicked: Callable[[], object]) -> QWidget:
            self._buttons.append(made := button(text, clicked))
            describe(made, text, explanation)
            return made

        add(tr("Recall"), tr("Put the selected case's values into the form."), self._recall)
        self._update = add(tr("Update"), tr("Give the selected case the values in the form."), self._take_form)
        add(tr("Rename…"), "", self._rename)
        add(tr("Remove"), "", self._remove)
        self._first = add(tr("Make it the base"), tr("Compare the others with the selected case."), self._put_first)
        add(tr("Explain it"), tr("Why this number?"), self._explain)
        return self._buttons

    def show_cases(self, kept: Sequence[Case], in_form: Case | None, is_form_listed: bool) -> None:
        """After the listings have been given their parts. The form's values, if listed, are the last row."""
        place = self.results.currentIndex().row()
        if len(kept) != len(self._kept) or not 0 <= place < len(kept):
            place = len(kept) - 1
        self._kept, self._in_form = kept, in_form
        self.results.selectRow(place)
        if in_form and is_form_listed:
            self._hint.set_whole(tr("{name} is what the form shows, and is not kept yet.", name=in_form.name))
        else:
            self._hint.set_whole(tr("Change a value above to compare another case."))
        self._enable()
        self.setVisible(bool(kept))

    @property
    def _selected(self) -> Case | None:
        place = self.results.currentIndex().row()
        return self._kept[place] if 0 <= place < len(self._kept) else None

    def _enable(self) -> None:
        selected = self._selected
        for made in self._buttons:
            made.setEnabled(selected is not None)
        if selected:
            self._update.setEnabled(self._in_form is not None and not selected.includes(self._in_form))
            self._first.setEnabled(selected is not self._kept[0])

    def _recall(self) -> None:
        if self._selected:
            self.recalled.emit(self._selected)

    def _explain(self) -> None:
        if self._selected:
            explain_case(self._document, self._selected)

    def _take_form(self) -> None:
        if self._selected and self._in_form:
            self._replace(self._selected, self._selected.updated_from(self._in_form))

    def _rename(self) -> None:
        if (case := self._selected) is None:
            return
        typed = prompts.ask_text(self, tr("Rename case"), tr("New name:"), case.name)
        if typed and tidy(typed):
            (name,) = distinct_names([typed], (other.name for other in self._cases if other != case))
            self._replace(case, replace(case, name=name))

    def _remove(self) -> None:
        if case := self._selected:
            self._document.change(lambda project: project.without_case(case))

    def _put_first(self) -> None:
        cases = tuple(sorted(self._cases, key=lambda case: case != self._selected))
        self._document.change(lambda project: replace(project, cases=cases))
        self.results.selectRow(0)

    @property
    def _cases(self) -> Sequence[Case]:
        return self._document.project.cases

    def _replace(self, old: Case, new: Case) -> None:
        self._document.change(lambda project: project.with_case_replaced(old, new))
