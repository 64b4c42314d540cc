"""The result as a readable table for a terminal."""

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.data.words import text_width
from linreg_gui.export.table_file import table_rows
from linreg_gui.fitting.predicting.new_rows import NewRows
from linreg_gui.fitting.predicting.totals import total_of
from linreg_gui.fitting.results import Results
from linreg_gui.model.run import Status
from linreg_gui.wording.advice import advice_lines
from linreg_gui.wording.check_lines import check_lines
from linreg_gui.wording.coefficients import coefficient_listing
from linreg_gui.wording.equation import equation_text
from linreg_gui.wording.groups import group_listing
from linreg_gui.wording.listing import Listing, lacking_tails, shown
from linreg_gui.wording.new_rows import about_looking_back, about_the_total, prediction_columns
from linreg_gui.wording.predictions import prediction_listing
from linreg_gui.wording.runs import about_whose_conclusions, verdict
from linreg_gui.wording.sections.explain import all_sentences
from linreg_gui.wording.tables import anova_listing, column_listing, fit_listing

_MOST_TERMS = 20


def plain_text(results: Results, other: NewRows | None = None) -> str:
    ending = verdict(results.lab, results.lab.run)
    if results.lab.run.status == Status.DIVERGED:
        return ending
    listings = [column_listing(results.exact), anova_listing(results.fitted), prediction_listing(results.fitted)]
    if results.groups:
        listings.append(group_listing(results.sample, results.groups))
    if other:
        listings.append(_other_file_listing(other))
    total = total_of(other) if other else None
    parts = [
        equation_text(results.fitted, numerals.rounded, most=_MOST_TERMS),
        _aligned(coefficient_listing(results)),
        *about_whose_conclusions(results.lab.run),
        *(_aligned(listing) for listing in listings if listing.rows),
        *([about_the_total(other, total)] if other and total else []),
        *([caveat] if other and (caveat := about_looking_back(other)) else []),
        "\n".join(f"{name}: {shown(value)}" for name, value in fit_listing(results).rows),
        "\n".join(all_sentences(results)),
        "\n".join([*check_lines(results.exact), *advice_lines(results.exact)]),
        ending,
    ]
    return "\n\n".join(parts)


def _other_file_listing(other: NewRows) -> Listing:
    added = prediction_columns(other)
    numbered = zip(other.table.row_numbers, table_rows(added, range(len(other.table))), strict=True)
    rows = [[str(number), *values] for number, values in numbered]
    return Listing("", [tr("Row"), *(column.name for column in added)], rows)


def _aligned(listing: Listing) -> str:
    rows = [list(listing.headings)]
    for values, gaps in zip(listing.rows, lacking_tails(listing), strict=True):
        rows.append([shown(value) + " " * len(gap) for value, gap in zip(values, gaps, strict=True)])
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for first, *others in rows:
        padded = (" " * (width - text_width(text)) + text for text, width in zip(others, widths[1:], strict=True))
        lines.append("  ".join([first + " " * (widths[0] - text_width(first)), *padded]).rstrip())
    return "\n".join(lines)
