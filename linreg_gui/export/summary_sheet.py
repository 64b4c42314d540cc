"""The workbook's first sheet, for a reader who will look at no other."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.export.number_formats import target_format
from linreg_gui.export.sheets import Book
from linreg_gui.fitting.results import Results
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.explanation import about_the_columns, about_the_fit
from linreg_gui.wording.hand_over import question, row_facts, source_facts, warnings_of
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.method import about_the_choices, about_the_errors
from linreg_gui.wording.predictions import predicted_name
from linreg_gui.wording.runs import about_whose_conclusions, verdict
from linreg_gui.wording.searches import about_the_search
from linreg_gui.wording.tables import r2_name
from linreg_gui.wording.verdict import importances, verdict_sentences

_COLUMNS, _WIDTH, _CHART_ROWS = 4, 100, 17
_MOST_POINTS, _MOST_SENTENCES = 1000, 12
_BLUE, _AMBER = "#1F6FC4", "#935C00"


class SummarySheet:
    def __init__(self, book: Book, results: Results) -> None:
        self.book, self.results, self.row = book, results, 0
        self.sheet = book.sheet(tr("Summary"), first_width=40, width=20, columns=_COLUMNS)
        self.sheet.set_portrait()
        self.sheet.fit_to_pages(1, 1)
        self.sheet.hide_gridlines(2)

    def write(self) -> None:
        results, exact = self.results, self.results.exact
        self._text(question(results.sample), bold=True, font_size=16)
        self._text(" · ".join(source_facts(results)), font_color="#5F6B7A")
        if not results.lab.run.is_finished:
            self._text(verdict(results.lab, results.lab.run), font_color=_AMBER, bold=True)
        whose = about_whose_conclusions(results.lab.run)
        self._section(tr("Verdict"), [*whose, *verdict_sentences(exact)])
        figures = {
            r2_name(exact): (exact.r2, "0.000"),
            tr("Error on new rows"): (exact.analysis.validation.error, target_format(results.sample, True)),
        }
        for name, (value, form) in figures.items():
            self.book.write_row(self.sheet, self.row, [name])
            self.book.write_row(self.sheet, self.row, [value], self.book.style(num_format=form, bold=True), start=1)
            self.row += 1
        self._section(tr("Equation"), [equation_text(results.fitted, most=20), *about_the_choices(exact)])
        effects = [
            *whose,
            sentences(about_the_fit(exact)),
            *about_the_columns(exact)[:_MOST_SENTENCES],
            *about_the_search(exact),
        ]
        self._section(tr("What matters most"), effects)
        self._section(tr("Warnings and checks"), [*warnings_of(results), about_the_errors(exact)])
        self._section(tr("Rows"), row_facts(results))

    def add_charts(self) -> None:
        """Their figures go on a sheet of their own, after all the others."""
        fitted, sample = self.results.fitted, self.results.sample
        data, picked = self.book.sheet(tr("Chart data")), sample.spread_rows(_MOST_POINTS)
        columns = importances(self.results.exact)[:10] if len(sample.terms.features) > 1 else []
        actual, predicted = sample.actual[picked].tolist(), fitted.in_units(fitted.fitted_values[picked]).tolist()
        headings = [
            tr("Column"),
            tr("R² lost without it"),
            tr("Actual {target}", target=sample.target.name),
            predicted_name(sample),
        ]
        rows = zip_longest([one[0] for one in columns], [one[1] for one in columns], actual, predicted, fillvalue="")
        self.book.write_listing(data, 0, Listing("", headings, list(rows)))
        self.row += 1
        points = self._chart("scatter", tr("Predictions"), headings[2], headings[3], target_format(sample))
        marker = {"type": "circle", "size": 4, "fill": {"color": _BLUE, "transparency": 40}, "border": {"none": True}}
        series = _series(data.name, 2, actual, predicted)
        # The actual values against themselves: the line on which a perfect prediction lies.
        perfect = {"values": series["categories"], "values_data": actual, "line": {"color": "#9AA5B3", "width": 1}}
        points.add_series(series | perfect | {"marker": {"type": "none"}})
        points.add_series(series | {"marker": marker})
        self._insert(points, 0)
        if columns:
            bars = self._chart("bar", tr("Which columns matter most"), headings[1], "", "0.00")
            bars.add_series(
                _series(data.name, 0, [one[0] for one in columns], [one[1] for one in columns])
                | {"fill": {"color": _BLUE}, "gap": 60}
            )
            self._insert(bars, 360)
        self.sheet.print_area(0, 0, self.row + _CHART_ROWS, _COLUMNS - 1)

    def _chart(self, kind: str, title: str, across: str, up: str, form: str) -> Any:
        chart, font = self.book.workbook.add_chart({"type": kind}), {"size": 9, "bold": False}
        chart.set_title({"name": title, "name_font": {"size": 11}})
        chart.set_legend({"none": True})
        chart.set_size({"width": 355, "height": 20 * _CHART_ROWS})
        grid = {"visible": True, "line": {"color": "#E4E8EE"}}
        axis = {"name_font": font, "num_font": font, "major_gridlines": grid, "label_position": "low"}
        # A name with = in front or a ! in it would be taken for a reference.
        slanted = {"num_font": font | {"rotation": -45}} if up else {"label_position": "high"}
        chart.set_x_axis(axis | slanted | {"name": f" {across}".replace("!", "！"), "num_format": form})
        chart.set_y_axis(
            axis
            | (
                {"name": f" {up}".replace("!", "！"), "num_format": form}
                if up
                else {"reverse": True, "major_gridlines": {"visible": False}}
            )
        )
        return chart

    def _insert(self, chart: Any, offset: int) -> None:
        self.sheet.insert_chart(self.row, 0, chart, {"x_offset": offset})

    def _text(self, text: str, **look: Any) -> None:
        self.book.write_text_across(self.sheet, self.row, text, _COLUMNS, _WIDTH, **look)
        self.row += 1

    def _section(self, title: str, lines: Sequence[str]) -> None:
        self.row += 1
        self._text(title, bold=True, font_size=12, font_color=_BLUE, bottom=1, bottom_color="#D5DBE3")
        for line in lines:
            self._text(line, **{"font_color": _AMBER} if line.startswith("⚠") else {})


def _series(sheet: str, column: int, first: Sequence[Value], second: Sequence[Value]) -> dict[str, Any]:
    ranges = {name: [sheet, 1, at, len(first), at] for at, name in enumerate(("categories", "values"), column)}
    return ranges | {"categories_data": list(first), "values_data": list(second)}
