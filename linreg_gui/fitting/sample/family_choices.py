"""The families that a target can be fitted by."""

from contextlib import suppress

import numpy as np

from linreg_gui.base.arrays import Array
from linreg_gui.base.notices import Refusal
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Table
from linreg_gui.fitting.sample.drawing import wanted_rows
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.linear_chance import LINEAR_CHANCE
from linreg_gui.model.families.log import LOG
from linreg_gui.model.families.logistic import LOGISTIC
from linreg_gui.model.families.poisson import POISSON
from linreg_gui.project.spec import Spec


def family_choices(table: Table, spec: Spec) -> tuple[list[str], int | None]:
    """Their names, and the place of the one in use. That is listed even if it no longer suits the target."""
    if spec.target is None:
        return [], None
    kind, values = table.column(spec.target).kind, _target_values(table, spec, spec.target)
    has_two_values = len(values) > 0 and np.ptp(values) > 0 and np.isin(values, (values.min(), values.max())).all()
    is_yes_or_no = kind == Kind.TEXT or (has_two_values and LINEAR_CHANCE.admits(values).all())
    if is_yes_or_no:
        names = [LOGISTIC.name, LINEAR_CHANCE.name]
    elif kind != Kind.NUMBER:
        names = [LINEAR.name]
    elif has_two_values:
        names = [LOGISTIC.name, LINEAR_CHANCE.name, LINEAR.name]
    else:
        names = [family.name for family in (LINEAR, LOG, POISSON) if family.admits(values).all()]
        if POISSON.name in names and LOG.name not in names:
            # Whoever looks for the logarithm learns from its refusal that Poisson regression takes the zeros.
            names.insert(1, LOG.name)
    in_use = LINEAR_CHANCE.name if is_yes_or_no and spec.family == LINEAR.name else spec.family
    if in_use not in names:
        names.append(in_use)
    return names, names.index(in_use)


def _target_values(table: Table, spec: Spec, target: int) -> Array:
    rows, numbers = table.kept, table.column(target).cells.numbers
    with suppress(Refusal):
        rows = wanted_rows(table, spec)
    return numbers[rows & ~np.isnan(numbers)]
