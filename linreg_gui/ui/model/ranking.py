"""The gains curve of a yes/no target, and what picking the rows above some chance would find and miss."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLayout, QSlider

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.results import Results
from linreg_gui.project.report import Asked
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.part_views import TextLabel
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.plots.chances import GainsPlot
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.linking import attach
from linreg_gui.wording.charts.chances import is_ranked
from linreg_gui.wording.sections.ranking import ranking_section
from linreg_gui.wording.topics.model import RANKING

# A rare answer needs finer steps near zero.
_THRESHOLDS = np.concatenate([np.arange(1, 10) / 10_000, np.arange(1, 100) / 1000, np.arange(10, 100) / 100])
_SIDE_WIDTH = 400


class RankingPage(SectionPage):
    why_not = later("Only a yes/no target can be ranked, and only if new rows of both answers can be predicted.")
    _asked: Asked | None = None

    def applies_to(self, results: Results) -> bool:
        return is_ranked(results.exact)

    def build(self) -> QLayout:
        plot = GainsPlot(tr("Gains curve"))
        attach(self.document, gains=plot)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        describe(self.slider, tr("Threshold"), tr("A lower threshold finds more cases, and picks more rows in vain."))
        self.slider.valueChanged.connect(self._choose)
        self._counts = ListingView(tr("Rows picked and missed"))
        verdict, threshold, outcome, source = TextLabel("answer"), TextLabel("heading"), TextLabel(), TextLabel("muted")
        gains = PictureView(plot)
        self.place(
            verdict=verdict, gains=gains, threshold=threshold, counts=self._counts, outcome=outcome, source=source
        )
        side = boxed(column(threshold, self.slider, self._counts, outcome, STRETCH, source, margin=6, spacing=12))
        side.setFixedWidth(_SIDE_WIDTH)
        below = row(gains, side, spacing=16, grow=gains)
        return column(verdict, below, margin=12, grow=below)

    def question(self) -> Asked | None:
        return self._asked

    def show_results(self, results: Results) -> None:
        fitted, ranking = results.exact, results.exact.analysis.ranking
        assert ranking is not None
        threshold = self.document.view.controls.get(f"threshold/{fitted.sample.target.name}") or ranking.usual_threshold
        # From where all rows are picked to where none is.
        lowest, highest = np.searchsorted(
            _THRESHOLDS, [min(ranking.chances[-1], threshold), max(ranking.chances[0], threshold)]
        )
        with QSignalBlocker(self.slider):
            self.slider.setRange(max(int(lowest) - 1, 0), min(int(highest), len(_THRESHOLDS) - 1))
            self.slider.setValue(int(np.abs(_THRESHOLDS - threshold).argmin()))
        self._asked = Asked(RANKING.name, {"target": fitted.sample.target.key, "threshold": float(threshold)})
        self.show_section(ranking_section(fitted, threshold))
        self._counts.fit_height()

    def _choose(self, place: int) -> None:
        if self.results:
            self.document.view.controls[f"threshold/{self.results.sample.target.name}"] = float(_THRESHOLDS[place])
            self.show_results(self.results)
