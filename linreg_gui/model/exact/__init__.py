"""The exact solver, which picks its path by the shape and the conditioning of the data."""

from linreg_gui.model.design import Design
from linreg_gui.model.exact.cholesky import solve_cholesky
from linreg_gui.model.exact.penalised import solve_penalised
from linreg_gui.model.exact.qr import solve_qr
from linreg_gui.model.exact.solution import Solution
from linreg_gui.model.exact.wide import solve_wide
from linreg_gui.model.moments import Moments

# Up to this many numbers the precise path takes no noticeable time.
_SMALL = 60_000


def solve(design: Design, moments: Moments) -> Solution:
    if design.penalty:
        return solve_penalised(design, moments, design.penalty)
    if design.is_wide:
        return solve_wide(design, moments)
    if design.x.size > _SMALL and (solution := solve_cholesky(design, moments)) is not None:
        return solution
    return solve_qr(design, moments)
