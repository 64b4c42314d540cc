"""What the ticked columns contributed, over all rows and over time."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLayout, QListWidget, QListWidgetItem

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.short_names import ON_A_BUTTON
from linreg_gui.fitting.predicting.contributions import contributors, suggested_contributors
from linreg_gui.fitting.results import Results
from linreg_gui.project.report import Asked
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.part_views import TextLabel
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.kit.text import describe, label, tip
from linreg_gui.ui.plots.bars import BarPlot
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.lines import LinesPlot
from linreg_gui.ui.plots.linking import attach
from linreg_gui.wording.sections.base import Section, paragraph
from linreg_gui.wording.sections.contributions import contributions_section
from linreg_gui.wording.topics.cases import ask_contributions

_CHOSEN = "contributors"
_SIDE_WIDTH = 220
_MOST_ROWS_IN_SIGHT = 7
_HEADER_MARGIN = 10


class ContributionsPage(SectionPage):
    why_not = later("Contributions need a column of numbers among the features, and a target that is not a date.")

    def applies_to(self, results: Results) -> bool:
        return bool(contributors(results.exact))

    def build(self) -> QLayout:
        self._offered: list[int] = []
        self.columns = QListWidget()
        describe(self.columns, tr("Columns to compare with zero"))
        self.columns.setUniformItemSizes(True)
        self.columns.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.columns.itemChanged.connect(self._choose)
        side = boxed(column(label(tr("Columns to compare with zero"), wrap=True), self.columns))
        side.setFixedWidth(_SIDE_WIDTH)
        answer = self._build_answer()
        return row(side, answer, margin=14, spacing=14, grow=answer)

    def _build_answer(self) -> QLayout:
        answer, remarks, method = TextLabel("heading"), TextLabel("warning"), TextLabel("muted")
        self.totals, self.bars, self.lines = ListingView(tr("Contributions")), BarPlot(), LinesPlot()
        attach(self.document, contributions=self.bars, contributions_over_time=self.lines)
        bars, over_time = PictureView(self.bars), PictureView(self.lines)
        self.place(answer=answer, remarks=remarks, totals=self.totals, bars=bars, over_time=over_time, method=method)
        pictures = row(bars, over_time, column(STRETCH), grow=bars)
        pictures.setStretchFactor(over_time, 2)
        return column(answer, remarks, self.totals, pictures, method, grow=pictures)

    def question(self) -> Asked | None:
        return ask_contributions(self._ticked()) if self.section and self._ticked() else None

    def show_results(self, results: Results) -> None:
        chosen, offered = self.document.view.controls.get(_CHOSEN, ()), contributors(results.exact)
        still_chosen = [feature.key for feature in offered if feature.key in chosen]

        def answer() -> tuple[list[int], Section]:
            keys = still_chosen or suggested_contributors(results.exact)
            return keys, contributions_section(results.exact, keys)

        def show(keys: list[int], section: Section) -> None:
            self._offered = [feature.key for feature in offered]
            with QSignalBlocker(self.columns):
                self.columns.clear()
                for feature in offered:
                    item = QListWidgetItem(results.sample.table.short_names.of(feature.name, ON_A_BUTTON), self.columns)
                    item.setToolTip(tip(feature.name))
                    item.setCheckState(Qt.CheckState.Checked if feature.key in keys else Qt.CheckState.Unchecked)
            self._show(section)

        self._offered = []
        self.in_background(answer, lambda answered: show(*answered))

    def _ticked(self) -> list[int]:
        return [
            key for at, key in enumerate(self._offered) if self.columns.item(at).checkState() == Qt.CheckState.Checked
        ]

    def _choose(self) -> None:
        results = self.results
        if results is None or not self._offered:
            return
        keys = self.document.view.controls[_CHOSEN] = self._ticked()
        if keys:
            self.in_background(lambda: contributions_section(results.exact, keys), self._show)
        else:
            self.lane.drop()
            parts = dict.fromkeys(("remarks", "totals", "bars", "over_time", "method"))
            self.show_section(
                Section("", {"answer": paragraph(tr("Tick a column to see what it contributed.")), **parts})
            )

    def _show(self, section: Section) -> None:
        self.show_section(section)
        rows = min(len(self.totals.listing.rows), _MOST_ROWS_IN_SIGHT)
        self.totals.setFixedHeight((rows + 1) * self.totals.verticalHeader().defaultSectionSize() + _HEADER_MARGIN)
