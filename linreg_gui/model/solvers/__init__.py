"""The iterative solvers, by the names that the command line uses."""

from linreg_gui.model.solvers.adam import Adam
from linreg_gui.model.solvers.base import Solver
from linreg_gui.model.solvers.conjugate import ConjugateGradient
from linreg_gui.model.solvers.gradient import GradientDescent
from linreg_gui.model.solvers.minibatch import MiniBatch
from linreg_gui.model.solvers.momentum import Momentum
from linreg_gui.model.solvers.stochastic import Stochastic

ITERATIVE: dict[str, type[Solver]] = {
    "gd": GradientDescent,
    "momentum": Momentum,
    "cg": ConjugateGradient,
    "minibatch": MiniBatch,
    "sgd": Stochastic,
    "adam": Adam,
}
SOLVERS = ("normal", *ITERATIVE)
