"""The coefficients alone: as CSV, xlsx or clipboard cells."""

from collections.abc import Sequence
from pathlib import Path

from linreg_gui.analysis.messages import message
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.tables import Listing, Value, anova_listing, coefficient_listing, fit_listing
from linreg_gui.analysis.verdicts import verdict
from linreg_gui.export.delimited import as_cells, write_csv
from linreg_gui.export.guard import require_exportable
from linreg_gui.export.sheets import Book, new_book
from linreg_gui.i18n import tr


def coefficient_cells(results: Results) -> str:
    return as_cells(_rows(results))


def write_coefficients_csv(results: Results, path: Path) -> None:
    write_csv(_rows(results), path)


def write_coefficients_xlsx(results: Results, path: Path) -> None:
    require_exportable(results)
    with new_book(path) as book:
        add_result_sheets(book, results)


def add_result_sheets(book: Book, results: Results) -> None:
    coefficients, fit, anova = coefficient_listing(results), fit_listing(results), anova_listing(results)
    book.write_listing(book.sheet(coefficients.title), 0, coefficients)
    sheet = book.sheet(fit.title)
    row = book.write_listing(sheet, 0, fit)
    row = book.write_listing(sheet, row, anova) if anova.rows else row
    remarks = [verdict(results.study, results.run), *map(message, results.notices)]
    book.write_listing(sheet, row, Listing("", [tr("Notices")], [[remark] for remark in remarks]))


def _rows(results: Results) -> list[Sequence[Value]]:
    require_exportable(results)
    listing = coefficient_listing(results)
    return [listing.headings, *listing.rows]
