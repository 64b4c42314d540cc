"""How the solvers work, told in order with the user's own numbers."""

from linreg_gui.fitting.lab import Lab
from linreg_gui.wording.lesson import likelihood
from linreg_gui.wording.lesson.descent import choice, large_rate, one_step, scaling, work
from linreg_gui.wording.lesson.exact import closed_form, cost, model, no_inverse, pseudo_inverse, slope, zero_slope
from linreg_gui.wording.lesson.parts import Chapter


def lesson(lab: Lab) -> list[Chapter]:
    if not lab.sample.family.is_quadratic:
        return _lesson_without_a_formula(lab)
    parts = [model, no_inverse, cost, slope]
    # Lasso has no normal equation.
    if not lab.sample.spec.is_lasso:
        parts += [zero_slope, closed_form, pseudo_inverse]
    parts += [one_step, large_rate, scaling, work, choice]
    return [part(lab) for part in parts]


def _lesson_without_a_formula(lab: Lab) -> list[Chapter]:
    parts = [
        likelihood.curve,
        likelihood.cost,
        likelihood.slope,
        likelihood.no_closed_form,
        likelihood.newton,
        one_step,
    ]
    if lab.has_minimum:
        parts.append(large_rate)
    return [part(lab) for part in [*parts, scaling, work, choice]]
