"""One-click comparisons: which runs they make."""

from dataclasses import dataclass

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.rate_sweep import sweep_rates, typed_rate
from linreg_gui.model.run import DESCENT, SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import ITERATIVE
from linreg_gui.project.model import ComparisonKind

_SHARES_OF_STABLE_RATE = (0.005, 0.05, 0.95, 1.1)
# Without a minimum there is no stable rate, and no best one.
_TIMES_AUTOMATIC_RATE = (0.01, 0.1, 1, 10)


@dataclass(frozen=True)
class ShowRuns(Fix):
    """Add them to the user's runs, hide the others, and go to the plots."""

    runs: tuple[SolverSettings, ...]
    kind: ComparisonKind | None = None

    @property
    def label(self) -> str:
        return tr("Add these runs to mine")


def compared_runs(bench: Bench, kind: ComparisonKind, scaling: ScalingKind) -> tuple[SolverSettings, ...]:
    """Finding the best rate takes many runs."""
    if kind == ComparisonKind.SCALINGS:
        return tuple(SolverSettings(DESCENT, name) for name in ScalingKind)
    if kind == ComparisonKind.SOLVERS:
        return tuple(SolverSettings(solver, scaling) for solver in ITERATIVE)
    if not bench.lab.has_minimum:
        usual = bench.lab.rates(DESCENT, scaling).automatic
        return tuple(SolverSettings(DESCENT, scaling, typed_rate(times * usual)) for times in _TIMES_AUTOMATIC_RATE)
    sweep = sweep_rates(bench.quick(), scaling)
    rates = {typed_rate(share * sweep.stable) for share in _SHARES_OF_STABLE_RATE}
    if sweep.best and sweep.best.rate:
        rates.add(sweep.best.rate)
    return tuple(SolverSettings(DESCENT, scaling, rate) for rate in sorted(rates))
