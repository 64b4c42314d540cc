"""What is concluded otherwise from a fit by maximum likelihood. The rest is taken from its working fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.fitting.conclusions.analysis import ExactAnalysis
from linreg_gui.fitting.conclusions.contrasts import MeanContrasts
from linreg_gui.fitting.conclusions.effects import ColumnEffect, Effects
from linreg_gui.fitting.conclusions.errors import Errors, Estimate, choose_errors
from linreg_gui.fitting.conclusions.separation import with_profiles
from linreg_gui.model.covariance import dropped
from linreg_gui.model.inference import f_test
from linreg_gui.model.likelihood.profile import Profile
from linreg_gui.model.likelihood.working import WorkingFit
from linreg_gui.model.penalty import Penalty
from linreg_gui.project.spec import ErrorKind

# In operations of one step. A separated fit is worth more, since Wald's statistic fails there.
_MOST_WORK, _MOST_WORK_IF_SEPARATED, _WORK_PER_CELL, _WORK_PER_REFIT = 5e7, 5e8, 20, 3e5


@dataclass(frozen=True, eq=False)
class LikelihoodAnalysis(ExactAnalysis):
    system: WorkingFit

    @property
    def penalty(self) -> Penalty | None:
        return self.system.data.penalty

    @property
    def residuals(self) -> Array:
        return self.system.pearson_residuals

    @cached_property
    def spread_p(self) -> float:
        """The family says how the scatter changes with the prediction."""
        return 1.0

    @cached_property
    def widening(self) -> float:
        return 1.0 if self.sample.family.has_known_scatter else super().widening

    @cached_property
    def errors(self) -> Errors:
        sample = self.sample
        if sample.family.predicts_a_chance and sample.spec.errors == ErrorKind.CHANGES:
            # The change of a yes or no has no log odds.
            sample = replace(sample, spec=replace(sample.spec, errors=ErrorKind.TIME))
        errors = choose_errors(sample, self.system, self.classical, self.dependence, self.influence, False)
        return with_profiles(errors, self.system) if self.system.firth and sample.spec.has_tests else errors

    @cached_property
    def overall_p(self) -> float:
        fit, terms = self.system, self.sample.terms
        count = fit.solution.rank - terms.intercept
        if not (self.sample.spec.has_tests and count):
            return math.nan
        if self.errors.kind == ErrorKind.CLASSICAL and fit.family.has_known_scatter and not fit.firth:
            return f_test(2 * fit.data.observations * (fit.null_cost - fit.mean_cost) / count, count, math.inf)
        return self.errors.test(range(terms.intercept, terms.unknowns))

    @cached_property
    def bends(self) -> dict[int | None, tuple[float, float]]:
        """Firth's penalty bends the residuals of answers that one straight cut separates."""
        if self.system.firth and self.sample.family.predicts_a_chance:
            return {None: (0.0, 1.0)}
        return super().bends

    @cached_property
    def _effects(self) -> Effects:
        """Wald's statistic falls far short of a strong column's loss, so a refit tells it where that is quick."""
        effects = super()._effects
        fit, terms = effects.system, effects.sample.terms
        assert isinstance(fit, WorkingFit)
        most = _MOST_WORK_IF_SEPARATED if fit.firth else _MOST_WORK
        work = fit.data.rows * terms.unknowns * (terms.unknowns + _WORK_PER_CELL) + _WORK_PER_REFIT
        if work * len(terms.features) > most or fit.profile is None:
            return effects
        return replace(effects, share_lost=partial(_share_lost, fit.profile, fit.null_cost))

    @cached_property
    def columns(self) -> dict[int, ColumnEffect]:
        """A chance's effects are in its own points. A count's are shares, as the fit has them."""
        effects = self._effects
        contrasts = MeanContrasts(effects.sample, effects.system, effects.errors)
        columns = {}
        for key, on_fit_scale in effects.columns().items():
            in_units = _agreeing(effects.averaged(on_fit_scale, contrasts), on_fit_scale)
            if self.errors.changes and on_fit_scale.effect:
                in_units = replace(in_units, effect=on_fit_scale.effect.times(self.sample.mean(self.sample.actual)))
            if self.sample.family.multiplies:
                columns[key] = replace(on_fit_scale, in_target_units=in_units)
            else:
                columns[key] = replace(in_units, on_fit_scale=on_fit_scale)
        return columns


def _share_lost(profile: Profile, null_cost: float, places: Sequence[int]) -> float:
    directions, _ = dropped(profile.space, places)
    return profile.deviance_without(directions) / (2 * null_cost * float(profile.counts.sum()))


def _agreeing(in_units: ColumnEffect, on_fit_scale: ColumnEffect) -> ColumnEffect:
    effect = in_units.effect and on_fit_scale.effect and _on_the_same_side(in_units.effect, on_fit_scale.effect)
    gaps = [_on_the_same_side(*pair) for pair in zip(in_units.gaps, on_fit_scale.gaps, strict=False)]
    return replace(in_units, effect=effect, gaps=gaps)


def _on_the_same_side(in_units: Estimate, tested: Estimate) -> Estimate:
    """An interval by the delta method may hold zero where the test's doesn't, or the reverse. The test decides."""
    if not in_units.value * tested.value > 0:
        return in_units
    low, high = np.array([tested.low, tested.high]) * in_units.value / tested.value
    return replace(
        in_units,
        low=float(low) if low * in_units.low < 0 else in_units.low,
        high=float(high) if high * in_units.high < 0 else in_units.high,
    )
