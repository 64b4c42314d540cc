"""All that is concluded from an exact fit, each part worked out when it is first asked for."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from linreg_gui.base.arrays import Array, Mask, Rows
from linreg_gui.base.notices import Refusal
from linreg_gui.fitting.conclusions.contrasts import Contrasts
from linreg_gui.fitting.conclusions.curves import as_it_enters, next_power
from linreg_gui.fitting.conclusions.decisive import Decisive, decided_by
from linreg_gui.fitting.conclusions.dependence import Dependence, find_dependence
from linreg_gui.fitting.conclusions.effect_curves import EffectCurves
from linreg_gui.fitting.conclusions.effects import ColumnEffect, Effects, Overlap
from linreg_gui.fitting.conclusions.errors import Errors, choose_errors
from linreg_gui.fitting.conclusions.ranking import Ranking, ranking_of
from linreg_gui.fitting.conclusions.validation import (
    Folds,
    Scheme,
    Validation,
    folds_for,
    guessing_errors,
    on_the_fitted_scale,
    rms_where_known,
    splits_its_counts,
    validation_of,
)
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.covariance import jackknife
from linreg_gui.model.diagnostics import Influence, curve_tests, influence
from linreg_gui.model.exact.columns import ColumnSpace
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.inference import Inference, infer
from linreg_gui.model.least_squares import LeastSquares
from linreg_gui.model.outliers import outliers, pulling_rows
from linreg_gui.model.penalty import Penalty
from linreg_gui.model.spread import MOST_SPREAD_ROWS, UNEVEN_P, Spread, fit_spread, koenker_p
from linreg_gui.model.strength import StrengthPath
from linreg_gui.project.spec import ErrorKind, Spec, WeightKind

_TESTED_CELLS, _FEWEST_TESTED_ROWS_PER_TERM, _MOST_COLUMNS_TESTED = 1_000_000, 20, 50
# Leaving out groups says little if most rows then have no prediction.
_LEAST_PREDICTED_SHARE = 0.5
_MOST_CURVES_ADDED = 5


@dataclass(frozen=True, eq=False)
class ExactAnalysis:
    sample: Sample
    system: LeastSquares
    in_units: Callable[[Array], Array]
    refit: Callable[[Spec, Mask], "ExactAnalysis"]
    """Another model, on some of the table's rows."""
    cross_validate: Callable[[Folds], Validation]
    strengths: StrengthPath | None = None

    @property
    def penalty(self) -> Penalty | None:
        return self.system.design.penalty

    @property
    def residuals(self) -> Array:
        return self.system.solution.residuals

    @cached_property
    def classical(self) -> Inference:
        return infer(self.system)

    @cached_property
    def influence(self) -> Influence:
        return influence(self.system)

    @cached_property
    def dependence(self) -> Dependence:
        """Added terms can mimic the groups or the time among the fitted rows, but not among new ones."""
        sample = self.sample
        with suppress(Refusal):
            unsearched = sample.spec.search and self.refit(sample.spec.before_search, sample.used)
            # A column that the search left out may have blanks, and its model then has other rows.
            before = unsearched.dependence if unsearched and len(unsearched.sample) == len(sample) else None
            if before and (before.kind == ErrorKind.CLUSTER or (before.kind and before.time)):
                return before
        return find_dependence(sample, self.residuals)

    @cached_property
    def has_uneven_spread(self) -> bool:
        return self.spread_p < UNEVEN_P

    @cached_property
    def spread_p(self) -> float:
        space, solution = self.system.solution.space, self.system.solution
        is_testable = solution.residual_ss and self.system.design.rows > solution.parameters + 2
        return koenker_p(space, solution.residuals) if isinstance(space, ColumnSpace) and is_testable else 1.0

    @cached_property
    def spread(self) -> Spread | None:
        """None where the textbook's interval holds, or was asked for."""
        is_wanted = self.has_uneven_spread and self.sample.spec.errors != ErrorKind.CLASSICAL
        return self._fitted_spread if is_wanted else None

    @cached_property
    def spread_ratio(self) -> float:
        """Between the rows with the widest scatter and those with the narrowest."""
        space = self.system.solution.space
        if not isinstance(space, ColumnSpace):
            return 1.0
        widest, narrowest = np.quantile(self._fitted_spread.of_fitted_rows(space), [0.95, 0.05])
        return float(widest / narrowest)

    @cached_property
    def _fitted_spread(self) -> Spread:
        errors = self.influence.left_out_errors * np.sqrt(1 - self.influence.leverage)
        rows, weights = self.sample.spread_rows(MOST_SPREAD_ROWS), self.sample.spec.weights
        if weights and weights.kind == WeightKind.RELIABILITY:
            # The spread is what these weights leave unexplained; a new row's own weight comes on top of it.
            return fit_spread(self.system, self.system.design.rooted(errors), rows)
        return fit_spread(self.system, errors, rows, self.sample.weights)

    @cached_property
    def errors(self) -> Errors:
        return choose_errors(
            self.sample, self.system, self.classical, self.dependence, self.influence, self.has_uneven_spread
        )

    @cached_property
    def overall_p(self) -> float:
        terms, errors = self._effects.sample.terms, self._effects.errors
        if errors.kind == ErrorKind.CLASSICAL:
            return errors.inference.anova.p
        return errors.test(range(terms.intercept, terms.unknowns))

    @cached_property
    def row_by_row(self) -> Validation:
        return self._validation(Scheme.ROWS, self.influence.left_out_errors, None)

    @cached_property
    def validation(self) -> Validation:
        """By leaving out rows or groups, which needs no refit, unless time, a penalty or a search calls for folds."""
        if not self.sample.spec.has_tests or self.dependence.kind in (ErrorKind.TIME, ErrorKind.CHANGES):
            folds = folds_for(self.sample, self.dependence)
            if splits_its_counts(self.sample, folds.scheme):
                return self.row_by_row
            by_folds = self.cross_validate(folds)
            return self.row_by_row if math.isnan(by_folds.error) else by_folds
        if self.dependence.kind == ErrorKind.CLUSTER:
            return self._group_by_group() or self.row_by_row
        return self.row_by_row

    @cached_property
    def ranking(self) -> Ranking | None:
        if not self.sample.family.predicts_a_chance:
            return None
        return ranking_of(self.sample, self.validation, self.system.linear_predictor)

    def _group_by_group(self) -> Validation | None:
        solution, grouping = self.system.solution, self.dependence.groupings[0]
        if not isinstance(solution.space, ColumnSpace) or grouping.count < 2:
            return None
        errors = self.errors.group_errors
        if errors is None:
            _, errors = jackknife(solution.space, solution, grouping.codes)
        if np.isfinite(errors).mean() <= _LEAST_PREDICTED_SHARE:
            return None
        return self._validation(Scheme.GROUPS, errors, grouping.codes)

    @cached_property
    def widening(self) -> float:
        """How much further off new rows will be than the rows' own scatter says, as they are when they lie ahead in
        time.
        """
        if self.sample.spec.errors == ErrorKind.CLASSICAL or (self.sample.spec.has_tests and not self.dependence.kind):
            return 1.0
        sample = self.sample
        own, ahead = (on_the_fitted_scale(sample, one.errors) for one in (self.row_by_row, self.validation))
        scatter = rms_where_known(sample, own, ahead)
        return max(1.0, rms_where_known(sample, ahead, ahead) / scatter) if scatter > 0 else 1.0

    @cached_property
    def columns(self) -> dict[int, ColumnEffect]:
        return self._effects.columns()

    @cached_property
    def effect_curves(self) -> EffectCurves:
        return EffectCurves(self._effects, self.decisive.places if self.decisive else np.empty(0, dtype=np.intp))

    @cached_property
    def overlaps(self) -> list[Overlap]:
        return self._effects.overlaps()

    @cached_property
    def vifs(self) -> dict[int, float]:
        keys, vifs, _ = self._effects.inflation
        return dict(zip(keys, vifs.tolist(), strict=True))

    @cached_property
    def outliers(self) -> Rows:
        return outliers(self.system, self.influence, self.sample.spread_rows(MOST_SPREAD_ROWS))

    @cached_property
    def outliers_despite_curves(self) -> Rows:
        sample, spec = self.sample, self.sample.spec
        if not len(self.outliers):
            return self.outliers
        shares = {key: share for key, (share, _) in self.bends.items() if key is not None and share > 0}
        bent = sorted(shares, key=shares.__getitem__, reverse=True)[:_MOST_CURVES_ADDED]
        powers = [higher for key in bent if (higher := next_power(spec, key))]
        try:
            curved = self.refit(replace(spec.with_terms(sample.table, *powers), penalty=self.penalty), sample.used)
        except Refusal:
            return self.outliers
        return self.outliers[np.isin(sample.rows[self.outliers], curved.sample.rows[curved.outliers])]

    @cached_property
    def decisive(self) -> Decisive | None:
        sample = self.sample
        # Of a yes/no target every row is far off, and the slope of the levels says nothing where only changes count.
        if not sample.spec.has_tests or sample.family.predicts_a_chance or self.errors.kind == ErrorKind.CHANGES:
            return None
        places = pulling_rows(self.system, self.influence)
        if not len(places):
            return None
        others = sample.used.copy()
        others[sample.rows[places]] = False
        try:
            without = self.refit(sample.spec, others)
            effects = [without._with_errors(kind).columns for kind in (ErrorKind.CLASSICAL, ErrorKind.HC3)]
        except Refusal:
            return None
        return decided_by(places, self.columns, effects, partial(self._slope_over, without.sample))

    def _slope_over(self, part: Sample, key: int) -> float:
        terms = self.sample.terms
        is_smooth = all(term.is_smooth for term in terms.expressions if key in term.keys)
        on_part = replace(self.sample, used=part.used)
        return Contrasts(on_part, self.system, self.errors).slope(key, is_smooth, {}).value

    def _with_errors(self, kind: ErrorKind) -> "ExactAnalysis":
        return replace(self, sample=replace(self.sample, spec=replace(self.sample.spec, errors=kind)))

    @cached_property
    def bends(self) -> dict[int | None, tuple[float, float]]:
        """A bend that matters shows in some thousands of rows, so a large table is tested on a part."""
        sample, system = self.sample, self.system
        most = max(_TESTED_CELLS // sample.terms.unknowns, _FEWEST_TESTED_ROWS_PER_TERM * sample.terms.unknowns)
        if len(sample) > 2 * most:
            among = np.zeros(len(sample.table), dtype=bool)
            among[sample.rows[sample.spread_rows(most)]] = True
            with suppress(Refusal):
                part = self.refit(replace(sample.spec, penalty=self.penalty), among)
                sample, system = part.sample, part.system
        numeric = [key for key, feature in sample.terms.features.items() if not feature.is_category]
        along: dict[int | None, Array] = {
            key: as_it_enters(sample.spec, key).evaluate({key: sample.feature_values(key)})
            for key in numeric[:_MOST_COLUMNS_TESTED]
        }
        along[None] = system.linear_predictor
        return dict(zip(along, curve_tests(system, np.array(list(along.values()))), strict=True))

    @cached_property
    def _effects(self) -> Effects:
        """A category with every level stands in for the intercept, and what counts is how its levels differ."""
        spec, described = self.sample.spec, self
        has_category = any(feature.is_category for feature in self.sample.terms.features.values())
        if has_category and not spec.intercept and not spec.penalty:
            with_intercept = self.refit(replace(spec, intercept=True), self.sample.used)
            if with_intercept.system.solution.rank == self.system.solution.rank:
                described = with_intercept
        return Effects(described.sample, described.system, described.errors, self.in_units)

    def _validation(self, scheme: Scheme, errors: Array, groups: Rows | None) -> Validation:
        sample = self.sample
        if sample.family is not LINEAR:
            errors = sample.actual - self.in_units(self.system.design.y - errors)
        return validation_of(sample, scheme, errors, guessing_errors(sample, groups))
