"""Standard errors, tests and intervals of the exact solution. NaN marks a value that does not exist."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.model.least_squares import LeastSquares

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Anova:
    model_df: float
    residual_df: float
    model_ss: float
    residual_ss: float
    total_ss: float
    model_ms: float
    residual_ms: float
    f: float
    p: float


@dataclass(frozen=True, eq=False)
class Inference:
    std_errors: Array
    t: Array
    p: Array
    low: Array
    high: Array
    standardised: Array
    standardised_margin: Array
    vif: Array
    r2: float
    adjusted_r2: float
    residual_sd: float
    critical_t: float
    anova: Anova


def infer(system: LeastSquares) -> Inference:
    """The classical kind."""
    design, solution = system.design, system.solution
    anova = _anova(system)
    sd = math.sqrt(anova.residual_ms)
    degrees = anova.residual_df
    estimates = np.where(solution.determined, system.answer().coefficients, np.nan)
    errors = sd * solution.error_factors * math.sqrt(design.rows / design.observations)
    if solution.known_variance is not None:
        errors, degrees = math.sqrt(solution.known_variance) * solution.error_factors, math.inf
    critical = float(critical_t(degrees))
    t = (
        estimates / errors
        if (sd > 0 or solution.known_variance) and not design.penalty
        else np.full_like(errors, np.nan)
    )
    sd_ratios = _sd_ratios(system)
    unexplained = system.unexplained_share
    total_df = anova.model_df + anova.residual_df
    return Inference(
        std_errors=errors,
        t=t,
        p=p_of(t, degrees),
        low=estimates - critical * errors,
        high=estimates + critical * errors,
        standardised=estimates * sd_ratios,
        standardised_margin=critical * errors * sd_ratios,
        vif=_vifs(system),
        r2=max(1 - unexplained, 0.0),
        adjusted_r2=1 - unexplained * total_df / anova.residual_df if anova.residual_df else math.nan,
        residual_sd=sd,
        critical_t=critical,
        anova=anova,
    )


def _sd_ratios(system: LeastSquares) -> Array:
    """Each column's standard deviation over the target's, which standardises its coefficient."""
    design, moments = system.design, system.moments
    ratios = moments.sd / moments.y_sd if moments.y_sd else np.full(design.features, np.nan)
    return np.append(np.nan, ratios) if design.intercept else ratios


def _vifs(system: LeastSquares) -> Array:
    """The diagonal of (XᵀX)⁻¹ times each column's sum of squares, which is centred if there is an intercept."""
    design, moments = system.design, system.moments
    if design.penalty:
        return np.full(design.unknowns, np.nan)
    squares = moments.sd**2 * design.degrees
    squares = np.append(np.nan, squares) if design.intercept else squares + design.rows * moments.mean**2
    return np.maximum((system.solution.error_factors * np.sqrt(squares)) ** 2, 1)


def critical_t(degrees: Any) -> Any:
    from scipy import special

    return special.stdtrit(np.where(np.asarray(degrees) > 0, degrees, np.nan), (1 + CONFIDENCE) / 2)


def p_of(t: Array, degrees: Any) -> Array:
    from scipy import special

    return np.asarray(2 * special.stdtr(degrees, -np.abs(t)))


def f_test(f: float, numerator_df: float, denominator_df: float) -> float:
    from scipy import special

    if math.isinf(denominator_df):
        return float(special.chdtrc(numerator_df, f * numerator_df))
    return float(special.fdtrc(numerator_df, denominator_df, f))


def with_errors(
    classical: Inference, estimates: Array, errors: Array, degrees: Any, p: Array | None = None
) -> Inference:
    """The same fit with other standard errors, and the tests and intervals that follow from them."""
    with np.errstate(all="ignore"):
        t = estimates / np.where(errors > 0, errors, np.nan)
        margins = critical_t(degrees) * errors
        standardised_margin = classical.standardised_margin * margins / (classical.critical_t * classical.std_errors)
    p = p_of(t, degrees) if p is None else p
    low, high = estimates - margins, estimates + margins
    return replace(classical, std_errors=errors, t=t, p=p, low=low, high=high, standardised_margin=standardised_margin)


def without_tests(classical: Inference) -> Inference:
    unknown = np.full_like(classical.p, np.nan)
    anova = replace(classical.anova, f=math.nan, p=math.nan)
    return replace(with_errors(classical, unknown, unknown, 1), anova=anova)


def _anova(system: LeastSquares) -> Anova:
    design, solution = system.design, system.solution
    observations_per_row = design.observations / design.rows
    total_ss = observations_per_row * system.total_ss
    residual_ss = observations_per_row * solution.residual_ss
    model_ss = max(total_ss - residual_ss, 0.0)
    model_df = _int_if_whole(solution.parameters - design.intercept)
    residual_df = _int_if_whole(design.observations - solution.parameters)
    model_ms = model_ss / model_df if model_df else math.nan
    residual_ms = residual_ss / residual_df if residual_df > 0 else math.nan
    f = model_ms / residual_ms if residual_ms > 0 else math.nan
    p = f_test(f, model_df, residual_df)
    return Anova(model_df, residual_df, model_ss, residual_ss, total_ss, model_ms, residual_ms, f, p)


def _int_if_whole(degrees: float) -> float:
    return int(degrees) if degrees == int(degrees) else degrees
