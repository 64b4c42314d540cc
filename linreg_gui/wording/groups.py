"""The groups' own fits, side by side."""

import math

import numpy as np

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.estimators.groups import Groups
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.expressions.base import Expression
from linreg_gui.wording.charts.base import Bars
from linreg_gui.wording.column_words import SIGNIFICANCE
from linreg_gui.wording.families import fitted_name
from linreg_gui.wording.listing import Listing, Measured, Value
from linreg_gui.wording.method import errors_name
from linreg_gui.wording.odds import points_of


def group_terms(sample: Sample, groups: Groups) -> list[str]:
    return [term.text(sample.table.names) if term else tr("(intercept)") for term in groups.terms]


def about_the_groups(sample: Sample, groups: Groups) -> list[str]:
    lines = [_about_differences(sample, groups)]
    if not sample.family.is_quadratic:
        lines.append(tr("The coefficients compared are those in the equation for {name}.", name=fitted_name(sample)))
    if unfitted := [group.name for group in groups.groups if group.fitted is None]:
        lines.append(tr("Too small to fit, or without variation: {groups}.", groups=unfitted))
    return lines


def _about_differences(sample: Sample, groups: Groups) -> str:
    names, column = group_terms(sample, groups), groups.column.name
    tested = [at for at, term in enumerate(groups.terms) if term and math.isfinite(groups.p[at])]
    if not tested:
        words = later(
            "Whether the groups of {column} differ can't be tested: that needs standard errors in at least two."
        )
        return tr(words, column=column)
    clearest_first = sorted(tested, key=lambda at: groups.p[at])
    if differing := [names[at] for at in clearest_first if groups.p[at] < SIGNIFICANCE]:
        return tr("The groups of {column} really differ in the effect of {terms}.", column=column, terms=differing)
    return tr("The effects differ between the groups of {column} by no more than chance would give.", column=column)


def group_listing(sample: Sample, groups: Groups) -> Listing:
    headings = [
        groups.column.name,
        tr("Term"),
        tr("Rows used"),
        tr("Coefficient"),
        tr("95% low"),
        tr("95% high"),
        tr("Standard errors"),
    ]
    has_points = sample.family.predicts_a_chance and not sample.family.is_quadratic
    if has_points:
        headings.insert(3, tr("Effect (points)"))
    rows: list[list[Value]] = []
    for at, name in enumerate(group_terms(sample, groups)):
        for place, group in enumerate(groups.groups):
            coefficient, error, low, high = groups.figures[place, at].tolist()
            figures = (Measured(figure, error) for figure in (coefficient, low, high))
            errors = errors_name(group.fitted) if group.fitted else tr("Too few rows, or no variation")
            rows.append([group.name, name, group.rows, *figures, errors])
            if has_points:
                fitted = group.fitted if math.isfinite(coefficient) else None
                rows[-1].insert(3, points_of(fitted, _own_term(fitted.sample, name)) if fitted else "")
    return Listing(tr("By group"), headings, rows)


def _own_term(group: Sample, name: str) -> Expression | None:
    """A level may have another place in the group."""
    return next((term for term in group.terms.expressions if term.text(group.table.names) == name), None)


def group_bars(sample: Sample, groups: Groups, at: int) -> Bars:
    known = np.flatnonzero(np.isfinite(groups.figures[:, at, 0]))
    values, _, lows, highs = groups.figures[known, at].T
    name = tr("Coefficient of {term}", term=group_terms(sample, groups)[at])
    return Bars(
        [groups.groups[place].name for place in known], values, np.fmin(lows, values), np.fmax(highs, values), name
    )
