"""The same model for each group by itself, and whether the groups really differ."""

import math
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.levels import levels_of
from linreg_gui.data.table import Column, Table
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.inference import f_test
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.fixes import SetOption
from linreg_gui.project.spec import Spec

MOST_GROUPS = 100
_FEWEST_SPARE_ROWS = 3
_ESTIMATE, _ERROR, _LOW, _HIGH = _FIGURES = range(4)
# The critical t is close to 1.96 + 2.4/(df − 1).
_CRITICAL_Z, _CRITICAL_EXCESS = 1.96, 2.4
TOO_MANY_GROUPS = NoticeKind(
    "too_many_groups",
    Severity.REFUSAL,
    later(
        "“{column}” has more than {limit} values, too many to fit each by itself. Choose another column, or make bands "
        "of it."
    ),
    lambda _: [SetOption("by", None, later("Use no groups"))],
)


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    rows: int
    fitted: Fitted | None
    """None if it has too few rows, or nothing that varies."""


@dataclass(frozen=True, eq=False)
class Groups:
    column: Column
    groups: list[Group]
    terms: list[Expression | None]
    """Those of the whole sample; None is the intercept."""
    figures: Array
    """By group and term: the estimate, its standard error, and the ends of its interval."""
    p: Array
    """For each term: of its being the same in all groups, corrected for the number of slopes."""


def fit_groups(sample: Sample) -> Groups | None:
    if sample.spec.by is None:
        return None
    column = sample.table.column(sample.spec.by)
    levels = levels_of(column)
    if levels is not None:
        levels = levels.among(sample.used)
    if levels is None or len(levels.names) > MOST_GROUPS:
        raise Refusal(TOO_MANY_GROUPS(column=column.name, limit=MOST_GROUPS))
    spec = replace(sample.spec.without_columns({column.key}), by=None)
    terms = [sample.terms.of_coefficient(at) for at in range(sample.terms.unknowns)]
    terms = [term for term in terms if term is None or column.key not in term.keys]
    groups = []
    figures = np.full((len(levels.names), len(terms), len(_FIGURES)), np.nan)
    for place, name in enumerate(levels.names):
        rows = sample.used & (levels.of_rows == place)
        fitted = _fit_group(spec, sample.table, rows)
        groups.append(Group(name, int(rows.sum()), fitted))
        if fitted:
            figures[place] = _figures(fitted, sample, terms)
    if len(shown := _shown_terms(figures[:, :, _ESTIMATE])):
        terms, figures = [terms[at] for at in shown], figures[:, shown]
    degrees = np.array([_spare_rows(group.fitted) if group.fitted else 1 for group in groups])
    p = np.array([_sameness(figures[:, at], degrees) for at in range(len(terms))])
    slopes = sum(term is not None for term in terms)
    # Bonferroni's correction.
    return Groups(column, groups, terms, figures, np.minimum(p * max(slopes, 1), 1))


def _fit_group(spec: Spec, table: Table, rows: Mask) -> Fitted | None:
    try:
        fitted = fit(spec, table, rows)
        # The standard errors may be refused too, as clustered ones are for a group that is one cluster.
        return fitted if _spare_rows(fitted) >= _FEWEST_SPARE_ROWS and fitted.inference else None
    except Refusal:
        return None


def _spare_rows(fitted: Fitted) -> int:
    return len(fitted.sample) - fitted.sample.terms.unknowns


def _shown_terms(estimates: Array) -> Rows:
    """Those that some group has. What every group has comes first."""
    shown = np.flatnonzero(np.isfinite(estimates).any(axis=0))
    return shown[np.argsort(np.isnan(estimates[:, shown]).sum(axis=0), kind="stable")]


def _figures(fitted: Fitted, whole: Sample, terms: list[Expression | None]) -> Array:
    """A row for each of the whole sample's terms; NaN where the group has none that means the same."""
    inference, names = fitted.inference, whole.terms.column_names
    assert inference is not None
    estimates = np.where(fitted.determined, fitted.coefficients, np.nan)
    by_coefficient = np.column_stack([estimates, inference.std_errors, inference.low, inference.high])
    rebased = _rebased_categories(fitted.sample, whole)
    # A column that is multiplied with such a category has its plain coefficient at the reference, too.
    changed = {key for term in whole.terms.expressions if not rebased.isdisjoint(term.keys) for key in term.keys}
    group_terms = enumerate(fitted.sample.terms.expressions, fitted.sample.terms.intercept)
    places = {term.text(names): at for at, term in group_terms if changed.isdisjoint(term.keys)}
    intercept_place = None if rebased else 0
    figures = np.full((len(terms), len(_FIGURES)), np.nan)
    for at, term in enumerate(terms):
        place = places.get(term.text(names)) if term else intercept_place
        if place is not None:
            figures[at] = by_coefficient[place]
    return figures


def _rebased_categories(group: Sample, whole: Sample) -> set[int]:
    """Those with another reference in the group. A level's coefficient means the same only against the same one."""

    def reference(sample: Sample, key: int) -> str:
        feature = sample.terms.features[key]
        return feature.levels[feature.reference]

    categories = (key for key, feature in group.terms.features.items() if feature.levels)
    return {key for key in categories if reference(group, key) != reference(whole, key)}


def _sameness(figures: Array, spare_rows: Array) -> float:
    """Welch's test, which allows for each group's error being an estimate itself."""
    known = figures[:, _ERROR] > 0
    count = int(known.sum())
    if count < 2:
        return math.nan
    estimates, errors, highs = (figures[known, figure] for figure in (_ESTIMATE, _ERROR, _HIGH))
    weights = errors**-2.0
    between = float(weights @ (estimates - np.average(estimates, weights=weights)) ** 2) / (count - 1)
    # An interval's width over its error tells the degrees of freedom that clustered or time errors leave.
    critical = (highs - estimates) / errors
    degrees = np.minimum(spare_rows[known], _CRITICAL_EXCESS / np.maximum(critical - _CRITICAL_Z, 1e-9) + 1)
    correction = float(((1 - weights / weights.sum()) ** 2 / degrees).sum())
    f = between / (1 + 2 * (count - 2) * correction / (count**2 - 1))
    return f_test(f, count - 1, (count**2 - 1) / (3 * correction))
