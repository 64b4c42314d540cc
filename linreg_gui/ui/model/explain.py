"""The result in plain words, beside the columns that matter most."""

from functools import partial

from PySide6.QtWidgets import QLayout

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.estimators.trials import is_tried
from linreg_gui.fitting.results import Results
from linreg_gui.ui.kit.layout import column, row
from linreg_gui.ui.kit.part_views import MessageList, TextView
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.plots.bars import BarPlot
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.linking import attach
from linreg_gui.wording.sections.explain import explain_section


class ExplainPage(SectionPage):
    def build(self) -> QLayout:
        self.text, self.method = TextView(tr("In plain words")), TextView(tr("How far to trust it"))
        self.plot = BarPlot(tr("Which columns matter most"))
        attach(self.document, effects=self.plot)
        messages, effects = MessageList(self.document), PictureView(self.plot)
        self.place(words=self.text, messages=messages, method=self.method, effects=effects)
        heading = label(tr("How far to trust it"), "heading")
        side = column(heading, messages, self.method, effects, grow=(self.method, effects))
        side.setStretchFactor(effects, 2)
        layout = row(self.text, side, margin=10, spacing=16)
        layout.setStretchFactor(self.text, 4)
        layout.setStretchFactor(side, 3)
        return layout

    def subject(self, results: Results) -> object:
        return super().subject(results), is_tried(results.exact)

    def show_results(self, results: Results) -> None:
        self.in_background(partial(explain_section, results), self.show_section)
