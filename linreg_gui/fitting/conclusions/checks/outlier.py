"""Is a single row far off, or does one decide the fit?"""

import numpy as np

from linreg_gui.base.arrays import Rows
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.phrases import later
from linreg_gui.data.fixes import LeaveOut, ShowCell
from linreg_gui.fitting.conclusions.checks.base import Check, Finding, log_offer
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample, prediction_text
from linreg_gui.project.fixes import FIND_BETTER

# A leverage near 1 is remarkable only while the average is well below it.
_HIGH_LEVERAGE, _HIGH_MEAN_LEVERAGE = 0.9, 0.5
_MANY, _MOST_MARKED = 5, 1000
_MOST_ROWS_OF_RARE_LEVEL = 2


def _examine(fitted: Fitted) -> Finding:
    sample = fitted.sample
    # Of a yes/no target every row is far off.
    far = np.empty(0, dtype=np.intp) if sample.family.predicts_a_chance else fitted.analysis.outliers
    flagged = np.append(far, np.setdiff1d(_deciding_rows(fitted), far))
    if not len(flagged):
        return Finding(False, tr("No row should lie far from what the others predict, or decide the fit on its own."))
    rows = sample.rows[flagged]
    worst, worst_row, marked = int(flagged[0]), int(rows[0]), tuple(rows[:_MOST_MARKED].tolist())
    if len(far) >= _MANY:
        words = later(
            "In all, {count} rows lie far off, which points to a missing column or a skewed target more than to "
            "typing errors."
        )
        advice = sentences([_miss(fitted, worst), tr(words, count=len(far))])
        fixes = [FIND_BETTER, *log_offer(sample), ShowCell(worst_row, sample.target.key)]
        return Finding(True, advice, rows=marked, fixes=fixes)
    advice, blamed_key = _blame(fitted, worst, is_far=len(far) > 0)
    others = tr("Look at rows {rows} too.", rows=sample.table.cite(rows[1:])) if len(rows) > 1 else ""
    fixes = [ShowCell(worst_row, blamed_key), LeaveOut(worst_row, str(sample.table.row_numbers[worst_row]))]
    return Finding(True, sentences([advice, others]), rows=marked, fixes=fixes)


def _deciding_rows(fitted: Fitted) -> Rows:
    """Those that settle a coefficient on their own."""
    sample, leverage = fitted.sample, fitted.influence.leverage
    if not leverage.mean() < _HIGH_MEAN_LEVERAGE:
        return np.empty(0, dtype=np.intp)
    places = np.flatnonzero(leverage > _HIGH_LEVERAGE)
    for feature in sample.terms.features.values():
        if feature.is_category and len(places):
            # The only house in its district is no fault.
            codes = sample.feature_values(feature.key).astype(np.intp)
            places = places[np.bincount(codes)[codes[places]] > _MOST_ROWS_OF_RARE_LEVEL]
    return places


def _blame(fitted: Fitted, place: int, is_far: bool) -> tuple[str, int]:
    """What is odd about a row of the sample, and the column to look at."""
    sample, row = fitted.sample, int(fitted.sample.rows[place])
    request = tr("Check it; if it doesn't belong, leave it out.")
    if (key := _odd_input(sample, place)) is not None:
        column = sample.table.column(key)
        words = later("{row}: {column} is {value}, far from every other row, and it pulls the fit.")
        oddity = tr(words, row=sample.row_name(row), column=column.name, value=column.shown(row))
        return sentences([oddity, request]), key
    if is_far:
        return sentences([_miss(fitted, place), request]), sample.target.key
    advice = tr(
        "{row} is so unlike the other rows that it decides a coefficient on its own. Check it; if it doesn't "
        "belong, leave it out.",
        row=sample.row_name(row),
    )
    return advice, sample.target.key


def _miss(fitted: Fitted, place: int) -> str:
    sample, row = fitted.sample, int(fitted.sample.rows[place])
    if sample.spec.penalty:
        # Leaving a row out of a penalised fit is only approximated.
        words = later("{row}: {target} is {value}, where the model gives {expected}.")
        errors = fitted.residuals
    else:
        words = later("{row}: {target} is {value}, where the other rows predict {expected}.")
        errors = fitted.influence.left_out_errors
    expected = float(fitted.in_units(sample.y[place] - errors[place : place + 1])[0])
    return tr(
        words,
        row=sample.row_name(row),
        target=sample.target.name,
        value=sample.target.shown(row),
        expected=prediction_text(sample, expected),
    )


def _odd_input(sample: Sample, place: int) -> int | None:
    """The feature, if any, whose value lies further beyond the other rows than they are apart."""
    gaps = {}
    for key, feature in sample.terms.features.items():
        if feature.is_category:
            continue
        values = sample.feature_values(key)
        others = np.delete(values, place)
        low, high = others.min(), others.max()
        if high > low:
            gaps[key] = max(values[place] - high, low - values[place]) / (high - low)
    return max(gaps, key=gaps.__getitem__) if max(gaps.values(), default=0) > 1 else None


OUTLIER = Check("outlier", later("No single row stands out"), later("Some row stands out"), _examine, chart="leverage")
