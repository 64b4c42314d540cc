"""The sheets of coefficients and statistics."""

from typing import Any

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import Severity
from linreg_gui.data.words import text_width
from linreg_gui.export.sheets import HEADING, Book
from linreg_gui.fitting.results import Results
from linreg_gui.wording.groups import about_the_groups, group_listing
from linreg_gui.wording.hand_over import accompanying_lines
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.runs import verdict
from linreg_gui.wording.tables import anova_listing, coefficient_listing, column_listing, fit_listing


def add_result_sheets(book: Book, results: Results) -> None:
    coefficients, fit = coefficient_listing(results, with_classical=True), fit_listing(results)
    add_listing_sheet(book, coefficients, 15)
    sheet, row = book.sheet(fit.title, columns=6), 0
    for listing in (fit, column_listing(results.exact), anova_listing(results.fitted)):
        row = book.write_listing(sheet, row, listing) if listing.rows else row
    book.write_text_across(sheet, row, tr("Notices"), 6, 117, **HEADING)
    remarks = [one.text for one in results.notices if one.severity == Severity.REMARK]
    for at, line in enumerate([verdict(results.lab, results.lab.run), *accompanying_lines(results), *remarks], row + 1):
        book.write_text_across(sheet, at, line, 6, 117)
    if groups := results.groups:
        sheet = add_listing_sheet(book, listing := group_listing(results.sample, groups), 20)
        book.write_text_across(
            sheet, len(listing.rows) + 2, sentences(about_the_groups(results.sample, groups)), 6, 130
        )


def add_listing_sheet(book: Book, listing: Listing, width: int) -> Any:
    widest = max((text_width(str(row[0])) for row in listing.rows[:500]), default=0)
    sheet = book.sheet(listing.title, min(max(widest + 2, 20), 60), width, len(listing.headings))
    sheet.freeze_panes(1, 1)
    sheet.repeat_rows(0)
    book.write_listing(sheet, 0, listing)
    return sheet
