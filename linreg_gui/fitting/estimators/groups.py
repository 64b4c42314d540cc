"""The same model for each group by itself, and whether the groups really differ."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.levels import levels_of
from linreg_gui.data.table import Column
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.inference import f_test
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.fixes import SetOption

MOST_GROUPS = 100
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
    if levels is None or len((levels := levels.among(sample.used)).names) > MOST_GROUPS:
        raise Refusal(TOO_MANY_GROUPS(column=column.name, limit=MOST_GROUPS))
    spec, groups = replace(sample.spec.without_columns({column.key}), by=None), []
    terms = [sample.terms.of_coefficient(at) for at in range(sample.terms.unknowns)]
    terms = [term for term in terms if term is None or column.key not in term.keys]
    figures = np.full((len(levels.names), len(terms), 4), np.nan)
    for place, name in enumerate(levels.names):
        rows, fitted = sample.used & (levels.of_rows == place), None
        with suppress(Refusal):
            candidate = fit(spec, sample.table, rows)
            if len(candidate.sample) >= candidate.sample.terms.unknowns + 3:
                fitted, figures[place] = candidate, _figures(candidate, sample, terms)
        groups.append(Group(name, int(rows.sum()), fitted))
    if len(shown := np.flatnonzero(np.isfinite(figures[:, :, 0]).any(axis=0))):
        # What every group has comes first.
        shown = shown[np.argsort(np.isnan(figures[:, shown, 0]).sum(axis=0), kind="stable")]
        terms, figures = [terms[at] for at in shown], figures[:, shown]
    degrees = np.array(
        [len(group.fitted.sample) - group.fitted.sample.terms.unknowns if group.fitted else 1 for group in groups]
    )
    p = np.array(
        [_sameness(figures[:, at, 0], figures[:, at, 1], figures[:, at, 3], degrees) for at in range(len(terms))]
    )
    return Groups(column, groups, terms, figures, np.minimum(p * max(sum(term is not None for term in terms), 1), 1))


def _figures(fitted: Fitted, whole: Sample, terms: list[Expression | None]) -> Array:
    """A level's coefficient means the same only against the same reference."""
    own, inference, names = fitted.sample.terms, fitted.inference, whole.terms.column_names
    assert inference is not None
    moved = {
        key
        for key, one in own.features.items()
        if one.levels
        and one.levels[one.reference] != whole.terms.features[key].levels[whole.terms.features[key].reference]
    }
    # A column that is multiplied with such a category has its plain coefficient at the reference, too.
    changed = {key for term in whole.terms.expressions if not moved.isdisjoint(term.keys) for key in term.keys}
    places = {
        term.text(names): at for at, term in enumerate(own.expressions, own.intercept) if changed.isdisjoint(term.keys)
    }
    at = [places.get(term.text(names), -1) if term else -1 if moved else 0 for term in terms]
    rows = np.column_stack(
        [
            np.where(fitted.determined, fitted.coefficients, np.nan),
            inference.std_errors,
            inference.low,
            inference.high,
        ]
    )
    return np.vstack([rows, np.full(4, np.nan)])[at]


def _sameness(estimates: Array, errors: Array, highs: Array, degrees: Array) -> float:
    """Welch's test, which allows for each group's error being an estimate itself."""
    known = errors > 0
    if (count := int(known.sum())) < 2:
        return math.nan
    weights = errors[known] ** -2.0
    spread = float(weights @ (estimates[known] - np.average(estimates[known], weights=weights)) ** 2) / (count - 1)
    # An interval's width over its error tells the degrees of freedom that clustered or time errors leave.
    widths = (highs - estimates)[known] / errors[known]
    own = np.minimum(degrees[known], 2.4 / np.maximum(widths - 1.96, 1e-9) + 1)
    unsure = float(((1 - weights / weights.sum()) ** 2 / own).sum())
    return f_test(spread / (1 + 2 * (count - 2) * unsure / (count**2 - 1)), count - 1, (count**2 - 1) / (3 * unsure))
