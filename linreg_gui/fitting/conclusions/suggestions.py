"""What the user may have meant, though nothing is wrong with the model as it stands."""

import numpy as np

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.roles.choices import chosen_role
from linreg_gui.data.roles.date_parts import DatePart
from linreg_gui.data.roles.headings import sounds_like_categories
from linreg_gui.data.roles.places import date_part_columns
from linreg_gui.data.rules.labels import NO
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.fitting.conclusions.family_offers import family_suggestions
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.model.diagnostics import group_test
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.fixes import AsCategories, PredictAnswer
from linreg_gui.project.usual_columns import date_from, first_month, is_named_by_its_end

_JUDGED_ROWS, _JUDGED_FEATURES = 20_000, 200
_FEWEST_CODES, _MOST_CODES, _ROWS_PER_CODE = 3, 20, 4
# Codes 1, 2, 3 give themselves away if their means leave the line this clearly, and by this share of the residuals.
_OFF_THE_LINE_P, _OFF_THE_LINE_SHARE = 0.001, 0.05


def suggestions(fitted: Fitted) -> list[tuple[str, Fix]]:
    sample, offers = fitted.sample, list[tuple[str, Fix]]()
    if sample.answers and folded(sample.answers[1]) in NO:
        words = later("“{answer}” counts as 1, so a positive effect makes it more likely.")
        offers.append((tr(words, answer=sample.answers[1]), PredictAnswer(sample.target.key, *sample.answers)))
    if date := _date_in_parts(sample.table):
        offers.append(date)
    if coded := coded_columns(fitted):
        offers.append((_about_codes(sample.table.column(coded[0].key)), AsCategories(coded[0].key)))
    return offers + family_suggestions(fitted)


def _about_codes(column: Column) -> str:
    """The values can't tell codes from a count, so neither sentence says which they are."""
    if sounds_like_categories(column):
        words = later("{name} is fitted as an amount. If its numbers are only codes, treat them as categories.")
    else:
        words = later("The steps of {name} don't all have the same effect. As categories, each value gets its own.")
    return tr(words, name=column.name)


def _date_in_parts(table: Table) -> tuple[str, Fix] | None:
    parts = date_part_columns(table)
    if not parts or any(column.kind == Kind.DATE for column in table.columns):
        return None
    year, month = parts[DatePart.YEAR], parts[DatePart.MONTH]
    first = first_month(year, month, table)
    example = int(year.cells.numbers[~np.isnan(year.cells.numbers)][0])
    start_year = example - 1 if is_named_by_its_end(year, first) else example
    start = f"{start_year}-{first:02}"
    words = later("{year} and {month} together make a date, which can be a column of its own.")
    lines = [
        tr(words, year=year.name, month=month.name),
        tr("{year} {value} is taken to begin in {start}.", year=year.name, value=str(example), start=start),
    ]
    return sentences(lines), date_from(year, month, parts.get(DatePart.DAY), first)


def coded_columns(fitted: Fitted) -> list[Feature]:
    """A few whole values, with a name that says so, or whose means are far from a line."""
    sample, coded = fitted.sample, []
    rows = sample.spread_rows(_JUDGED_ROWS)
    for key, feature in list(sample.terms.features.items())[:_JUDGED_FEATURES]:
        column = sample.table.column(key)
        is_plain_number = feature.kind == Kind.NUMBER and sample.spec.features[key] == [Variable(key)]
        if not is_plain_number or feature.unit.symbol or chosen_role(column) == Role.MEASURE:
            continue
        distinct, codes = np.unique(sample.values[key][sample.rows[rows]], return_inverse=True)
        are_few = _FEWEST_CODES <= len(distinct) <= min(_MOST_CODES, len(rows) / _ROWS_PER_CODE)
        if not are_few or (distinct != np.rint(distinct)).any():
            continue
        share, p = group_test(fitted.residuals[rows], codes)
        is_counted = distinct[0] in (0, 1) and np.ptp(distinct) == len(distinct) - 1
        if sounds_like_categories(column) or (is_counted and p < _OFF_THE_LINE_P and share > _OFF_THE_LINE_SHARE):
            coded.append(feature)
    return coded
