"""What the user may have meant, though nothing is wrong with the model as it stands."""

import re

import numpy as np

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.rules.labels import NO
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.model.diagnostics import group_test
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.fixes import AsCategories, PredictAnswer
from linreg_gui.project.usual_columns import date_from, first_month, is_named_by_its_end

_CODED = re.compile(
    r"(.*[^a-z])?(region|type|class|group|code|category|origin|district|zone|brand|kind|season|site|diet|treatment"
    r"|variety|method|machine|operator|shift)([^a-z].*)?|.*(区分|種別|地域|地区|コード|分類|種類|品種|処理|群)"
)
_YEAR, _MONTH = re.compile("year|yr|fy|fiscal year|jahr|年|年度|西暦"), re.compile("month|monat|月")
_DAY = re.compile("day|tag|日")


def suggestions(fitted: Fitted) -> list[tuple[str, Fix]]:
    sample, found = fitted.sample, list[tuple[str, Fix]]()
    if sample.answers and folded(sample.answers[1]) in NO:
        words = later("“{answer}” counts as 1, so a positive effect makes it more likely.")
        found.append((tr(words, answer=sample.answers[1]), PredictAnswer(sample.target.key, *sample.answers)))
    words = later("{name} looks like codes for categories, and not like an amount.")
    coded = [(tr(words, name=one.name), AsCategories(one.key)) for one in coded_columns(fitted)[:1]]
    return [*found, *_date_in_parts(sample.table), *coded]


def _date_in_parts(table: Table) -> list[tuple[str, Fix]]:
    def named(name: re.Pattern[str], wanted: range) -> Column | None:
        columns = (one for one in table.columns[:200] if one.kind == Kind.NUMBER and name.fullmatch(folded(one.name)))
        values = {one: one.cells.numbers[:5000][~np.isnan(one.cells.numbers[:5000])] for one in columns}
        return next((one for one, own in values.items() if len(own) and np.isin(own, wanted).all()), None)

    year, month = named(_YEAR, range(1900, 2200)), named(_MONTH, range(1, 13))
    if not (year and month) or any(one.kind == Kind.DATE for one in table.columns):
        return []
    words = later("{year} and {month} together make a date. With it, Linreg can follow seasons and predict ahead.")
    first = first_month(year, month, table)
    own = int(year.cells.numbers[~np.isnan(year.cells.numbers)][0])
    start = f"{own - is_named_by_its_end(year, first)}-{first:02}"
    lines = [
        tr(words, year=year.name, month=month.name),
        tr("{year} {value} is taken to begin in {start}.", year=year.name, value=str(own), start=start),
    ]
    return [(sentences(lines), date_from(year, month, named(_DAY, range(1, 32)), first))]


def coded_columns(fitted: Fitted) -> list[Feature]:
    """A few whole values, with a name that says so, or whose means are far from a line."""
    sample, found = fitted.sample, []
    rows = sample.spread_rows(20_000)
    for key, feature in list(sample.terms.features.items())[:200]:
        if feature.kind != Kind.NUMBER or feature.unit.symbol or sample.spec.features[key] != [Variable(key)]:
            continue
        distinct, codes = np.unique(sample.values[key][sample.rows[rows]], return_inverse=True)
        if 3 <= len(distinct) <= min(20, len(rows) / 4) and (distinct == np.rint(distinct)).all():
            share, p = group_test(fitted.residuals[rows], codes)
            is_counted = distinct[0] in (0, 1) and np.ptp(distinct) == len(distinct) - 1
            found += [feature] * bool(
                _CODED.fullmatch(folded(feature.name)) or (is_counted and p < 0.001 and share > 0.05)
            )
    return found
