"""What a model gains over a smaller one that it contains, and the test of that gain."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from linreg_gui.fitting.conclusions.errors import Errors
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.separation import SEPARATED, SEPARATED_ZEROS
from linreg_gui.fitting.estimators.contest import SharedTests
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.inference import f_test
from linreg_gui.project.spec import ErrorKind


class GainTest(Enum):
    F = auto()
    LIKELIHOOD_RATIO = auto()
    OF_COEFFICIENTS = auto()
    """The joint test of the added coefficients, as the kind of errors makes it for a column of several terms."""


@dataclass(frozen=True)
class Gain:
    smaller: Fitted
    r2: float
    """Or of the deviance explained."""
    degrees: int
    test: GainTest
    p: float
    statistic: float = math.nan
    """F, or the χ² of the likelihood ratio."""


def gains(fits: Sequence[Fitted], tests: SharedTests | None) -> dict[Fitted, Gain]:
    """Of each model over the largest one that it contains; among equals, the last."""
    if tests is None:
        return {}
    tested = [fitted for fitted in fits if fitted in tests.errors]
    by_model = {}
    for larger in tested:
        if contained := [fitted for fitted in tested if _is_nested(fitted.sample, larger.sample)]:
            smaller = max(reversed(contained), key=lambda fitted: fitted.sample.terms.unknowns)
            by_model[larger] = _gain(smaller, larger, tests.errors[larger])
    return by_model


def deviance(fitted: Fitted) -> float:
    sample = fitted.sample
    return 2 * float(sample.counts @ sample.family.cost(fitted.fitted_values, sample.y))


def _is_nested(smaller: Sample, larger: Sample) -> bool:
    def setting(sample: Sample) -> object:
        return sample.target.key, sample.family, sample.spec.weights, sample.terms.intercept

    return (
        setting(smaller) == setting(larger)
        and set(smaller.terms.expressions) < set(larger.terms.expressions)
        and np.array_equal(smaller.used, larger.used)
    )


def _gain(smaller: Fitted, larger: Fitted, errors: Errors) -> Gain:
    assert smaller.classical is not None and larger.classical is not None
    before, after = smaller.classical.anova, larger.classical.anova
    degrees, r2 = round(after.model_df - before.model_df), larger.r2 - smaller.r2
    terms, family, kept = larger.sample.terms, larger.sample.family, set(smaller.sample.terms.expressions)
    is_classical = errors.kind == ErrorKind.CLASSICAL
    if degrees <= 0:
        # The added terms only repeat the others.
        return Gain(smaller, 0.0, 0, GainTest.OF_COEFFICIENTS, math.nan)
    if is_classical and family.is_quadratic:
        explained = max(before.residual_ss - after.residual_ss, 0.0)
        f = explained / degrees / after.residual_ms if after.residual_ms > 0 else math.nan
        return Gain(smaller, r2, degrees, GainTest.F, f_test(f, degrees, after.residual_df), f)
    is_separated = any(notice.kind in (SEPARATED, SEPARATED_ZEROS) for notice in larger.notices)
    if is_classical and family.has_known_scatter and not is_separated:
        chi2 = max(deviance(smaller) - deviance(larger), 0.0)
        return Gain(smaller, r2, degrees, GainTest.LIKELIHOOD_RATIO, f_test(chi2 / degrees, degrees, math.inf), chi2)
    added = [at for at, term in enumerate(terms.expressions, terms.intercept) if term not in kept]
    return Gain(smaller, r2, degrees, GainTest.OF_COEFFICIENTS, errors.test(added))
