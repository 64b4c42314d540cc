"""Building nested models at once, by ticking the model in which each column enters."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHeaderView, QSpinBox, QTableView, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.sample.shared_rows import with_steps_on_shared_rows
from linreg_gui.project.project import Project
from linreg_gui.project.steps import with_steps
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.dialog import FormDialog
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.listing_view import ROOT, Index
from linreg_gui.ui.kit.text import describe, label

_FEWEST_STEPS, _USUAL_STEPS, _MOST_STEPS = 2, 3, 8
_WIDEST_NAMES = 260
_ROLE = Qt.ItemDataRole


class _Ticks(QAbstractTableModel):
    """A row for each of the table's columns, and a column for each model."""

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self._columns = [column for column in project.table.columns if column.key != project.spec.target]
        self._last_name = project.model.name
        self._steps = _USUAL_STEPS
        self.first_steps = dict.fromkeys(project.spec.features, self._steps - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._columns)

    def columnCount(self, parent: Index = ROOT) -> int:
        return self._steps

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role != _ROLE.CheckStateRole:
            return None
        return Qt.CheckState.Checked if self._is_ticked(index) else Qt.CheckState.Unchecked

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if role != _ROLE.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return self._columns[section].name
        if section == self._steps - 1 and self._last_name:
            return self._last_name
        return tr("Model {number}", number=section + 1)

    def toggle(self, index: Index) -> None:
        """A column that one model has, all later ones have too."""
        key = self._columns[index.row()].key
        self.first_steps[key] = index.column() + 1 if self._is_ticked(index) else index.column()
        if self.first_steps[key] == self._steps:
            del self.first_steps[key]
        self.dataChanged.emit(self.index(index.row(), 0), self.index(index.row(), self._steps - 1))

    def set_steps(self, steps: int) -> None:
        """What only the last model had, only the new last one has."""
        self.beginResetModel()
        last = min(steps, self._steps) - 1
        self.first_steps = {key: steps - 1 if step >= last else step for key, step in self.first_steps.items()}
        self._steps = steps
        self.endResetModel()

    def _is_ticked(self, index: Index) -> bool:
        return self.first_steps.get(self._columns[index.row()].key, self._steps) <= index.column()


class _Grid(QTableView):
    """A click anywhere in a cell ticks it, as Space does."""

    def __init__(self, ticks: _Ticks) -> None:
        super().__init__()
        self._ticks = ticks
        describe(self, tr("Columns of each model"))
        self.setModel(ticks)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setMaximumWidth(_WIDEST_NAMES)
        self.clicked.connect(ticks.toggle)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._ticks.toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)


class StepsDialog(FormDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(document, parent, tr("Nested models"))
        self._ticks = _Ticks(document.project, self)
        grid = _Grid(self._ticks)
        count = QSpinBox(minimum=_FEWEST_STEPS, maximum=_MOST_STEPS, value=_USUAL_STEPS)
        describe(count, tr("Number of models"))
        count.valueChanged.connect(self._ticks.set_steps)
        self._same_rows = QCheckBox(tr("Filter out rows with blanks, so that all use the same rows"))
        self._same_rows.setChecked(True)
        words = tr(
            "Tick each column in the first model that should have it. The later models have it too, and the last is "
            "the one that you are working on."
        )
        self.setLayout(
            column(
                label(words, wrap=True),
                row(label(count.accessibleName()), count, STRETCH),
                grid,
                self._same_rows,
                self.buttons(tr("Build the models"), self._build),
                margin=12,
                grow=grid,
            )
        )
        self._ticks.dataChanged.connect(self._allow)
        self._ticks.modelReset.connect(self._allow)
        self._allow()
        self.resize(560, 520)
        grid.setFocus()

    def _allow(self) -> None:
        self.confirm.setEnabled(len(set(self._ticks.first_steps.values())) >= _FEWEST_STEPS)

    def _build(self) -> None:
        build = with_steps_on_shared_rows if self._same_rows.isChecked() else with_steps
        first_steps = dict(self._ticks.first_steps)
        self.document.change(lambda project: build(project, first_steps), slow=True)
        self.accept()
