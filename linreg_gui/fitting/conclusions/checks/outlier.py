"""Is a single row far off, or does one decide the fit?"""

import numpy as np

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.data.fixes import LeaveOut, ShowCell
from linreg_gui.fitting.conclusions.checks.base import Check, Finding, log_offer
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample, prediction_text
from linreg_gui.project.fixes import FIND_BETTER

_NEAR_ONE, _MANY = 0.9, 5


def _examine(fitted: Fitted) -> Finding:
    sample, leverage = fitted.sample, fitted.influence.leverage
    # Of a yes/no target every row is far off.
    far = fitted.analysis.outliers[: 0 if sample.family.predicts_a_chance else None]
    lone = np.flatnonzero(leverage > _NEAR_ONE) if leverage.mean() < 0.5 else far[:0]
    for feature in (one for one in sample.terms.features.values() if one.is_category and len(lone)):
        # The only house in its district is no fault.
        codes = sample.feature_values(feature.key).astype(np.intp)
        lone = lone[np.bincount(codes)[codes[lone]] > 2]
    if not len(flagged := np.append(far, np.setdiff1d(lone, far))):
        return Finding(False, tr("No row should lie far from what the others predict, or decide the fit on its own."))
    place, rows = int(flagged[0]), sample.rows[flagged]
    facts, blamed = {"row": sample.row_name(int(rows[0])), "target": sample.target.name}, sample.target.key
    if len(far) < _MANY and (key := _odd_input(sample, place)) is not None:
        column = sample.table.column(key)
        words = later("{row}: {column} is {value}, far from every other row, and it pulls the fit.")
        advice = tr(words, row=facts["row"], column=column.name, value=column.shown(int(rows[0])))
        advice, blamed = sentences([advice, tr("Check it; if it doesn't belong, leave it out.")]), key
    elif len(far):
        if sample.spec.penalty:
            # Leaving a row out of a penalised fit is only approximated.
            words, errors = later("{row}: {target} is {value}, where the model gives {expected}."), fitted.residuals
        else:
            words = later("{row}: {target} is {value}, where the other rows predict {expected}.")
            errors = fitted.influence.left_out_errors
        expected = float(fitted.in_units(sample.y[place] - errors[place : place + 1])[0])
        advice = tr(words, value=sample.target.shown(int(rows[0])), expected=prediction_text(sample, expected), **facts)
        if len(far) >= _MANY:
            words = later(
                "In all, {count} rows lie far off, which points to a missing column or a skewed target more than to "
                "typing errors."
            )
            fixes = [FIND_BETTER, *log_offer(sample), ShowCell(int(rows[0]), sample.target.key)]
            return Finding(
                True, sentences([advice, tr(words, count=len(far))]), rows=tuple(rows[:1000].tolist()), fixes=fixes
            )
        advice = sentences([advice, tr("Check it; if it doesn't belong, leave it out.")])
    else:
        advice = tr(
            "{row} is so unlike the other rows that it decides a coefficient on its own. Check it; if it doesn't "
            "belong, leave it out.",
            row=facts["row"],
        )
    others = tr("Look at rows {rows} too.", rows=sample.table.cite(rows[1:])) if len(rows) > 1 else ""
    fixes = [ShowCell(int(rows[0]), blamed), LeaveOut(int(rows[0]), str(sample.table.row_numbers[rows[0]]))]
    return Finding(True, sentences([advice, others]), rows=tuple(rows[:1000].tolist()), fixes=fixes)


def _odd_input(sample: Sample, place: int) -> int | None:
    """The feature, if any, whose value lies further beyond the other rows than they are apart."""
    gaps = {}
    for key in (key for key, one in sample.terms.features.items() if not one.is_category):
        values = sample.feature_values(key)
        low, high = np.delete(values, place).min(), np.delete(values, place).max()
        if high > low:
            gaps[key] = max(values[place] - high, low - values[place]) / (high - low)
    return max(gaps, key=gaps.__getitem__) if max(gaps.values(), default=0) > 1 else None


OUTLIER = Check("outlier", later("No single row stands out"), later("Some row stands out"), _examine, chart="leverage")
