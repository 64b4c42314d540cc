"""The next periods of a series."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLayout, QSpinBox, QWidget

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.export.delimited import as_cells
from linreg_gui.fitting.checks.base import log_offer
from linreg_gui.fitting.future import MOST_PERIODS, Future, next_periods, time_offers
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.terms import Feature
from linreg_gui.ui.kit.binding import keep
from linreg_gui.ui.kit.controls import button, combo, fix_buttons
from linreg_gui.ui.kit.layout import STRETCH, Flow, clear_layout, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.plots.forecast import ForecastPlot
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.predict.form_page import FormPage
from linreg_gui.wording.predictions import about_the_future, future_listing


class FuturePage(FormPage):
    why_not = later("The table has no column of dates or periods. Name one in Model, under Options, Standard errors.")

    def applies_to(self, results: Results) -> bool:
        return results.exact.analysis.dependence.time is not None and results.sample.target.kind == Kind.NUMBER

    def build(self) -> QLayout:
        self._asked: dict[Feature, float] = {}
        self.count, self.series = QSpinBox(minimum=1, maximum=MOST_PERIODS, value=12), combo(tr("Series"), letters=14)
        describe(self.count, tr("Periods ahead"))
        keep(self.document, "periods", self.count)
        self.count.valueChanged.connect(self.recalculate)
        self.series.activated.connect(self.recalculate)
        self.listing, self.plot, self.remarks = (
            ListingView(tr("Next periods")),
            ForecastPlot(),
            label(role="muted", wrap=True),
        )
        attach(self.document, forecast=self.plot)
        copy = button(tr("Copy as cells"), self._copy)
        self._fields, self._offers = self.make_form(), Flow()
        left = column(
            row(label(tr("Periods ahead")), self.count, self.series, STRETCH, copy),
            self._fields,
            self.listing,
            grow=self.listing,
        )
        right = column(self.remarks, self._offers, self.plot, grow=self.plot)
        return row(left, right, margin=14, spacing=24, grow=(left, right))

    def first_field(self) -> QWidget:
        return self.count

    def asked(self, sample: Sample) -> Iterable[Feature]:
        return [one for one in self._asked if sample.inputs.features.get(one.key) == one]

    def calculate(self, results: Results) -> None:
        def offers() -> list[Fix]:
            """Swings that grow with the level are missed unless the logarithm is predicted."""
            is_uneven = results.exact.analysis.has_uneven_spread
            return [*time_offers(results.sample), *log_offer(results.sample) * is_uneven]

        ahead = partial(
            next_periods,
            results.exact,
            self.document.view.typed_point(results.sample),
            self.count.value(),
            self.series.currentText(),
        )
        self.in_background(lambda: (ahead(), offers()), lambda found: self._show(results.sample, *found))

    def _show(self, sample: Sample, future: Future, fixes: list[Fix]) -> None:
        self.listing.show_listing(future_listing(sample, future))
        self.plot.show_future(future, sample)
        self.remarks.setText(sentences(about_the_future(sample, future)))
        if future.all_series != tuple(map(self.series.itemText, range(self.series.count()))):
            self.series.clear()
            self.series.addItems(future.all_series)
        self.series.setCurrentText(future.series)
        self.series.setVisible(bool(future.all_series))
        clear_layout(self._offers)
        for offer in fix_buttons(fixes, self.document, "link"):
            self._offers.addWidget(offer)
            offer.show()
        self._fields.setFixedHeight(min(36 * len(future.asked) + 34 * self.search.isVisibleTo(self._fields), 220))
        taken = {feature.key: value for feature, value in future.asked.items()}
        is_new = future.asked.keys() != self._asked.keys() or any(
            self.point.get(key) != value
            for key, value in taken.items()
            if key not in self.document.view.typed_point(sample)
        )
        self._asked = future.asked
        if is_new and self.point:
            self.point |= taken
            self.fill_form()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(as_cells([self.listing.listing.headings, *self.listing.listing.rows]))
