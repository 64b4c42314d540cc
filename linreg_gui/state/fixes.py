"""The one place that carries out a fix."""

from dataclasses import replace

from linreg_gui.base.notices import Fix, Prompted, RunCommand
from linreg_gui.data.fixes import ShowCell, ShowMarked, TableEdit
from linreg_gui.data.reading.notices import Dismiss, ReadAgain
from linreg_gui.data.reading.reshaping import Reshape
from linreg_gui.data.reading.two_readings import ShowBoth
from linreg_gui.data.rules import decided
from linreg_gui.data.rules.base import Decide
from linreg_gui.fitting.lab.comparisons import ShowRuns
from linreg_gui.project.fixes import AddColumn, Rerun, ShowRun, SpecEdit
from linreg_gui.project.project import Project
from linreg_gui.project.reshaping import following_the_table, without_notice
from linreg_gui.project.roles import SayRowsAre, Unname, with_named, with_rows_are
from linreg_gui.project.steps import ShareRows
from linreg_gui.state.document import Document


def carry_out(fix: Fix, document: Document) -> None:
    match fix:
        case TableEdit():
            document.edit(fix.edited, slow=True)
        case SpecEdit():
            document.choose(fix.edited(document.project.spec, document.table))
        case Decide() | Unname() | ShareRows():
            document.change(lambda old: _settled(old, fix), slow=True)
        case SayRowsAre(answer):
            document.change(lambda old: with_rows_are(old, answer), slow=True)
        case Reshape():
            document.reshape(fix)
        case AddColumn():
            _add_column(fix, document)
        case Dismiss(code):
            document.change(lambda old: without_notice(old, code))
        case Rerun():
            _rerun(fix, document)
        case ShowRuns():
            show_runs(fix, document)
            document.command_wanted.emit("compare")
        case _:
            _ask_the_window(fix, document)


def show_runs(fix: ShowRuns, document: Document) -> None:
    # On a plain axis all runs that get anywhere look alike; what is left to go tells them apart.
    document.view.cost = replace(document.view.cost, above_minimum=True)
    document.set_runs(document.project.model.showing_only(fix.runs, fix.kind), replay=True)


def _settled(project: Project, fix: Decide | Unname | ShareRows) -> Project:
    if isinstance(fix, ShareRows):
        return fix.edited(project)
    if isinstance(fix, Unname):
        return with_named(project, fix.role, None)
    return following_the_table(project, project.with_table(decided(project.table, fix)))


def _add_column(fix: AddColumn, document: Document) -> None:
    document.change(fix.edited, slow=True)
    if not fix.is_feature:
        document.cell_wanted.emit((0, len(document.table.columns) - 1))


def _rerun(fix: Rerun, document: Document) -> None:
    document.settings_recalled.emit(fix.settings)
    document.run(fix.settings)
    if isinstance(fix, ShowRun):
        document.command_wanted.emit("compare")


def _ask_the_window(fix: Fix, document: Document) -> None:
    match fix:
        case ReadAgain():
            document.reading_wanted.emit(fix.options(document.project.source.chosen))
        case Prompted() | ShowBoth():
            document.answer_wanted.emit(fix)
        case ShowCell(row, key):
            document.table_wanted.emit()
            document.cell_wanted.emit((row, None if key is None else document.table.positions.get(key)))
        case ShowMarked():
            document.table_wanted.emit()
            document.cell_wanted.emit(None)
        case RunCommand(command):
            document.command_wanted.emit(command)
        case _:
            raise TypeError(f"nothing carries out {fix!r}")
