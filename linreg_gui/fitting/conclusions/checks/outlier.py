"""Is a single row far off, or do a few decide the result?"""

import math
from dataclasses import replace

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import LARGEST_EXPONENT, Rows
from linreg_gui.base.i18n import sentences, tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.data.fixes import LeaveOut, ShowCell
from linreg_gui.data.table import Column
from linreg_gui.fitting.conclusions.checks import curve
from linreg_gui.fitting.conclusions.checks.base import Check, Finding, log_offer
from linreg_gui.fitting.conclusions.decisive import Decisive
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample, prediction_text
from linreg_gui.fitting.sample.steps import step_of
from linreg_gui.project.fixes import FIND_BETTER

# A leverage near 1 is remarkable only while the average is well below it.
_HIGH_LEVERAGE, _HIGH_MEAN_LEVERAGE = 0.9, 0.5
_MANY, _MOST_MARKED = 5, 1000
_MOST_ROWS_OF_RARE_LEVEL = 2
_HIGH_COOK = 1


def _examine(fitted: Fitted) -> Finding:
    finding = _about_the_rows(fitted)
    if finding.title or not finding.fired or len(finding.rows) >= _MOST_MARKED:
        return finding
    return replace(finding, title=trn("{count} row stands out", "{count} rows stand out", len(finding.rows)))


def _about_the_rows(fitted: Fitted) -> Finding:
    sample = fitted.sample
    if decisive := fitted.analysis.decisive:
        return _about_decisive_rows(fitted, decisive)
    far = _far_rows(fitted)
    flagged = np.append(far, np.setdiff1d(_rows_of_high_leverage(fitted), far))
    if not len(flagged):
        return _without_fault(fitted)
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
    oddity, blamed_key = _oddity(fitted, worst, is_far=len(far) > 0)
    advice = sentences([oddity, _request(1), _about_others(sample, rows[1:])])
    fixes = [ShowCell(worst_row, blamed_key), _leave_out(sample, rows[:1])]
    return Finding(True, advice, rows=marked, fixes=fixes)


def _without_fault(fitted: Fitted) -> Finding:
    """A row that pulls hard, and was excused, is still named."""
    distances = np.nan_to_num(fitted.influence.cook, posinf=0)
    place = int(distances.argmax())
    if distances[place] <= _HIGH_COOK:
        return Finding(False, tr("No row should lie far from what the others predict, or decide the fit on its own."))
    words = later(
        "{row} pulls the fit strongly (Cook's distance {distance}). With few rows, an uneven spread or a missed curve, "
        "a correct row can do that."
    )
    row = fitted.sample.row_name(int(fitted.sample.rows[place]))
    advice = tr(words, row=row, distance=numerals.rounded(distances[place], 2))
    return Finding(False, advice, title=tr("No row is clearly wrong, but one weighs much"))


def _far_rows(fitted: Fitted) -> Rows:
    analysis = fitted.analysis
    # Of a yes/no target every row is far off.
    if fitted.sample.family.predicts_a_chance:
        return np.empty(0, dtype=np.intp)
    # A straight line misses the ends of a curve, and the rows there are not to blame.
    if len(analysis.outliers) and curve.CURVE.examine(fitted).fired:
        return analysis.outliers_despite_curves
    return analysis.outliers


def _about_decisive_rows(fitted: Fitted, decisive: Decisive) -> Finding:
    sample, places = fitted.sample, decisive.places
    rows = sample.rows[places]
    furthest = int(places[np.abs(fitted.influence.studentised[places]).argmax()])
    oddity, blamed_key = _oddity(fitted, furthest, is_far=True)
    other_rows = sample.rows[[place for place in _far_rows(fitted)[:_MOST_MARKED] if place not in places]]
    in_order = np.sort(rows)
    effect = _about_the_effect(sample, decisive)
    if len(rows) == 1:
        advice = [oddity, tr("This row decides the result."), effect]
    else:
        advice = [tr("Rows {rows} decide the result.", rows=sample.table.cite(in_order)), effect, oddity]
    advice += [_request(len(rows)), _about_others(sample, other_rows)]
    fixes = [ShowCell(int(sample.rows[furthest]), blamed_key), _leave_out(sample, in_order)]
    title = trn("{count} row decides the result", "{count} rows decide the result", len(rows))
    return Finding(True, sentences(advice), rows=(*rows.tolist(), *other_rows.tolist()), fixes=fixes, title=title)


def _about_the_effect(sample: Sample, decisive: Decisive) -> str:
    feature, count = decisive.feature, len(decisive.places)
    span, values = sample.spans[feature.key], sample.feature_values(feature.key)
    has_two_values = np.isin(values, (span.low, span.high)).all()
    usual_step = step_of(sample, feature)
    step = span.high - span.low if has_two_values else usual_step.size
    facts = {
        "column": feature.name,
        "target": sample.target.name,
        "change": _change_text(sample, step * decisive.effect_with),
        "other_change": _change_text(sample, step * decisive.effect_without),
    }
    if has_two_values:
        return trn(
            "Where {column} is {high} rather than {low}, {target} differs by {change} with this row, and by "
            "{other_change} without it.",
            "Where {column} is {high} rather than {low}, {target} differs by {change} with these rows, and by "
            "{other_change} without them.",
            count,
            low=feature.unit.shown(span.low),
            high=feature.unit.shown(span.high),
            **facts,
        )
    return trn(
        "As {column} rises by {step}, {target} changes by {change} with this row, and by {other_change} without it.",
        "As {column} rises by {step}, {target} changes by {change} with these rows, and by {other_change} without "
        "them.",
        count,
        step=usual_step.words,
        **facts,
    )


def _change_text(sample: Sample, change: float) -> str:
    sign = "−" if change < 0 else "+"
    if sample.family.multiplies:
        return sign + numerals.percent(abs(math.expm1(min(change, LARGEST_EXPONENT))))
    return sign + sample.target_unit.difference(abs(change), 3)


def _about_others(sample: Sample, rows: Rows) -> str:
    if not len(rows):
        return ""
    return trn("Row {rows} stands out too.", "Rows {rows} stand out too.", len(rows), rows=sample.table.cite(rows))


def _request(count: int) -> str:
    if count == 1:
        return tr("Check it; if it doesn't belong, leave it out.")
    return tr("Check them; if they don't belong, leave them out.")


def _leave_out(sample: Sample, rows: Rows) -> LeaveOut:
    return LeaveOut(tuple(rows.tolist()), tuple(sample.table.cite(rows)))


def _cell_text(column: Column, row: int) -> str:
    """A computed value has more decimals than a sentence can use."""
    value = column.value(row)
    return column.shown(row) if isinstance(value, str) or value == round(value) else column.unit.rounded(value)


def _rows_of_high_leverage(fitted: Fitted) -> Rows:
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


def _oddity(fitted: Fitted, place: int, is_far: bool) -> tuple[str, int]:
    """What is odd about a row of the sample, and the column to look at."""
    sample, row = fitted.sample, int(fitted.sample.rows[place])
    if (key := _odd_input(sample, place)) is not None:
        column = sample.table.column(key)
        words = later("{row}: {column} is {value}, far from every other row, and it pulls the fit.")
        return tr(words, row=sample.row_name(row), column=column.name, value=_cell_text(column, row)), key
    if is_far:
        return _miss(fitted, place), sample.target.key
    words = later("{row} is so unlike the other rows that it decides a coefficient on its own.")
    return tr(words, row=sample.row_name(row)), sample.target.key


def _miss(fitted: Fitted, place: int) -> str:
    sample, row = fitted.sample, int(fitted.sample.rows[place])
    if sample.spec.penalty:
        # Leaving a row out of a penalised fit is only approximated.
        words = later("{row}: {target} is {value}, where the model gives {expected}.")
        shift = np.zeros(1)
    else:
        words = later("{row}: {target} is {value}, where the other rows predict {expected}.")
        influence = fitted.influence
        shift = influence.left_out_errors[[place]] * influence.leverage[place]
    expected = float(fitted.in_units(fitted.fitted_values[place] - shift)[0])
    return tr(
        words,
        row=sample.row_name(row),
        target=sample.target.name,
        value=_cell_text(sample.target, row),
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


OUTLIER = Check(
    "outlier",
    later("No single row stands out"),
    later("Some rows stand out"),
    _examine,
    chart="leverage",
    is_weak_for_chances=True,
)
