"""Undo and redo. A step is the whole project before a change, which is cheap because tables share columns."""

from dataclasses import replace

from linreg_gui.analysis.project import Project

MOST_STEPS = 1000
MOST_BYTES = 1_500_000_000


class UndoHistory:
    """Covers the table and the choices. Runs are experiments on them, and stay as they are."""

    def __init__(self) -> None:
        self._past: list[tuple[Project, int]] = []
        self._future: list[tuple[Project, int]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def record(self, before: Project, after: Project) -> None:
        shared = {id(column.cells) for column in after.table.columns}
        size = sum(column.cells.nbytes for column in before.table.columns if id(column.cells) not in shared)
        self._past.append((before, size))
        self._future.clear()
        while len(self._past) > MOST_STEPS or sum(size for _, size in self._past[:-1]) > MOST_BYTES:
            del self._past[0]

    def undo(self, current: Project) -> Project:
        return _step(self._past, self._future, current)

    def redo(self, current: Project) -> Project:
        return _step(self._future, self._past, current)


def _step(source: list[tuple[Project, int]], target: list[tuple[Project, int]], current: Project) -> Project:
    restored, size = source.pop()
    target.append((current, size))
    return replace(restored, runs=current.runs, selected=current.selected, comparison=current.comparison)
