"""Starting each of the commands: what must be read before its dialog or its question can be shown."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.reading.source import SourceKind
from linreg_gui.project.combining.steps import Lookup, Summary, TableStep
from linreg_gui.project.combining.summary_proposal import proposed_summary
from linreg_gui.project.reloading.plan import Plan
from linreg_gui.project.sources.changing import plan_first_removal, plan_removal
from linreg_gui.project.sources.offers import (
    Candidate,
    RowOffers,
    lookup_candidates,
    other_sheets,
    row_offers,
    sheet_offers,
)
from linreg_gui.project.sources.reading import ReadSource, read_sheets
from linreg_gui.project.sources.swapping import filter_leaves_nothing, plan_swap
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.state.notices import CHANGED_MEANWHILE
from linreg_gui.state.source_files import first_source_file
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.ui.shell.sources.columns_dialog import ColumnsDialog
from linreg_gui.ui.shell.sources.plan_dialog import apply_plan
from linreg_gui.ui.shell.sources.rows_dialog import RowsDialog
from linreg_gui.ui.shell.sources.summary_dialog import SummaryDialog
from linreg_gui.wording.reloading import plan_lines, question_about
from linreg_gui.wording.sources import swap_lines


class SourceCommands(QObject):
    def __init__(self, document: Document, window: QWidget, predict_file: Callable[[Path], object]) -> None:
        super().__init__(window)
        self._document = document
        self._window = window
        self._predict_file = predict_file
        self._lane = owned_lane(document, self)
        follow(document.opened, self, self._lane.drop)
        follow(document.step_change_wanted, self, self._change)
        follow(document.step_removal_wanted, self, self._remove)

    def add_columns(self) -> None:
        """The workbook's other sheets are proposed first."""
        project = self._document.project

        def show(candidates: Sequence[Candidate]) -> None:
            if candidates:
                ColumnsDialog(self._document, self._window, candidates).open()
            elif path := prompts.file_to_open(self._window, tr("Add columns")):
                self._run(lambda: lookup_candidates(project.table, read_sheets(path).tables), show)

        if workbook := self._workbook():
            self._run(lambda: lookup_candidates(project.table, other_sheets(project, workbook).tables), show)
        else:
            show(())

    def add_rows(self) -> None:
        project = self._document.project

        def show(offers: RowOffers) -> None:
            RowsDialog(self._document, self._window, offers).open()

        def show_or_ask(offers: RowOffers | None) -> None:
            if offers and any(offers.are_likely):
                show(offers)
            elif paths := prompts.files_to_open(self._window, tr("Add rows")):
                self._run(partial(row_offers, project, paths), show)

        if workbook := self._workbook():
            self._run(lambda: sheet_offers(project, other_sheets(project, workbook)), show_or_ask)
        else:
            show_or_ask(None)

    def summarise(self) -> None:
        def show(summary: Summary) -> None:
            SummaryDialog(self._document, self._window, summary).open()

        self._run(partial(proposed_summary, self._document.table), show)

    def use_with_another_file(self) -> None:
        if path := prompts.file_to_open(self._window, tr("Use with another file")):
            self._swap(path)

    def _swap(self, path: Path) -> None:
        project = self._document.project

        def work() -> tuple[Plan, bool]:
            plan = plan_swap(project, path)
            return plan, filter_leaves_nothing(plan.after)

        self._run(work, lambda made: self._confirm_swap(path, *made), partial(self._swap, path))

    def _confirm_swap(self, path: Path, plan: Plan, leaves_nothing: bool) -> None:
        answers = {"use": tr("Use this file")}
        if leaves_nothing and self._document.fresh:
            answers = {"predict": tr("Predict its rows in New rows")} | answers
        answer: str | None = "use"
        if lines := swap_lines(plan, leaves_nothing):
            question = question_about(tr("Use “{name}” in place of the data?", name=path.name), lines)
            answer = prompts.ask(self._window, question, answers)
        if answer == "predict":
            self._predict_file(path)
        elif answer == "use" and not apply_plan(self._document, plan):
            self._swap(path)

    def _change(self, step: TableStep) -> None:
        document, window = self._document, self._window
        if isinstance(step.action, Summary):
            SummaryDialog(document, window, step.action, step).open()
        elif step.source:
            read = ReadSource(step.table, step.source, step.origin)
            if isinstance(step.action, Lookup):
                ColumnsDialog(document, window, [Candidate(read, step.action.keys)], step).open()
            else:
                RowsDialog(document, window, RowOffers([read], [True]), step).open()

    def _remove(self, step: TableStep | None) -> None:
        """None is the first source."""

        def confirm(plan: Plan) -> None:
            lines = plan_lines(plan)
            question = question_about(tr("Remove this step?") if step else tr("Remove this source?"), lines)
            if not lines or prompts.ask(self._window, question, {"remove": tr("Remove")}):
                apply_plan(self._document, plan)

        self._document.finish_typing()
        project = self._document.project
        self._run(partial(plan_removal, project, step.id) if step else partial(plan_first_removal, project), confirm)

    def _workbook(self) -> Path | None:
        document = self._document
        has_one_sheet = document.origin is not None and len(document.origin.sheets) < 2
        if document.project.source.kind != SourceKind.WORKBOOK or has_one_sheet:
            return None
        return first_source_file(document)

    def _run(
        self, work: Callable[[], Any], done: Callable[[Any], object], again: Callable[[], object] | None = None
    ) -> None:
        """What was worked out for a project that has changed since is not shown."""
        document, project = self._document, self._document.project

        def finish(result: Any) -> None:
            if document.project.has_same_work(project):
                done(result)
            elif again:
                again()
            else:
                document.refused.emit(CHANGED_MEANWHILE())

        self._lane.replace(Job(work, finish, document.refused.emit, label=tr("Opening…")))
