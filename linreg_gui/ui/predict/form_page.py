"""A page with a field for each input. What is typed is shared by all such pages."""

from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.words import folded
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.ui.kit.binding import keep
from linreg_gui.ui.kit.dialog import line_edit
from linreg_gui.ui.kit.layout import STRETCH, boxed, clear_layout, column, scrolling
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.predict.form import InputRow

_MOST_FIELDS = 20


class FormPage(SectionPage):
    _wants_focus = False

    def make_form(self) -> QWidget:
        self.rows: list[InputRow] = []
        self.point: dict[int, float] = {}
        self.featured: int | None = None
        self.search, self._form = line_edit(tr("Search the columns")), column(spacing=6)
        self.search.setPlaceholderText(tr("Search the columns; those not listed stay at typical values"))
        keep(self.document, "predict search", self.search)
        self.search.textChanged.connect(self.fill_form)
        self.after_form: list[QWidget] = []
        return boxed(column(self.search, fields := scrolling(boxed(column(self._form, STRETCH))), grow=fields))

    def asked(self, sample: Sample) -> Iterable[Feature]:
        return sample.inputs.features.values()

    def calculate(self, results: Results) -> None:
        raise NotImplementedError

    def focus_input(self, key: int | None) -> None:
        """The user has come to this input."""

    def enter(self) -> None:
        """The form may still be on its way."""
        self._wants_focus = True
        self.setFocus()
        self._focus_form()

    def subject(self, results: Results) -> object:
        return super().subject(results), results.lab.run.is_finished

    def hideEvent(self, event: QHideEvent) -> None:
        """Another page may change the values."""
        super().hideEvent(event)
        self.forget()

    def show_results(self, results: Results) -> None:
        self.point = {}
        self.in_background(lambda: results.sample.typical_point, self._adopt)

    def fill_form(self) -> None:
        if self.results is None or not self.point:
            return
        wanted, sample = folded(self.search.text()), self.results.sample
        matching = [feature for feature in self.asked(sample) if wanted in folded(feature.name)]
        clear_layout(self._form)
        self.rows = [self._input_row(sample, feature) for feature in matching[:_MOST_FIELDS]]
        for line in self.rows:
            line.changed.connect(self._change)
            line.entered.connect(self.focus_input)
            self._form.addWidget(line)
            line.show()
        for before, after in pairwise([self.search, *(line.field for line in self.rows), *self.after_form]):
            self.setTabOrder(before, after)
        self._focus_form()
        self.recalculate()

    def recalculate(self) -> None:
        if self.results and self.point:
            self.calculate(self.results)

    def first_field(self) -> QWidget | None:
        return self.rows[0].field if self.rows else None

    def _input_row(self, sample: Sample, feature: Feature) -> InputRow:
        value, text = self.document.view.typed.get(feature.meaning, (self.point[feature.key], ""))
        return InputRow(feature, sample.table, sample.spans[feature.key], value, text)

    def _focus_form(self) -> None:
        if self._wants_focus and self.results and self.point and (field := self.first_field()):
            self._wants_focus = False
            field.setFocus(Qt.FocusReason.TabFocusReason)

    def _adopt(self, typical: dict[int, float]) -> None:
        assert self.results is not None
        self.point = typical | self.document.view.typed_point(self.results.sample)
        self._wants_focus |= any(line.field.hasFocus() for line in self.rows)
        self.search.setVisible(len(typical) > _MOST_FIELDS or bool(self.search.text()))
        self.fill_form()

    def _change(self, feature: Feature, value: float, text: str) -> None:
        self.document.view.typed[feature.meaning] = value, text
        self.featured = feature.key
        # It is empty while the typical values are on their way.
        if self.point:
            self.point = self.point | {feature.key: value}
        self.recalculate()
