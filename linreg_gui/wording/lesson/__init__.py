"""How the solvers work, told in order with the user's own numbers."""

from linreg_gui.fitting.lab import Lab
from linreg_gui.wording.lesson.descent import choice, large_rate, one_step, scaling, work
from linreg_gui.wording.lesson.exact import closed_form, cost, model, no_inverse, pseudo_inverse, slope, zero_slope
from linreg_gui.wording.lesson.parts import Section


def lesson(lab: Lab) -> list[Section]:
    is_lasso = lab.sample.spec.is_lasso
    solving = () if is_lasso else (zero_slope, closed_form, pseudo_inverse)
    return [
        part(lab) for part in (model, no_inverse, cost, slope, *solving, one_step, large_rate, scaling, work, choice)
    ]
