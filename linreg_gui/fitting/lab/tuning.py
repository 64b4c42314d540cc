"""What a solver chooses when it is left to itself, and the rate at which it blows up."""

from dataclasses import dataclass

from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.lab.runs import Lab
from linreg_gui.model.run import SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.model.solvers import ITERATIVE


@dataclass(frozen=True)
class Tuning:
    automatic_rate: float
    stable_rate: float | None
    carry: float | None = None
    """The β that the stable rate holds for."""


def tuning(lab: Lab, solver: str, scaling: ScalingKind, carry: float | None) -> Tuning:
    if not ITERATIVE[solver].takes_carry:
        rates = lab.rates(solver, scaling)
        return Tuning(rates.automatic, rates.stable)
    first_step = lab.made(SolverSettings(solver, scaling, limit=1, carry=carry))
    # A run that is cancelled returns without a rate.
    checkpoint()
    assert first_step.rate is not None
    return Tuning(first_step.rate, first_step.stable_rate, first_step.carry)
