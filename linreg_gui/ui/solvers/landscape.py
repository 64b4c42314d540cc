"""The cost without and with scaling, each with the runs that walked it."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.run import DESCENT, SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.model import KeptRun
from linreg_gui.ui.kit.controls import button, combo
from linreg_gui.ui.kit.layout import boxed, column, row
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.plots.landscape import LandscapePlot, landscape_scalings
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.solvers.dragging import DraggingPage
from linreg_gui.wording.terms import term_names


class _Panel(QWidget):
    """One scaling's landscape, over a line on what it shows, or else the button that makes its first run."""

    def __init__(self, name: str, run: Callable[[SolverSettings], None]) -> None:
        super().__init__()
        self.scaling = ScalingKind.STANDARD
        self.plot = LandscapePlot(name)
        self._note = label(role="muted", wrap=True)
        self._note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._offer = button(
            tr("Run gradient descent here"), lambda: run(SolverSettings(DESCENT, self.scaling)), "primary"
        )
        foot = boxed(row(self._note, self._offer, grow=self._note))
        foot.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self.setLayout(column(self.plot, foot, spacing=0, grow=self.plot))

    def show_foot(self, has_runs: bool) -> None:
        self._note.setText(self.plot.accessibleDescription() if has_runs else tr("No run is shown on this surface."))
        self._offer.setVisible(not has_runs)


class LandscapePage(DraggingPage):
    def build(self) -> QLayout:
        self._panels = {
            "unscaled": _Panel(tr("Cost landscape, unscaled"), self.document.run),
            "scaled": _Panel(tr("Cost landscape, scaled"), self.document.run),
            "range": _Panel(tr("Cost landscape, scaled by range"), self.document.run),
        }
        self.plots = {name: panel.plot for name, panel in self._panels.items()}
        attach(self.document, **self.plots)
        for plot in self.plots.values():
            self.allow_dragging(plot)
        self._names = QStringListModel(self)
        self.axes = combo(tr("Horizontal axis"), letters=10), combo(tr("Vertical axis"), letters=10)
        for box in self.axes:
            box.setModel(self._names)
            box.view().setUniformItemSizes(True)  # type: ignore[attr-defined]
            box.activated.connect(self._choose_pair)
        self.by_pair = QCheckBox(tr("Choose the axes"))
        describe(self.by_pair, tr("Choose the axes"), tr("Shows the cost over two coefficients of your choice."))
        self.by_pair.clicked.connect(self._switch_axes)
        self._pair_boxes = boxed(row(self.axes[0], label("×"), self.axes[1]))
        self._hint = label(role="muted", wrap=True)
        self._to_zero = button(tr("Start from zero again"), self._start_from_zero, "link")
        panels = row(*self._panels.values(), grow=tuple(self._panels.values()))
        options = row(self._hint, self._to_zero, self.by_pair, self._pair_boxes, grow=self._hint)
        return column(panels, options, margin=6, spacing=2, grow=panels)

    def show_lab(self, lab: Lab) -> None:
        view, terms = self.document.view, lab.sample.terms
        names = term_names(terms)
        if names != self._names.stringList():
            self._names.setStringList(names)
        for box, place in zip(self.axes, view.landscape_pair(terms), strict=True):
            box.setCurrentIndex(place)
        self.by_pair.setChecked(view.has_chosen_landscape(terms))
        self._pair_boxes.setVisible(self.by_pair.isChecked())
        super().show_lab(lab)

    def show_paths(self, lab: Lab) -> None:
        across, up = self.document.view.landscape_pair(lab.sample.terms)
        scalings = landscape_scalings(lab) if across != up else {}
        shown = _shown_descents(lab)
        for name, panel in self._panels.items():
            panel.setVisible(name in scalings)
            if name in scalings:
                panel.scaling = scalings[name]
                self.show_landscape(panel.plot, lab, panel.scaling)
                panel.show_foot(has_runs=any(kept.settings.scaling == panel.scaling for kept in shown))
        self._to_zero.setVisible(any(kept.settings.start for kept in shown))
        if not scalings:
            self._hint.setText(tr("A landscape needs two different coefficients."))
        else:
            self._hint.setText(tr("Drag the start to begin somewhere else.") if shown else "")

    def show_moment(self, iteration: float) -> None:
        for plot in self.plots.values():
            plot.show_moment(iteration)

    def _start_from_zero(self) -> None:
        if self.results:
            moved = [kept.id for kept in _shown_descents(self.results.lab) if kept.settings.start]
            self.move_start(moved, np.zeros(self.results.sample.terms.unknowns))
            self.release_start()

    def _switch_axes(self) -> None:
        if self.by_pair.isChecked():
            self._choose_pair()
        else:
            self.document.view.landscape = None
            self.refresh()

    def _choose_pair(self) -> None:
        if self.results:
            across, up = (box.currentIndex() for box in self.axes)
            self.document.view.choose_landscape(self.results.sample.terms, (across, up))
            self.refresh()


def _shown_descents(lab: Lab) -> list[KeptRun]:
    """Also those that have yet to be made."""
    return [kept for kept in lab.model.runs if kept.visible and not kept.settings.is_exact]
