"""Standard errors, tests and intervals of the exact solution. NaN marks a value that does not exist."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_gui.base.arrays import Array, Mask
from linreg_gui.model.least_squares import LeastSquares

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Anova:
    model_df: int
    residual_df: int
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


@dataclass(frozen=True, eq=False)
class Intervals:
    """Half-widths: for the mean of such rows, and for a single new one."""

    confidence: Array
    prediction: Array
    determined: Mask
    leverage: Array


def infer(system: LeastSquares) -> Inference:
    from scipy import special

    design, moments, solution = system.design, system.moments, system.solution
    anova = _anova(system)
    sd = math.sqrt(anova.residual_ms)
    critical = float(special.stdtrit(anova.residual_df, (1 + CONFIDENCE) / 2)) if anova.residual_df else math.nan
    estimates = np.where(solution.determined, system.answer().coefficients, np.nan)
    errors = sd * solution.error_factors
    t = estimates / errors if sd > 0 else np.full_like(errors, np.nan)

    squares = moments.sd**2 * (design.rows - 1) + (0 if design.intercept else design.rows * moments.mean**2)
    per_sd = moments.sd / moments.y_sd if moments.y_sd else np.full(design.features, np.nan)
    if design.intercept:
        squares, per_sd = np.append(np.nan, squares), np.append(np.nan, per_sd)
    unexplained = solution.residual_ss / anova.total_ss if anova.total_ss else math.nan
    total_df = anova.model_df + anova.residual_df
    return Inference(
        std_errors=errors,
        t=t,
        p=2 * special.stdtr(anova.residual_df, -np.abs(t)),
        low=estimates - critical * errors,
        high=estimates + critical * errors,
        standardised=estimates * per_sd,
        standardised_margin=critical * errors * per_sd,
        vif=(solution.error_factors * np.sqrt(squares)) ** 2,
        r2=max(1 - unexplained, 0.0),
        adjusted_r2=1 - unexplained * total_df / anova.residual_df if anova.residual_df else math.nan,
        residual_sd=sd,
        critical_t=critical,
        anova=anova,
    )


def intervals(system: LeastSquares, inference: Inference, x: Array) -> Intervals:
    reach, determined = system.solution.space.reach(x)
    margin = np.where(determined, inference.critical_t * inference.residual_sd, np.nan)
    return Intervals(margin * np.sqrt(reach), margin * np.sqrt(1 + reach), determined, reach)


def _anova(system: LeastSquares) -> Anova:
    from scipy import special

    solution, total = system.solution, system.total_ss
    model_df, residual_df = solution.rank - system.design.intercept, system.design.rows - solution.rank
    model_ss = max(total - solution.residual_ss, 0.0)
    model_ms = model_ss / model_df if model_df else math.nan
    residual_ms = solution.residual_ss / residual_df if residual_df else math.nan
    f = model_ms / residual_ms if residual_ms > 0 else math.nan
    p = float(special.fdtrc(model_df, residual_df, f))
    return Anova(model_df, residual_df, model_ss, solution.residual_ss, total, model_ms, residual_ms, f, p)
