"""The same model for each group, side by side."""

from dataclasses import replace

from PySide6.QtWidgets import QLayout, QWidget

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.results import Results
from linreg_gui.ui.kit.controls import combo
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.page import ResultPage
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.plots.bars import BarPlot
from linreg_gui.ui.plots.linking import attach
from linreg_gui.wording.groups import about_the_groups, group_bars, group_listing, group_terms


class GroupsPage(ResultPage):
    def build(self) -> QLayout:
        self.by, self.term = combo(tr("Fit separately for each"), letters=20), combo(tr("Term"), letters=24)
        self.by.activated.connect(self._choose)
        self.term.activated.connect(self._draw)
        self.words, self.listing, self.plot = (
            label(role="heading", wrap=True),
            ListingView(tr("By group")),
            BarPlot(tr("By group")),
        )
        attach(self.document, groups=self.plot)
        picture = column(row(label(tr("Term"), "muted"), self.term, STRETCH), self.plot, grow=self.plot)
        body = row(self.listing, picture, spacing=16)
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        self._body = boxed(body)
        self._filler = QWidget()
        top = row(label(self.by.accessibleName()), self.by, STRETCH)
        return column(top, self.words, self._body, self._filler, margin=10, spacing=8, grow=(self._body, self._filler))

    def subject(self, results: Results) -> object:
        return results.sample

    def show_results(self, results: Results) -> None:
        sample, groups = results.sample, results.groups
        others = (one for one in sample.table.columns[:2000] if one.key != sample.target.key)
        self.by.clear()
        self.by.addItem(tr("(no groups)"), None)
        for one in sorted(others, key=lambda one: not sample.spec.is_category(one)):
            self.by.addItem(one.name, one.key)
        self.by.setCurrentIndex(max(self.by.findData(sample.spec.by), 0))
        self._body.setVisible(groups is not None)
        self._filler.setVisible(groups is None)
        if groups is None:
            self.words.setText(
                tr(
                    "Choose a column, such as the shop or the region, to see whether the effects differ between its "
                    "groups."
                )
            )
            return
        self.words.setText(sentences(about_the_groups(sample, groups)))
        self.listing.show_listing(group_listing(sample, groups))
        earlier = self.term.currentText()
        self.term.clear()
        self.term.addItems(group_terms(sample, groups))
        self.term.setCurrentIndex(
            at if (at := self.term.findText(earlier)) >= 0 else min(int(groups.terms[0] is None), len(groups.terms) - 1)
        )
        self._draw()

    def _choose(self, at: int) -> None:
        self.document.choose(replace(self.document.project.spec, by=self.by.itemData(at)))

    def _draw(self) -> None:
        if self.results and self.results.groups and self.term.currentIndex() >= 0:
            self.plot.show_bars(group_bars(self.results.sample, self.results.groups, self.term.currentIndex()))
