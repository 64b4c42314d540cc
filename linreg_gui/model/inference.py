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
    design, moments, solution = system.design, system.moments, system.solution
    anova = _anova(system)
    sd, critical = math.sqrt(anova.residual_ms), float(critical_t(anova.residual_df))
    estimates = np.where(solution.determined, system.answer().coefficients, np.nan)
    errors = sd * solution.error_factors * math.sqrt(design.rows / design.observations)
    t = estimates / errors if sd > 0 and not design.penalty else np.full_like(errors, np.nan)

    squares = moments.sd**2 * design.degrees + (0 if design.intercept else design.rows * moments.mean**2)
    per_sd = moments.sd / moments.y_sd if moments.y_sd else np.full(design.features, np.nan)
    if design.intercept:
        squares, per_sd = np.append(np.nan, squares), np.append(np.nan, per_sd)
    unexplained = anova.residual_ss / anova.total_ss if anova.total_ss else math.nan
    total_df = anova.model_df + anova.residual_df
    return Inference(
        std_errors=errors,
        t=t,
        p=p_of(t, anova.residual_df),
        low=estimates - critical * errors,
        high=estimates + critical * errors,
        standardised=estimates * per_sd,
        standardised_margin=critical * errors * per_sd,
        vif=np.maximum((solution.error_factors * np.sqrt(squares)) ** 2, 1) + (np.nan if design.penalty else 0),
        r2=max(1 - unexplained, 0.0),
        adjusted_r2=1 - unexplained * total_df / anova.residual_df if anova.residual_df else math.nan,
        residual_sd=sd,
        critical_t=critical,
        anova=anova,
    )


def critical_t(degrees: Any) -> Any:
    from scipy import special

    return special.stdtrit(np.where(np.asarray(degrees) > 0, degrees, np.nan), (1 + CONFIDENCE) / 2)


def p_of(t: Array, degrees: Any) -> Array:
    from scipy import special

    return np.asarray(2 * special.stdtr(degrees, -np.abs(t)))


def f_test(f: float, first: float, second: float) -> float:
    from scipy import special

    return float(special.fdtrc(first, second, f))


def with_errors(
    classical: Inference, estimates: Array, errors: Array, degrees: Any, p: Array | None = None
) -> Inference:
    with np.errstate(all="ignore"):
        t, margins = estimates / np.where(errors > 0, errors, np.nan), critical_t(degrees) * errors
        standardised_margin = classical.standardised_margin * margins / (classical.critical_t * classical.std_errors)
    p = p_of(t, degrees) if p is None else p
    low, high = estimates - margins, estimates + margins
    return replace(classical, std_errors=errors, t=t, p=p, low=low, high=high, standardised_margin=standardised_margin)


def without_tests(classical: Inference) -> Inference:
    none = np.full_like(classical.p, np.nan)
    return replace(with_errors(classical, none, none, 1), anova=replace(classical.anova, f=math.nan, p=math.nan))


def _anova(system: LeastSquares) -> Anova:
    design, solution, scale = system.design, system.solution, system.design.observations / system.design.rows
    total, residual_ss = scale * system.total_ss, scale * solution.residual_ss
    model_df, residual_df = (
        int(df) if df == int(df) else df
        for df in (solution.parameters - design.intercept, design.observations - solution.parameters)
    )
    model_ss = max(total - residual_ss, 0.0)
    model_ms = model_ss / model_df if model_df else math.nan
    residual_ms = residual_ss / residual_df if residual_df > 0 else math.nan
    f = model_ms / residual_ms if residual_ms > 0 else math.nan
    return Anova(
        model_df, residual_df, model_ss, residual_ss, total, model_ms, residual_ms, f, f_test(f, model_df, residual_df)
    )
