"""Undo and redo. A step is the whole project before a change, which is cheap because tables share columns."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from linreg_gui.data.cells import Cells
from linreg_gui.data.table import Table
from linreg_gui.model.run import SolverSettings
from linreg_gui.project.model import KeptRun, Model
from linreg_gui.project.project import Project

MOST_STEPS = 1000
MOST_BYTES = 1_500_000_000
_TEXT_BYTES = 70
"""What Python takes for a short text."""


class _Step(NamedTuple):
    project: Project
    size: int
    deleted_runs: tuple[KeptRun, ...]
    moved_runs: Mapping[SolverSettings, SolverSettings]
    """From the settings that a run had to those that it got."""


class UndoHistory:
    """Covers the table, the models, deleting a run and moving its start. Other runs are experiments, and stay."""

    def __init__(self) -> None:
        self._past: list[_Step] = []
        self._future: list[_Step] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def began_with(self, table: Table) -> bool:
        """Whether the last step was made on this table."""
        return self.can_undo and not self.can_redo and self._past[-1].project.table is table

    def record(self, before: Project, after: Project) -> None:
        runs = before.model.runs if before.active == after.active else ()
        now = {run.id: run.settings for run in after.model.runs}
        deleted = tuple(run for run in runs if run.id not in now)
        moved = {run.settings: now[run.id] for run in runs if now.get(run.id, run.settings) != run.settings}
        self._past.append(_Step(before, _bytes_freed(before, after), deleted, moved))
        self._future.clear()
        while len(self._past) > MOST_STEPS or sum(step.size for step in self._past[:-1]) > MOST_BYTES:
            del self._past[0]

    def undo(self, current: Project) -> Project:
        step, restored = _move(self._past, self._future, current)
        model = _with_settings(restored.model, {new: old for old, new in step.moved_runs.items()})
        before = step.project.model
        if step.deleted_runs and set(model.runs) <= set(before.runs):
            return restored.with_model(before)
        for deleted in step.deleted_runs:
            model = model.with_run(deleted.settings)
            # The same run may have been made again since, and named.
            name = model.selected_run.name or deleted.name
            model = model.with_changed_run(replace(deleted, id=model.selected, name=name))
        return restored.with_model(model)

    def redo(self, current: Project) -> Project:
        step, restored = _move(self._future, self._past, current)
        model = restored.model
        for run in model.runs:
            if any(run.settings == deleted.settings for deleted in step.deleted_runs):
                model = model.without_run(run.id)
        return restored.with_model(_with_settings(model, step.moved_runs))


def _with_settings(model: Model, changes: Mapping[SolverSettings, SolverSettings]) -> Model:
    for run in model.runs:
        if run.settings in changes:
            model = model.with_changed_run(replace(run, settings=changes[run.settings]))
    return model


def _bytes_freed(before: Project, after: Project) -> int:
    """What only the undo step keeps in memory."""
    old, new = _all_cells(before), _all_cells(after)
    dropped = [cells for identity, cells in old.items() if identity not in new]
    texts = {id(cells.texts): len(cells.texts) for cells in dropped}
    # An edit makes a new list of the same texts, whereas a Reload reads them all anew.
    is_reloaded = before.origin is not after.origin
    return sum(cells.nbytes for cells in dropped) + (_TEXT_BYTES * sum(texts.values()) if is_reloaded else 0)


def _all_cells(project: Project) -> dict[int, Cells]:
    tables = [project.table] if project.as_read is None else [project.table, project.as_read]
    if project.other_rows:
        tables.append(project.other_rows.table)
    tables += [table for step in project.steps for table in (step.table, step.as_read) if table is not None]
    return {id(column.cells): column.cells for table in tables for column in table.columns}


def _move(source: list[_Step], target: list[_Step], current: Project) -> tuple[_Step, Project]:
    step = source.pop()
    target.append(step._replace(project=current))
    return step, step.project.with_runs_of(current)
