"""The same model for each group, side by side."""

from dataclasses import replace

from PySide6.QtWidgets import QLayout, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.estimators.groups import Groups
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.report import Asked
from linreg_gui.ui.kit.controls import combo
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.part_views import TextLabel
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.plots.bars import BarPlot
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.linking import attach
from linreg_gui.wording.groups import group_terms
from linreg_gui.wording.sections.groups import groups_section, term_picture
from linreg_gui.wording.topics.model import GROUPS

_MOST_OFFERED = 2000


class GroupsPage(SectionPage):
    def build(self) -> QLayout:
        self.by, self.term = combo(tr("Fit separately for each"), letters=20), combo(tr("Term"), letters=24)
        self.by.activated.connect(self._choose)
        self.term.activated.connect(self._draw)
        self.words, self.listing = TextLabel("heading"), ListingView(tr("By group"))
        self.plot = BarPlot(tr("By group"))
        attach(self.document, groups=self.plot)
        picture = PictureView(self.plot)
        self.place(verdict=self.words, listing=self.listing, picture=picture)
        side = column(row(label(tr("Term"), "muted"), self.term, STRETCH), picture, grow=picture)
        body = row(self.listing, side, spacing=16)
        body.setStretchFactor(self.listing, 3)
        body.setStretchFactor(side, 2)
        self._body, self._filler = boxed(body), QWidget()
        top = row(label(self.by.accessibleName()), self.by, STRETCH)
        return column(top, self.words, self._body, self._filler, margin=10, spacing=8, grow=(self._body, self._filler))

    def subject(self, results: Results) -> object:
        return results.sample

    def question(self) -> Asked | None:
        return Asked(GROUPS.name, {"by": self.by.currentData(), "term": self.term.currentText()})

    def show_results(self, results: Results) -> None:
        sample, groups = results.sample, results.groups
        self._offer_columns(sample)
        self._body.setVisible(groups is not None)
        self._filler.setVisible(groups is None)
        if groups is None:
            self.show_section(None)
            self.words.setText(
                tr(
                    "Choose a column, such as the shop or the region, to see whether the effects differ between its "
                    "groups."
                )
            )
        else:
            self.show_section(groups_section(sample, groups))
            self._offer_terms(sample, groups)
            self._draw()

    def _offer_columns(self, sample: Sample) -> None:
        """Categories come first."""
        others = [other for other in sample.table.columns[:_MOST_OFFERED] if other.key != sample.target.key]
        self.by.clear()
        self.by.addItem(tr("(no groups)"), None)
        for other in sorted(others, key=lambda other: not sample.spec.is_category(other)):
            self.by.addItem(other.name, other.key)
        self.by.setCurrentIndex(max(self.by.findData(sample.spec.by), 0))

    def _offer_terms(self, sample: Sample, groups: Groups) -> None:
        """The term that was shown stays so. Otherwise it is the first that is not the intercept."""
        earlier = self.term.currentText()
        self.term.clear()
        self.term.addItems(group_terms(sample, groups))
        place = self.term.findText(earlier)
        if place < 0:
            place = next((at for at, term in enumerate(groups.terms) if term is not None), 0)
        self.term.setCurrentIndex(place)

    def _choose(self, at: int) -> None:
        self.document.choose(replace(self.document.project.spec, by=self.by.itemData(at)))

    def _draw(self) -> None:
        if self.results and self.results.groups and self.term.currentIndex() >= 0:
            self.show_parts(picture=term_picture(self.results.sample, self.results.groups, self.term.currentIndex()))
