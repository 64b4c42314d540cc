"""The result in plain words, beside the columns that matter most."""

from html import escape

from PySide6.QtWidgets import QFrame, QLayout, QTextBrowser

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.results import Results
from linreg_gui.ui.kit.layout import column, row
from linreg_gui.ui.kit.page import ResultPage
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.plots.bars import BarPlot
from linreg_gui.ui.plots.linking import attach
from linreg_gui.wording.charts.base import Bars
from linreg_gui.wording.charts.effects import EFFECTS
from linreg_gui.wording.explanation import about_the_fit, about_the_terms


class ExplainPage(ResultPage):
    def build(self) -> QLayout:
        self.text, self.plot = QTextBrowser(), BarPlot(tr("Which columns matter most"))
        describe(self.text, tr("In plain words"))
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        attach(self.document, effects=self.plot)
        words = column(label(tr("The exact solution in plain words"), "heading"), self.text)
        return row(words, self.plot, margin=10, spacing=16, grow=(words, self.plot))

    def show_results(self, results: Results) -> None:
        self.in_background(
            lambda: (about_the_fit(results.exact), about_the_terms(results.exact), EFFECTS.make(results.exact)),
            self._show,
        )

    def _show(self, found: tuple[list[str], list[str], Bars]) -> None:
        fit, terms, bars = found
        items = "".join(f'<li style="margin-bottom: 4px">{escape(sentence)}</li>' for sentence in terms)
        self.text.setHtml(
            f'<p>{escape(sentences(fit))}</p><ul style="-qt-list-indent: 0; margin-left: 16px">{items}</ul>'
        )
        self.plot.show_bars(bars)
