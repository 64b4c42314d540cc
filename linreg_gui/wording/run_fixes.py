"""What would help a run that didn't reach the minimum."""

from dataclasses import replace

from linreg_gui.base.notices import Fix
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.race import is_stochastic
from linreg_gui.model.run import DESCENT, MOST_ITERATIONS, NEWTON, USUAL_LIMIT, Ending, Run, SolverSettings, StopRule
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers.momentum import Momentum
from linreg_gui.project.fixes import Rerun

# As a share of the minimum cost.
_SMALL_EXCESS = 0.01
# As a share of the rate that never overshoots, which the automatic rate is at least.
_TOO_SMALL_SHARE = 0.25
# The zigzag across the valley fades by e⁻⁴ for each unit of (1 − rate ÷ stable rate) × steps.
_LASTING_ZIGZAG = 1
_MORE_STEPS = 10
_MOST_FIXES = 2


def came_close(run: Run) -> bool:
    is_noisy = run.reason == Ending.LIMIT and is_stochastic(run)
    return is_noisy and run.excess < _SMALL_EXCESS * run.minimum_cost


def has_too_small_rate(run: Run) -> bool:
    """Not said of a noisy solver, or with a β of the user's: there a small rate can be the better one."""
    rate = run.settings.rate
    if rate is None or run.stable_rate is None or is_stochastic(run) or run.settings.carry is not None:
        return False
    never_overshoots = run.stable_rate / (2 * (1 + (run.carry or 0)))
    if run.steepest_on_the_way:
        never_overshoots = 1 / run.steepest_on_the_way
    return not run.has_overshot and rate < _TOO_SMALL_SHARE * never_overshoots


def run_fixes(run: Run, lab: Lab | None = None) -> list[Fix]:
    """Each makes a run that ends nearer to the minimum; the best comes first. Only with `lab` is a start judged."""
    if run.has_overshot:
        return _after_overshooting(run)
    if lab and not lab.has_minimum:
        return []
    if run.reason == Ending.UNSUITED:
        return [Rerun(SolverSettings(DESCENT), later("Use gradient descent"))]
    if run.reason not in (Ending.LIMIT, Ending.STEP) or came_close(run):
        return []
    fixes = _better_settings(run, lab) + _going_further(run)
    return (fixes or _another_solver(run, is_lasso=bool(lab and lab.sample.spec.is_lasso)))[:_MOST_FIXES]


def _scaled(settings: SolverSettings) -> SolverSettings:
    """A rate, a β and a start belong to the surface that they were chosen on."""
    return replace(settings, scaling=ScalingKind.STANDARD, rate=None, carry=None, start=())


def _after_overshooting(run: Run) -> list[Fix]:
    settings, fixes = run.settings, list[Fix]()
    if any(settings.start) and not run.is_on_quadratic_cost:
        # The automatic rate is only known to be safe on the way from zero.
        return [Rerun(replace(settings, rate=None, carry=None, start=()), later("Start from zero, at a safe rate"))]
    if settings.scaling == ScalingKind.NONE:
        fixes.append(Rerun(_scaled(settings), later("Scale the features")))
    if settings.carry is not None:
        fixes.append(Rerun(replace(settings, rate=None, carry=None), later("Use the automatic α and β")))
    elif settings.rate is not None:
        fixes.append(Rerun(replace(settings, rate=None), later("Use a safe rate")))
    return fixes


def _unhindered(run: Run) -> SolverSettings:
    """Without the rule or the low limit that would cut the next run short as well."""
    limit = run.settings.limit
    if limit is not None and limit < USUAL_LIMIT and run.is_on_quadratic_cost and not is_stochastic(run):
        limit = None
    if limit is not None and not run.is_on_quadratic_cost and not is_stochastic(run):
        # Here the automatic limit may be the lower one.
        limit = max(limit, USUAL_LIMIT // _MORE_STEPS)
    return replace(run.settings, stop=StopRule.ACCURATE, limit=limit)


def _better_settings(run: Run, lab: Lab | None) -> list[Fix]:
    settings = _unhindered(run)
    is_unscaled = settings.scaling == ScalingKind.NONE
    stopped_short = run.reason == Ending.STEP
    fixes: list[Fix] = []
    if is_unscaled:
        words = later("Scale the features and carry on") if stopped_short else later("Scale the features")
        fixes.append(Rerun(_scaled(settings), words))
    # In the long valley of unscaled features, momentum's automatic settings may swing for longer than the user's.
    if has_too_small_rate(run) and (settings.solver == DESCENT or not is_unscaled):
        words = later("Use a larger step and carry on") if stopped_short else later("Use a larger step")
        fixes.append(Rerun(replace(settings, rate=None), words))
    elif _still_zigzags(run):
        fixes.append(Rerun(replace(settings, rate=None), later("Use a smaller step")))
    elif settings.carry is not None and not is_unscaled and not stopped_short:
        fixes.append(Rerun(replace(settings, rate=None, carry=None), later("Use the automatic α and β")))
    if lab and any(settings.start) and run.cost > lab.start_cost:
        fixes.append(Rerun(replace(settings, start=()), later("Start from zero")))
    return fixes


def _still_zigzags(run: Run) -> bool:
    rate, stable = run.settings.rate, run.stable_rate
    if run.settings.solver != DESCENT or run.reason != Ending.LIMIT or rate is None or stable is None:
        return False
    return (1 - rate / stable) * max(run.iterations, USUAL_LIMIT) < _LASTING_ZIGZAG


def _going_further(run: Run) -> list[Fix]:
    """More steps are no sure help to a noisy solver, or to one that never loses speed."""
    if is_stochastic(run) or (run.carry or 0) >= 1:
        return []
    settings = _unhindered(run)
    if run.reason == Ending.STEP:
        return [Rerun(settings, later("Carry on until accurate"))]
    if run.settings.limit is None or run.iterations >= MOST_ITERATIONS:
        return []
    if settings.limit is not None:
        settings = replace(settings, limit=min(_MORE_STEPS * settings.limit, MOST_ITERATIONS))
    return [Rerun(settings, later("Allow more steps"))]


def _another_solver(run: Run, is_lasso: bool) -> list[Fix]:
    if not (run.is_on_quadratic_cost or is_lasso or run.settings.solver == NEWTON):
        return [Rerun(SolverSettings(NEWTON), later("Use Newton's method"))]
    if run.settings.solver == Momentum.name:
        return []
    return [Rerun(SolverSettings(Momentum.name), later("Use momentum"))]
