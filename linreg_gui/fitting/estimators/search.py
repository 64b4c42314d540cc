"""The search for a simpler or a richer equation, on one sample."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.limits import MOST_SEARCHED
from linreg_gui.fitting.conclusions.dependence import design_effect, find_dependence
from linreg_gui.fitting.conclusions.effects import single_column_terms
from linreg_gui.fitting.conclusions.fitted import in_target_units
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.structure import trending_keys
from linreg_gui.model.design import TINY
from linreg_gui.model.families import FAMILIES
from linreg_gui.model.families.base import Family
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.log import LOG
from linreg_gui.model.growing_likelihood import GrowingLikelihood
from linreg_gui.model.least_squares import rough_residuals
from linreg_gui.model.search import Growing, added_terms, fewest_groups, is_clearly_better, knots
from linreg_gui.project.expressions.base import Expression, Values
from linreg_gui.project.expressions.bends import Above, Held, Hinge
from linreg_gui.project.expressions.column import Level, Variable
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.expressions.product import Product
from linreg_gui.project.families import are_two_answers
from linreg_gui.project.spec import Search, SearchKind, Spec

# Terms that matter show in some thousands of rows. They are then fitted on all.
_MOST_ROWS, _MOST_CELLS = 8000, 4_000_000
_FEWEST_ROWS_PER_TERM = 4
_MOST_BENT, _MOST_FACTORS, _MOST_PARTS = 40, 30, 3
# A column has a long tail if the range between these quantiles is less than this share of its whole range.
_TAIL_QUANTILES, _SHARE_WITHOUT_TAILS = (0.005, 0.995), 0.8
_ROWS_FOR_DISTINCT_VALUES = 500
# With fewer, a straight line too often looks like a power law by chance.
_SPARE_ROWS_FOR_POWER_LAW = 10
NO_ROOM_TO_SEARCH = NoticeKind(
    "too_many_terms_to_search",
    Severity.REFUSAL,
    later("A search takes models of up to {limit} terms. Use fewer features."),
)


def searched(sample: Sample, kind: SearchKind) -> Spec:
    """The sample's own spec if nothing better is found."""
    spec, terms = sample.spec, sample.terms
    if terms.unknowns > MOST_SEARCHED:
        raise Refusal(NO_ROOM_TO_SEARCH(limit=MOST_SEARCHED))
    most_rows = max(min(_MOST_ROWS, _MOST_CELLS // terms.unknowns), _FEWEST_ROWS_PER_TERM * terms.unknowns)
    part = _part_of(sample, sample.spread_rows(most_rows))
    if not np.ptp(sample.actual[part.rows]):
        # A very rare answer may be missing from the part.
        return spec
    better = _simpler(sample, part) if kind == SearchKind.SELECT else _richer(sample, part)
    if better == spec:
        return spec
    return replace(better, search=Search(kind, spec.terms, spec.family), automatic=False)


class _Part(NamedTuple):
    """The rows of a sample that are searched."""

    rows: Rows
    values: Values
    columns: Array
    """Of X, one per row."""
    scale: Array
    """The roots of the weights."""


def _part_of(sample: Sample, rows: Rows) -> _Part:
    values = {key: column[sample.rows[rows]] for key, column in sample.values.items()}
    scale = np.ones(len(rows)) if sample.weights is None else np.sqrt(sample.weights[rows])
    return _Part(rows, values, sample.terms.block(values).T, scale)


def _simpler(sample: Sample, part: _Part) -> Spec:
    places = single_column_terms(sample.terms)
    keys = list(places)
    fit = _empty_fit(sample.family, sample.actual[part.rows], part.scale, sample.terms.intercept)
    kept = fewest_groups(fit, [part.columns[places[key]] for key in keys])
    if not kept:
        return sample.spec
    return sample.spec.without_columns(set(keys) - {keys[at] for at in kept})


class _Form(NamedTuple):
    """An equation that the search may end with."""

    spec: Spec
    errors: Array
    """Scaled leave-one-out errors, in the target's units; roots of deviances for a fit by maximum likelihood."""
    deviance: float
    """−2 ln(likelihood) of its leave-one-out errors, up to a constant. It compares fits on different scales."""


def _richer(sample: Sample, part: _Part) -> Spec:
    spec, actual = sample.spec, sample.actual[part.rows]
    singles, factors = _candidates(sample, part.values, actual)
    discount = design_effect(sample, find_dependence(sample, rough_residuals(sample.design())), part.rows)

    def grown(family: Family) -> _Form:
        fit = _started(family, actual, part.columns, part.scale, spec.intercept)
        added = added_terms(fit, singles, factors, _times, discount)
        return _form_of(replace(spec, terms=(*spec.terms, *added), family=family.name), fit, actual)

    best = grown(FAMILIES[spec.family])
    if not np.isfinite(best.errors).all():
        return best.spec
    forms = [best]
    if _may_take_logarithm(sample):
        other = grown(LINEAR if sample.family is LOG else LOG)
        forms.append(other)
        if _is_preferred(other, best):
            best = other
        power_law = _power_law(sample, part, LOG)
    elif sample.family.multiplies:
        power_law = _power_law(sample, part, sample.family)
    else:
        return best.spec
    if power_law and _beats_grown_forms(power_law, forms) and not is_clearly_better(best.errors, power_law.errors):
        return power_law.spec
    return best.spec


def _may_take_logarithm(sample: Sample) -> bool:
    """Of the target. That of two values is only the same two in other units."""
    if sample.family not in (LINEAR, LOG) or sample.target.kind != Kind.NUMBER:
        return False
    return bool(LOG.admits(sample.actual).all()) and not are_two_answers(sample.actual)


def _is_preferred(form: _Form, other: _Form) -> bool:
    """Clearly better, or better and shorter."""
    is_better = form.errors @ form.errors < other.errors @ other.errors
    is_shorter = len(form.spec.terms) < len(other.spec.terms)
    return bool(is_better and is_shorter) or is_clearly_better(form.errors, other.errors)


def _empty_fit(family: Family, actual: Array, scale: Array, intercept: bool) -> Growing:
    if family.is_quadratic:
        return Growing(family.response(actual), scale, intercept)
    return GrowingLikelihood(family, actual, scale**2, intercept)


def _started(family: Family, actual: Array, columns: Array, scale: Array, intercept: bool) -> Growing:
    fit = _with_columns(_empty_fit(family, actual, scale, intercept), columns)
    if isinstance(fit, GrowingLikelihood):
        # Only now is it known which rows tell most.
        return _with_columns(GrowingLikelihood(family, actual, scale**2, intercept, near=fit.eta), columns)
    return fit


def _with_columns(fit: Growing, columns: Array) -> Growing:
    fit.add(fit.new_part(fit.prepared(columns)))
    return fit


def _form_of(spec: Spec, fit: Growing, actual: Array) -> _Form:
    family, scale, left_out = FAMILIES[spec.family], fit.scale, fit.left_out()
    deviance = len(actual) * math.log(max(float(left_out @ left_out), TINY))
    if family.fits_target_units or not family.is_quadratic:
        return _Form(spec, left_out, deviance)
    # A miss of a logarithm can blow up, as no new row's can once its inputs are held.
    eta = np.clip(fit.y - left_out / scale, fit.y.min(), fit.y.max())
    smearing = family.smearing(fit.residuals / scale, partial(np.average, weights=scale**2))
    errors = actual - in_target_units(family, smearing, eta)
    # The Jacobian of the logarithm, as in Box and Cox (1964).
    return _Form(spec, errors * scale, deviance + 2 * float(np.log(actual).sum()))


def _power_law(sample: Sample, part: _Part, family: Family) -> _Form | None:
    """The logarithm of the target on those of all positive features, which no single added term leads to."""
    spec, terms = sample.spec, sample.terms
    logarithms: dict[Expression, Expression] = {}
    columns = part.columns.copy()
    for key, feature in terms.features.items():
        is_plain_amount = feature.kind == Kind.NUMBER and not feature.is_category and len(terms.of_column[key]) == 1
        if is_plain_amount and Variable(key) in spec.terms and _has_logarithm(sample, key, part.values):
            logarithms[Variable(key)] = Logarithm(Variable(key))
            columns[terms.expressions.index(Variable(key))] = np.log(part.values[key])
    if not logarithms or len(sample) < terms.unknowns + _SPARE_ROWS_FOR_POWER_LAW:
        return None
    actual = sample.actual[part.rows]
    logged = replace(spec, terms=tuple(logarithms.get(term, term) for term in spec.terms), family=family.name)
    return _form_of(logged, _started(family, actual, columns, part.scale, spec.intercept), actual)


def _beats_grown_forms(power_law: _Form, forms: Iterable[_Form]) -> bool:
    """By the BIC. The power law is charged as one term, and a term that was picked from many as two."""
    charge = math.log(len(power_law.errors))
    return all(
        power_law.deviance + charge < form.deviance + 2 * charge * (len(form.spec.terms) - len(power_law.spec.terms))
        for form in forms
    )


def _has_logarithm(sample: Sample, key: int, values: Values) -> bool:
    """One that is more than the column itself in other units."""
    return not _has_two_values(values[key]) and bool(np.nanmin(sample.values[key][sample.used]) > 0)


def _has_two_values(column: Array) -> bool:
    return len(np.unique(column[:_ROWS_FOR_DISTINCT_VALUES])) <= 2


def _candidates(
    sample: Sample, values: Values, actual: Array
) -> tuple[dict[Expression, Array], dict[Expression, Array]]:
    """The terms to try as they are, and those to multiply. Of many columns, those that go most with the target."""
    features = sample.terms.features
    variables = (Variable(key) for key, feature in features.items() if not feature.is_category)
    numbers = _most_correlated(variables, values, actual)[:_MOST_BENT]
    free = trending_keys(sample.table, sample.spec.time, sample.values, sample.used)
    tamed: dict[Expression, Expression] = {}
    singles: list[Expression] = []
    for variable in numbers:
        (key,) = variable.keys
        tamed[variable] = variable if key in free else _without_long_tails(variable, values[key])
        if _has_two_values(values[key]):
            continue
        if _has_logarithm(sample, key, values):
            singles.append(Logarithm(variable))
        for knot in knots(values[key]):
            singles += [Hinge(tamed[variable], knot), Above(variable, knot)]
    # The reference too, so that what is found does not depend on it.
    levels = [Level(key, *level) for key, feature in features.items() for level in enumerate(feature.levels)]
    factors = [tamed.get(term, term) for term in _most_correlated([*numbers, *levels], values, actual)[:_MOST_FACTORS]]
    return {term: term.evaluate(values) for term in singles}, {term: term.evaluate(values) for term in factors}


def _most_correlated(terms: Iterable[Expression], values: Values, target: Array) -> list[Expression]:
    """Those that vary, the strongest first."""
    strengths = {}
    for term in terms:
        column = term.evaluate(values)
        if sd := column.std():
            strengths[term] = abs(float((column - column.mean()) @ target)) / sd
    return sorted(strengths, key=lambda term: -strengths[term])


def _without_long_tails(variable: Expression, column: Array) -> Expression:
    """Wild values would rule an added term."""
    low, high = np.quantile(column, _TAIL_QUANTILES, method="nearest").tolist()
    has_long_tail = 0 < high - low < _SHARE_WITHOUT_TAILS * np.ptp(column)
    return Held(variable, low, high) if has_long_tail else variable


def _times(first: Expression, second: Expression) -> Expression | None:
    """None if it has too many parts, or a level with another of its own column."""
    parts = (*first.parts, second) if isinstance(first, Product) else (first, second)
    if len(parts) > _MOST_PARTS or (isinstance(second, Level) and second.key in first.keys):
        return None
    return Product(tuple(sorted(parts, key=lambda part: (part.keys, repr(part)))), stands_alone=True)
