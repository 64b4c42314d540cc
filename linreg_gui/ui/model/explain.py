"""The verdict, and then each column's effect in a sentence and a picture."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.estimators.trials import is_tried
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.report import Asked
from linreg_gui.ui.kit.layout import boxed, column, row
from linreg_gui.ui.kit.part_views import MessageList, TextLabel, TextView
from linreg_gui.ui.kit.section_page import IN_CONTROLS, SectionPage
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.model.effect_rows import EffectRows
from linreg_gui.wording.column_rows import ColumnRow, column_rows
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.sections.explain import explain_section, figures_section
from linreg_gui.wording.topics.columns import EXPLAIN

_SIDE_WIDTH = 300
_ROWS_USUALLY_IN_SIGHT = 4


class ExplainPage(SectionPage):
    def make_plots(self) -> Iterator[None]:
        self.rows = EffectRows(self.document)
        for _ in range(_ROWS_USUALLY_IN_SIGHT):
            self.rows.add_spare()
            yield

    def build(self) -> QLayout:
        self._rows_are_of: Sample | None = None
        self.text = TextView(tr("In plain words"))
        verdict, key = TextLabel("heading"), TextLabel("muted")
        doubt, messages = MessageList(self.document, stacked=False), MessageList(self.document)
        self.place(verdict=verdict, doubt=doubt, key=key, messages=messages, words=self.text)
        self.place(columns=IN_CONTROLS, pictures=IN_CONTROLS, figures=IN_CONTROLS)
        side = boxed(column(label(tr("How far to trust it"), "heading"), messages, self.text, grow=self.text))
        side.setFixedWidth(_SIDE_WIDTH)
        effects = column(key, self.rows, grow=self.rows)
        below = row(effects, side, spacing=14, grow=effects)
        return column(verdict, doubt, below, margin=10, spacing=8, grow=below)

    def subject(self, results: Results) -> object:
        return super().subject(results), is_tried(results.exact)

    def question(self) -> Asked:
        return Asked(EXPLAIN.name)

    def show_results(self, results: Results) -> None:
        """The advice comes later than the fit, and leaves the rows as they are."""
        rows = list(self.rows.rows) if results.sample is self._rows_are_of else None
        self.in_background(partial(_explained, results, rows), partial(self._show, results.sample))

    def _show(self, sample: Sample, explained: tuple[Section, list[ColumnRow]]) -> None:
        section, rows = explained
        self._rows_are_of = sample
        self.show_section(section)
        self.rows.show_rows(rows)


def _explained(results: Results, rows: list[ColumnRow] | None) -> tuple[Section, list[ColumnRow]]:
    """A copy has nothing to hover over, so it ends with the figures."""
    rows = rows or column_rows(results.exact)
    return explain_section(results, rows).with_parts(figures=figures_section(results.exact)), rows
