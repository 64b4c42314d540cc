"""The timing experiment: its button, its plot and what it found."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.lab.experiment import Timing, time_methods
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import owned_lane
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.plots.timings import TimingPlot
from linreg_gui.wording.lesson.descent import timing_sentences


class ExperimentView(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._controls = document.view.controls
        self._lane = owned_lane(document, self)
        self.start = button(tr("Time both methods"), self._toggle)
        self.plot = TimingPlot()
        self.finding = label(wrap=True)
        attach(document, timings=self.plot)
        self.plot.setMinimumHeight(330)
        self.plot.hide()
        self.setLayout(column(row(self.start, STRETCH), self.plot, self.finding))
        self._finish(self._controls.get("timings", ()))

    def _toggle(self) -> None:
        if self._lane.is_busy:
            self._lane.cancel()
            return
        self.start.setText(tr("Cancel"))
        self.finding.clear()
        self._lane.queue(Job(time_methods, self._finish, lambda _: self._finish(()), self._draw, tr("Timing…")))

    def _draw(self, timings: Sequence[Timing]) -> None:
        self.plot.show()
        self.plot.show_timings(timings)

    def _finish(self, timings: Sequence[Timing]) -> None:
        self.start.setText(tr("Time both methods"))
        if timings:
            self._controls["timings"] = timings
            self._draw(timings)
            self.finding.setText(sentences(timing_sentences(timings)))
