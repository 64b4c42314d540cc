"""Rows that the fit has not seen: their predictions, and how the actual values compare."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLayout, QWidget

from linreg_gui.base.arrays import Rows
from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.fitting.predicting.row_choice import (
    ChosenRows,
    RowOrder,
    RowsFrom,
    chosen_rows,
    in_order,
    row_orders,
    row_sources,
)
from linreg_gui.fitting.results import Results
from linreg_gui.project.other_rows import HeadingMatch, LevelMatch, UnitMatch
from linreg_gui.project.report import Asked
from linreg_gui.state.explaining import explain_new_row
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.controls import button, combo
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.part_views import MessageList, TextLabel
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.expected import ExpectedPlot
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.predict.match_picker import MatchPicker
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.sections.new_rows import new_rows_section, order_name, source_name
from linreg_gui.wording.topics.new_rows import new_rows_question, reports_other_file

MOST_LISTED_ROWS = 5000


@dataclass(frozen=True, eq=False)
class _Answer:
    sources: list[RowsFrom]
    chosen: ChosenRows | None = None
    order: RowOrder = RowOrder.AS_GIVEN
    listed: Rows | None = None
    section: Section | None = None
    refusal: Notice | None = None


def _answer(results: Results, source: str | None, order: str | None, earlier: ChosenRows | None) -> _Answer:
    """What was chosen for other data gives way to the obvious choice. `earlier` is for these very results."""
    other, steps = results.project.other_rows, results.project.steps
    sources = row_sources(results.sample, other)
    if not sources:
        return _Answer(sources)
    source = next((offered for offered in sources if offered == source), sources[0])
    try:
        chosen = earlier if earlier and earlier.source == source else chosen_rows(results.exact, other, source, steps)
    except Refusal as refusal:
        return _Answer(sources, ChosenRows(source, None, None, [], other), refusal=refusal.notice)
    if chosen.new is None:
        return _Answer(sources, chosen, refusal=chosen.refusal)
    order = next((offered for offered in row_orders(chosen.new) if offered == order), RowOrder.AS_GIVEN)
    listed = in_order(chosen.new, order)[:MOST_LISTED_ROWS]
    return _Answer(sources, chosen, order, listed, new_rows_section(chosen, listed))


class NewRowsPage(SectionPage):
    @property
    def chosen(self) -> ChosenRows | None:
        return self._shown.chosen if self.is_answered else None

    @property
    def selected_row(self) -> int | None:
        """Its place among `chosen.new`."""
        if not self.is_answered or self._shown.listed is None or not self.listing.currentIndex().isValid():
            return None
        return int(self._shown.listed[self.listing.currentIndex().row()])

    def question(self) -> Asked | None:
        if self.section is None or self.chosen is None:
            return None
        return new_rows_question(self.chosen.source, self._shown.order)

    def subject(self, results: Results) -> object:
        return results.sample, results.project.other_rows, results.project.steps

    def build(self) -> QLayout:
        self._shown, self._reusable = _Answer([]), False
        self.picker = MatchPicker()
        self.picker.confirmed.connect(self._match)
        self._refusal = label(role="warning", wrap=True)
        self._controls = self._build_controls()
        self._body = self._build_body()
        self._invitation = self._build_invitation()
        self._room = QWidget()
        parts = self._controls, self.picker, self._refusal, self._body, self._invitation, self._room
        for part in parts:
            part.hide()
        return column(*parts, margin=14, grow=(self._body, self._invitation, self._room))

    def _build_invitation(self) -> QWidget:
        words = label(
            tr(
                "Predict many rows at once, and see how their actual values compare. Open a file of new rows, or "
                "filter the table to the rows to fit, such as last year's, and the others appear here."
            ),
            "muted",
            wrap=True,
        )
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        open_file = button(tr("Predict for another file…"), self._command("other_file"), "primary")
        buttons = row(STRETCH, open_file, button(tr("Filter the rows…"), self._command("filter")), STRETCH)
        return boxed(column(STRETCH, words, buttons, STRETCH, spacing=12, margin=60))

    def _build_controls(self) -> QWidget:
        self.source, self.order = combo(tr("Rows to predict"), letters=20), combo(tr("Order of the rows"))
        self.source.activated.connect(partial(self._choose, "new rows", self.source))
        self.order.activated.connect(partial(self._choose, "order of new rows", self.order))
        self._show_matches = button(tr("Matches…"), lambda: self.picker.setVisible(not self.picker.isVisible()))
        self._forget = button(tr("Remove the file"), self._forget_file)
        self._save = button(tr("Save…"), self._ask_to_save)
        open_file = button(tr("Predict for another file…"), self._command("other_file"))
        return boxed(row(self.source, self.order, self._show_matches, self._forget, STRETCH, open_file, self._save))

    def _build_body(self) -> QWidget:
        answer, facts, extent = TextLabel("answer"), TextLabel("muted"), TextLabel("muted")
        describe(answer, tr("New rows in short"))
        self.listing, notices = ListingView(tr("New rows")), MessageList(self.document)
        self.listing.scans_every_row = True
        self.comparison, self.running_total = ExpectedPlot(), ExpectedPlot(tr("Running total"))
        attach(self.document, against_expected=self.comparison, running_total=self.running_total)
        comparison, running_total = PictureView(self.comparison), PictureView(self.running_total)
        self.place(answer=answer, facts=facts, notices=notices, rows=self.listing, extent=extent)
        self.place(comparison=comparison, running_total=running_total)
        self._charts = boxed(column(comparison, running_total))
        self._only_kept = label(
            tr("The project keeps only the columns of this file that it needs. To save the others too, open it again."),
            "muted",
            wrap=True,
        )
        self.why = button(tr("Why this number?"), self._explain)
        describe(self.why, tr("Why this number?"), tr("Explain the selected row's prediction. Or double-click a row."))
        self.listing.doubleClicked.connect(self._explain)
        self.listing.selectionModel().currentChanged.connect(self._offer_to_explain)
        under = row(self.why, extent, STRETCH, grow=extent)
        below = row(column(self.listing, under, self._only_kept, grow=self.listing), self._charts, spacing=18)
        below.setStretch(0, 2)
        below.setStretch(1, 1)
        return boxed(column(answer, facts, notices, below, grow=below))

    def _offer_to_explain(self) -> None:
        self.why.setEnabled(self.listing.currentIndex().isValid())

    def _explain(self) -> None:
        if self.chosen and (selected := self.selected_row) is not None:
            explain_new_row(self.document, self.chosen, selected)

    def _command(self, name: str) -> partial[None]:
        return partial(self.document.command_wanted.emit, name)

    def show_results(self, results: Results) -> None:
        self._reusable = False
        self._calculate()

    def _choose(self, name: str, box: QComboBox, _: int) -> None:
        self.document.view.controls[name] = box.currentData()
        self._calculate()

    def _calculate(self) -> None:
        if (results := self.results) is None:
            return
        controls, shown = self.document.view.controls, self._shown.chosen
        earlier = shown if self._reusable and shown and shown.new is not None else None
        work = partial(_answer, results, controls.get("new rows"), controls.get("order of new rows"), earlier)
        self.in_background(work, partial(self._show, results))

    def _show(self, results: Results, answer: _Answer) -> None:
        self._shown, self._reusable, chosen = answer, True, answer.chosen
        self._invitation.setVisible(chosen is None)
        self._controls.setVisible(chosen is not None)
        self._body.setVisible(answer.section is not None)
        self._room.setVisible(chosen is not None and answer.section is None)
        self._refusal.setText(answer.refusal.text if answer.refusal else "")
        self._refusal.setVisible(answer.refusal is not None)
        questions = chosen.questions if chosen else ()
        if chosen and chosen.other:
            self.picker.ask(questions, chosen.other.table, results.sample.target.key)
        self.picker.setVisible(any(question.is_pending or answer.section is None for question in questions))
        self._show_matches.setVisible(bool(questions) and answer.section is not None)
        self.show_section(answer.section)
        if chosen:
            self._show_controls(results, answer, chosen)
        if answer.section:
            self._charts.setVisible(bool(answer.section.pictures()))
            self.listing.show_listing(self.listing.listing, self._mark)
            self._offer_to_explain()

    def _show_controls(self, results: Results, answer: _Answer, chosen: ChosenRows) -> None:
        sample, other = results.sample, results.project.other_rows
        _offer(self.source, {source: source_name(source, sample, other) for source in answer.sources}, chosen.source)
        if chosen.new is not None:
            _offer(self.order, {order: order_name(order, sample) for order in row_orders(chosen.new)}, answer.order)
        self.order.setVisible(chosen.new is not None)
        self._save.setVisible(chosen.new is not None)
        self._only_kept.setVisible(chosen.other is not None and chosen.other.opened is None)
        self._forget.setVisible(chosen.source == RowsFrom.OTHER_FILE)

    def _mark(self, line: int, _: int) -> str:
        """A row outside its interval, or without a prediction, is marked with its remark."""
        chosen, listed = self._shown.chosen, self._shown.listed
        if chosen is None or chosen.new is None or listed is None or line >= len(listed):
            return ""
        is_marked = chosen.new.is_beyond_interval[listed[line]] or np.isnan(chosen.new.expected[listed[line]])
        return str(self.listing.listing.rows[line][-1]) if is_marked else ""

    def _match(self, answers: Sequence[HeadingMatch | LevelMatch | UnitMatch]) -> None:
        if other := self.document.project.other_rows:
            self.picker.setVisible(self._shown.section is None)
            matched = replace(other, matches=other.matches.updated(*answers))
            self.document.change(lambda project: replace(project, other_rows=matched))

    def _forget_file(self) -> None:
        project = self.document.project
        if project.other_rows and reports_other_file(project.report):
            question = tr(
                "The report has an answer for {file}, which goes with the file.", file=project.other_rows.name
            )
            if not prompts.ask(self, question, {"remove": tr("Remove the file")}):
                return
        self.document.change(lambda project: replace(project, other_rows=None))

    def _ask_to_save(self) -> None:
        if self.section:
            self.document.predictions_save_wanted.emit(self.chosen, self._shown.order)


def _offer(box: QComboBox, names: dict[RowsFrom, str] | dict[RowOrder, str], current: str) -> None:
    box.clear()
    for value, name in names.items():
        box.addItem(name, value.value)
    box.setCurrentIndex(box.findData(str(current)))
