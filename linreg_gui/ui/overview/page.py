"""The Overview workspace: all that someone who only wants coefficients needs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.state.document import Document
from linreg_gui.ui.kit import preferences
from linreg_gui.ui.kit.controls import toggle_button
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import Slot, boxed, column, row, split
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.overview.live import LivePlots
from linreg_gui.ui.overview.result import ResultPanel
from linreg_gui.ui.overview.variables import VariablesPanel
from linreg_gui.ui.solvers.panel import SolverPanel
from linreg_gui.ui.solvers.runs import run_pane
from linreg_gui.ui.solvers.status import RunStatus

_SIDE_WIDTH = 250


class OverviewPage(QWidget):
    def __init__(self, document: Document, playback: Playback, sheet: QWidget, solver: SolverPanel) -> None:
        super().__init__()
        self._sheet = sheet
        self._solver = solver
        self.variables = VariablesPanel(document)
        self.result = ResultPanel(document)
        self.live = LivePlots(document, playback)
        self._runs = run_pane(document)
        settings = Slot(solver, partial(solver.set_compact, True))
        self._runs.setFixedWidth(230)
        settings.setFixedWidth(_SIDE_WIDTH)
        self.variables.setFixedWidth(_SIDE_WIDTH)
        beside = split("overview columns", Qt.Orientation.Horizontal, (Slot(sheet), 520), (self.result, 490))
        plots = Card(row(self.live, self._runs, margin=6, spacing=8, grow=self.live))
        self._lab = boxed(row(settings, plots, grow=plots))
        upper = boxed(row(self.variables, beside, grow=beside))
        halves = split("overview rows", Qt.Orientation.Vertical, (upper, 320), (self._lab, 255))
        self.unfold = toggle_button(tr("Solver and plots"))
        self._status = RunStatus(document)
        self.unfold.setFixedWidth(_SIDE_WIDTH)
        status = boxed(column(self._status))
        self.setLayout(column(halves, row(self.unfold, status, grow=status), spacing=3, grow=halves))
        self.unfold.setChecked(preferences.recall("layout/solvers", "shown") != "folded")
        self.unfold.toggled.connect(self._show_lab)
        self.unfold.toggled.connect(_remember_fold)
        self._show_lab(self.unfold.isChecked())

    @property
    def areas(self) -> list[QWidget]:
        return [self.variables, self._solver, self._sheet, self.result, self.live, self._runs, self.unfold]

    def enter(self) -> None:
        self._sheet.setFocus()

    def _show_lab(self, unfolded: bool) -> None:
        self._lab.setHidden(not unfolded)
        self._status.setHidden(not unfolded)


def _remember_fold(unfolded: bool) -> None:
    preferences.remember("layout/solvers", "shown" if unfolded else "folded")
