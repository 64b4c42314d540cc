"""The cost over two coefficients, without and with scaling."""

from collections.abc import Sequence

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QLayout

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.lab import Lab
from linreg_gui.ui.kit.controls import combo
from linreg_gui.ui.kit.layout import column, row
from linreg_gui.ui.kit.page import MovingPage
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.plots.landscape import LandscapePlot, landscape_scalings
from linreg_gui.ui.plots.linking import attach
from linreg_gui.wording.terms import term_names

_MOST_NAMED = 10
_LONGEST_NAME = 30


class LandscapePage(MovingPage):
    def build(self) -> QLayout:
        self.plots = {
            "unscaled": LandscapePlot(tr("Cost landscape, unscaled")),
            "scaled": LandscapePlot(tr("Cost landscape, scaled")),
        }
        attach(self.document, **self.plots)
        self._names = QStringListModel(self)
        self.axes = combo(tr("Horizontal axis"), letters=14), combo(tr("Vertical axis"), letters=14)
        for box in self.axes:
            box.setModel(self._names)
            box.view().setUniformItemSizes(True)  # type: ignore[attr-defined]
            box.activated.connect(self._choose)
        self.slice_note = label(role="muted", wrap=True)
        plots = row(*self.plots.values(), grow=tuple(self.plots.values()))
        options = row(self.slice_note, self.axes[0], label("×"), self.axes[1], grow=self.slice_note)
        return column(plots, options, margin=6, spacing=2, grow=plots)

    def show_lab(self, lab: Lab) -> None:
        names = term_names(lab.sample.terms)
        pair = self.document.view.landscape_pair(lab.sample.terms)
        if names != self._names.stringList():
            self._names.setStringList(names)
        for box, place in zip(self.axes, pair, strict=True):
            box.setCurrentIndex(place)
        is_drawn = pair[0] != pair[1]
        for name, scaling in landscape_scalings(lab).items():
            self.plots[name].setVisible(is_drawn)
            if is_drawn:
                self.plots[name].show_lab(lab, scaling, pair)
        if is_drawn:
            self.slice_note.setText(_about_the_slice(names, pair))
        else:
            self.slice_note.setText(tr("A landscape needs two different coefficients."))

    def show_moment(self, iteration: float) -> None:
        for plot in self.plots.values():
            plot.show_moment(iteration)

    def _choose(self) -> None:
        if self.results:
            across, up = (box.currentIndex() for box in self.axes)
            self.document.view.choose_landscape(self.results.sample.terms, (across, up))
            self.refresh()


def _about_the_slice(names: Sequence[str], pair: tuple[int, int]) -> str:
    notes = [tr("Rings join equal costs; ★ is the minimum.")]
    if held := [name[:_LONGEST_NAME] for at, name in enumerate(names[:_MOST_NAMED]) if at not in pair]:
        notes.append(tr("Held at their exact values: {names}", names=held))
    return sentences(notes)
