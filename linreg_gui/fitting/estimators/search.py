"""The search for a simpler or a richer equation, on one sample."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from linreg_gui.base.arrays import Array, Rows
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.limits import MOST_SEARCHED
from linreg_gui.fitting.conclusions.dependence import design_effect, find_dependence
from linreg_gui.fitting.conclusions.fitted import in_target_units
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.structure import trending_keys
from linreg_gui.model.families import FAMILIES
from linreg_gui.model.families.base import Family
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.log import LOG
from linreg_gui.model.least_squares import rough_residuals
from linreg_gui.model.search import Growing, added_terms, fewest_groups, is_clearly_better, knots
from linreg_gui.project.expressions.base import Expression, Values
from linreg_gui.project.expressions.bends import Above, Held, Hinge
from linreg_gui.project.expressions.column import Level, Variable
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.expressions.product import Product
from linreg_gui.project.spec import Search, SearchKind, Spec

# Terms that matter show in some thousands of rows. They are then fitted on all.
_MOST_ROWS, _MOST_CELLS = 8000, 4_000_000
_MOST_BENT, _MOST_FACTORS = 40, 30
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
    picked = sample.spread_rows(max(min(_MOST_ROWS, _MOST_CELLS // terms.unknowns), 4 * terms.unknowns))
    values = {key: own[sample.rows[picked]] for key, own in sample.values.items()}
    x, scale = (
        terms.block(values).T,
        np.ones(len(picked)) if sample.weights is None else np.sqrt(sample.weights[picked]),
    )
    if kind == SearchKind.SELECT:
        own = {
            key: [at - terms.intercept for at in held if len(terms.expressions[at - terms.intercept].keys) == 1]
            for key, held in terms.of_column.items()
        }
        keys = [key for key in own if own[key]]
        kept = fewest_groups(Growing(sample.y[picked], scale, terms.intercept), [x[own[key]] for key in keys])
        found = spec.without_columns(set(keys) - {keys[at] for at in kept}) if kept else spec
    else:
        found = _richer(sample, values, x, picked, scale)
    return spec if found == spec else replace(found, search=Search(kind, spec.terms, spec.family), automatic=False)


def _richer(sample: Sample, values: Values, x: Array, picked: Rows, scale: Array) -> Spec:
    def grown(family: Family) -> tuple[Spec, Array]:
        """With its scaled leave-one-out errors, in the target's units."""
        fit = Growing(family.response(actual), scale, sample.terms.intercept)
        fit.add(fit.new_part(fit.prepared(x)))
        added = added_terms(fit, singles, factors, _times, discount)
        errors = fit.left_out() / scale
        if not family.fits_target_units:
            # A miss of a logarithm can blow up, as no new row's can once its inputs are held.
            eta = np.clip(fit.y - errors, fit.y.min(), fit.y.max())
            smearing = family.smearing(fit.residuals / scale, partial(np.average, weights=scale**2))
            errors = actual - in_target_units(family, smearing, eta)
        return replace(spec, terms=(*spec.terms, *added), family=family.name), errors * scale

    spec, actual = sample.spec, sample.actual[picked]
    singles, factors = _candidates(sample, values, actual)
    discount = design_effect(sample, find_dependence(sample, rough_residuals(sample.design())), picked)
    richer, errors = grown(FAMILIES[spec.family])
    if sample.target.kind == Kind.NUMBER and LOG.admits(sample.actual).all() and np.isfinite(errors).all():
        other, other_errors = grown(LINEAR if sample.family is LOG else LOG)
        is_shorter = len(other.terms) < len(richer.terms) and other_errors @ other_errors < errors @ errors
        if is_shorter or is_clearly_better(other_errors, errors):
            return other
    return richer


def _candidates(
    sample: Sample, values: Values, actual: Array
) -> tuple[dict[Expression, Array], dict[Expression, Array]]:
    """The terms to try as they are, and those to multiply. Of many columns, those that go most with the target."""

    def strongest(terms: Iterable[Expression], most: int) -> list[Expression]:
        columns = {term: term.evaluate(values) for term in terms}
        pulls = {
            term: abs(float((own - own.mean()) @ actual)) / spread
            for term, own in columns.items()
            if (spread := own.std())
        }
        return sorted(pulls, key=lambda term: -pulls[term])[:most]

    numbers = strongest(
        (Variable(key) for key, one in sample.terms.features.items() if not one.is_category), _MOST_BENT
    )
    held, singles = {}, list[Expression]()
    free = trending_keys(sample.table, sample.spec.time, sample.values, sample.used)
    for plain in numbers:
        own = values[plain.keys[0]]
        low, high = np.quantile(own, [0.005, 0.995], method="nearest").tolist()
        # Wild values would rule an added term, so a long tail is cut off there.
        is_wild = 0 < high - low < 0.8 * np.ptp(own) and plain.keys[0] not in free
        held[plain] = term = Held(plain, low, high) if is_wild else plain
        if len(np.unique(own[:500])) > 2:
            singles += [Logarithm(plain)] * bool(np.nanmin(sample.values[plain.keys[0]][sample.used]) > 0)
            singles += [node for knot in knots(own) for node in (Hinge(term, knot), Above(plain, knot))]
    # The reference too, so that what is found does not depend on it.
    levels = [Level(key, *level) for key, one in sample.terms.features.items() for level in enumerate(one.levels)]
    factors = [held.get(term, term) for term in strongest([*numbers, *levels], _MOST_FACTORS)]
    return {term: term.evaluate(values) for term in singles}, {term: term.evaluate(values) for term in factors}


def _times(first: Expression, second: Expression) -> Expression | None:
    """Up to three parts, and no level with another of its own column."""
    parts = (*(first.parts if isinstance(first, Product) else (first,)), second)
    if len(parts) > 3 or (isinstance(second, Level) and second.key in first.keys):
        return None
    return Product(tuple(sorted(parts, key=lambda part: (part.keys, repr(part)))), stands_alone=True)
