"""The sheets of coefficients and statistics."""

from linreg_gui.base.i18n import tr
from linreg_gui.export.sheets import Book
from linreg_gui.fitting.results import Results
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.runs import verdict
from linreg_gui.wording.tables import anova_listing, coefficient_listing, fit_listing


def add_result_sheets(book: Book, results: Results) -> None:
    coefficients, fit, anova = coefficient_listing(results), fit_listing(results), anova_listing(results.fitted)
    book.write_listing(book.sheet(coefficients.title), 0, coefficients)
    sheet = book.sheet(fit.title)
    row = book.write_listing(sheet, 0, fit)
    row = book.write_listing(sheet, row, anova) if anova.rows else row
    remarks = [verdict(results.lab, results.lab.run), *(notice.text for notice in results.notices)]
    book.write_listing(sheet, row, Listing("", [tr("Notices")], [[remark] for remark in remarks]))
