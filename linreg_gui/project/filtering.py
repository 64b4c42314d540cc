"""The rows that a model's filter lets through, where no fit is there to refuse it."""

from contextlib import suppress

import numpy as np

from linreg_gui.base.arrays import Mask
from linreg_gui.base.notices import Refusal
from linreg_gui.data.table import LeftOut, Table
from linreg_gui.project.expressions.values import Type
from linreg_gui.project.formulas.columns import evaluated
from linreg_gui.project.formulas.parsing import type_of
from linreg_gui.project.spec import Spec


def filtered_rows(table: Table, spec: Spec) -> Mask:
    """Those that are not left out, and pass the filter."""
    wanted: Mask = table.left_out == LeftOut.NO
    # A filter that no longer suits its columns is refused by the fit, with its reason.
    with suppress(Refusal):
        if spec.filter and type_of(spec.filter, table) != Type.TEXT:
            wanted &= np.abs(evaluated(spec.filter, table)) > 0
    return wanted
