"""The iterative solvers, by the names that the command line uses."""

from linreg_gui.base.registry import subclasses_in
from linreg_gui.model.run import EXACT_SOLVER
from linreg_gui.model.solvers.base import Solver

_CLASSES: tuple[type[Solver], ...] = subclasses_in(
    __name__,
    Solver,
    "gradient",
    "momentum",
    "conjugate",
    "minibatch",
    "stochastic",
    "adam",
    "newton",
)
ITERATIVE = {solver.name: solver for solver in _CLASSES}
SOLVERS = (EXACT_SOLVER, *ITERATIVE)
