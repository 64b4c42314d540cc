"""New rows in words, and the columns that stand beside them in a saved file."""

import math

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Mask
from linreg_gui.base.i18n import sentences, tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.data.cells import Cells, text_cells
from linreg_gui.data.formats import ColumnFormat, Kind
from linreg_gui.data.names import distinct_names
from linreg_gui.data.table import Column
from linreg_gui.fitting.predicting.new_rows import Lack, NewRows
from linreg_gui.fitting.predicting.totals import Total
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.in_order import features_from_earlier_results
from linreg_gui.wording.notation import Notation, target_notation
from linreg_gui.wording.predictions import prediction_headings

_DIGITS = 3
_ROUNDING = 1e-12
_LACKS = {
    Lack.BLANK: later("No prediction: {column} is blank"),
    Lack.UNREADABLE: later("No prediction: {column} can't be read"),
    Lack.UNKNOWN_LEVEL: later("No prediction: the model has not seen this value of {column}"),
}


def adds_up(sample: Sample) -> bool:
    """Dates and percentages have an average, but no total. Chances add up to a number of rows."""
    return sample.family.predicts_a_chance or target_notation(sample) == Notation.NUMBERS


def amount_text(sample: Sample, value: float) -> str:
    """A total of the target, or a difference between two."""
    if sample.family.predicts_a_chance:
        return numerals.rounded(value, _DIGITS)
    unit = sample.target_unit
    text = unit.difference(value, _DIGITS)
    return f"{text} {unit.name}" if unit.is_stated and unit.name and adds_up(sample) else text


def about_the_total(new: NewRows, total: Total) -> str:
    """The one sentence that answers the question."""
    sample = new.sample
    if abs(total.difference) <= _ROUNDING * abs(total.expected):
        return tr("{subject} is just as expected.", subject=_subject(sample))
    divisor = 1.0 if adds_up(sample) else float(new.counts[new.is_compared].sum()) or 1.0
    # A saving reads as a positive amount.
    sign = -1 if total.difference < 0 else 1
    gap = amount_text(sample, abs(total.difference) / divisor)
    if adds_up(sample) and total.expected > 0 and (sample.actual >= 0).all():
        gap = tr("{name} ({details})", name=gap, details=numerals.percent(abs(total.difference) / total.expected, 2))
    subject = _subject(sample)
    if sign < 0:
        finding = tr("{subject} is {amount} below expected", subject=subject, amount=gap)
    else:
        finding = tr("{subject} is {amount} above expected", subject=subject, amount=gap)
    if not math.isfinite(total.low + total.high):
        return tr("{finding}; this model gives no interval for it.", finding=finding)
    if total.low < 0 < total.high:
        below, above = (amount_text(sample, abs(end) / divisor) for end in (total.low, total.high))
        words = later("{finding}, which may be chance: the data allow {below} below to {above} above.")
        return tr(words, finding=finding, below=below, above=above)
    least, most = (amount_text(sample, end / divisor) for end in sorted((abs(total.low), abs(total.high))))
    return tr("{finding}; the data allow {low} to {high}.", finding=finding, low=least, high=most)


def _subject(sample: Sample) -> str:
    name = sample.target.name
    if sample.family.predicts_a_chance:
        return tr("The number of rows with {target} = {answer}", target=name, answer=_yes(sample))
    return tr("The total of {target}", target=name) if adds_up(sample) else tr("The average of {target}", target=name)


def _yes(sample: Sample) -> str:
    return sample.answers[1] if sample.answers else "1"


def about_the_comparison(new: NewRows, total: Total) -> list[str]:
    """What the total rests on."""
    sample, said = new.sample, []
    if adds_up(sample):
        actual, expected = amount_text(sample, total.actual), amount_text(sample, total.expected)
        said.append(
            trn(
                "Over {count} row: {actual} actual, {expected} expected.",
                "Over {count} rows: {actual} actual, {expected} expected.",
                total.rows,
                actual=actual,
                expected=expected,
            )
        )
    if new.count_column:
        said.append(tr("Each row counts as often as {column} says.", column=new.count_column.name))
    # Where errors carry over, few rows have an interval to lie outside.
    if not new.carry_over and (beyond := int(new.is_beyond_interval.sum())):
        said.append(
            trn(
                "{count} row lies outside its 95% interval; by chance, 1 in 20 does.",
                "{count} rows lie outside their 95% interval; by chance, 1 in 20 does.",
                beyond,
            )
        )
    if uncompared := int((new.table.kept & ~new.is_compared).sum()):
        said.append(
            trn(
                "{count} row lacks an actual or an expected value, and is not in the total.",
                "{count} rows lack an actual or an expected value, and are not in the total.",
                uncompared,
            )
        )
    return said


def about_the_predictions(new: NewRows, names: list[Column]) -> str:
    """The opening sentence where there are no actual values."""
    sample, count = new.sample, int(np.isfinite(new.expected).sum())
    if not count:
        return tr("No row has a prediction. The list says why.")
    top = int(np.nanargmax(new.expected))
    number, name = str(new.table.row_numbers[top]), _written_name(names, top)
    facts = {
        "target": sample.target.name,
        "row": tr("{name} (row {number})", name=name, number=number) if name else tr("row {number}", number=number),
        "low": _value_text(sample, float(np.nanmin(new.expected))),
        "high": _value_text(sample, float(new.expected[top])),
    }
    if sample.family.predicts_a_chance:
        words = later("The chance of {target} = {answer} is highest for {row}, at {high}.")
        highest = tr(words, answer=_yes(sample), **facts)
        if count == 1:
            return highest
        likely = round(float(np.nansum(np.clip(new.expected, 0, 1))))
        return sentences(
            [highest, tr("It is expected for about {likely} of {count} rows.", likely=likely, count=count)]
        )
    if count == 1:
        return tr("{target} is predicted to be {high} for {row}.", **facts)
    return tr(
        "{target} is predicted for {count} rows: from {low} to {high}, the highest for {row}.", count=count, **facts
    )


def new_row_name(new: NewRows, names: list[Column], row: int) -> str:
    number, name = str(new.table.row_numbers[row]), _written_name(names, row)
    return tr("{name} (row {number})", name=name, number=number) if name else tr("Row {number}", number=number)


def _written_name(names: list[Column], row: int) -> str:
    return " ".join(column.cells.written(row)[:40] for column in names).strip()


def _value_text(sample: Sample, value: float) -> str:
    return sample.target_unit.amount(value, _DIGITS if sample.family.predicts_a_chance else _DIGITS + 1)


def about_later_times(new: NewRows) -> str:
    if not new.later_by_feature:
        return ""
    names = [new.sample.terms.features[key].name for key in new.later_by_feature]
    return tr("The model uses {names}, which has run on beyond the fitted rows. Its trend may not last.", names=names)


def about_looking_back(new: NewRows) -> str:
    names = [new.sample.terms.features[key].name for key in features_from_earlier_results(new.sample)]
    if new.carry_over and not new.has_actuals:
        return tr(
            "For {names}, these rows take the earlier predictions. Errors then carry over from row to row.",
            names=names,
        )
    if new.carry_over:
        return tr(
            "For {names}, these rows take the earlier predictions, since actual values would hide a lasting change. "
            "Errors then carry over from row to row.",
            names=names,
        )
    if new.follows_actuals:
        return tr(
            "No total is given: through {names}, the model follows these rows' actual values, which hides a lasting "
            "change. Its predictions can't take their place in all of these rows. For a total, untick {names}.",
            names=names,
        )
    return ""


def about_extrapolation(new: NewRows) -> str:
    count = int((new.is_outside & np.isfinite(new.expected)).sum())
    if not count:
        return ""
    if new.later_by_feature:
        return trn(
            "{count} row lies outside the fitted data in more than its time, so the model may not hold there.",
            "{count} rows lie outside the fitted data in more than their time, so the model may not hold there.",
            count,
        )
    return trn(
        "{count} row lies outside the fitted data, where the model may not hold.",
        "{count} rows lie outside the fitted data, where the model may not hold.",
        count,
    )


def prediction_columns(new: NewRows) -> list[Column]:
    """To stand beside the rows' own."""
    sample, predictions = new.sample, new.predictions
    kind = Kind.DATE if sample.target.kind == Kind.DATE else Kind.NUMBER
    form = ColumnFormat(kind, styled_unit=sample.target_unit.symbol)
    headings = prediction_headings(sample)
    contents = [(Cells(figures), form) for figures in (new.expected, predictions.low, predictions.high)]
    if new.has_actuals:
        headings.append(tr("Difference"))
        contents.append((Cells(new.differences), form if kind == Kind.NUMBER else ColumnFormat()))
    contents.append((remark_cells(new), ColumnFormat(Kind.TEXT)))
    names = distinct_names([*headings, tr("Remark")], new.table.names.values())
    first_key = max(new.table.positions) + 1
    return [Column(first_key + at, names[at], *content) for at, content in enumerate(contents)]


def remark_cells(new: NewRows) -> Cells:
    """Each row has the first of the remarks that holds for it."""
    predictions, is_beyond, is_below = new.predictions, new.is_beyond_interval, new.differences < 0
    remarks: dict[str, Mask] = {tr("No prediction: this row is left out"): ~new.table.kept}
    remarks |= {tr(_LACKS[gap.lack], column=gap.name): gap.rows for gap in new.gaps}
    remarks |= {
        tr("No prediction: the model can't take these values"): np.isnan(predictions.value),
        tr("Not determined by the data"): ~predictions.determined,
        tr("Outside the data, and predicted as if at their edge"): predictions.held & new.is_outside,
        tr("Below its interval, and outside the data"): is_beyond & is_below & new.is_outside,
        tr("Above its interval, and outside the data"): is_beyond & new.is_outside,
        tr("Below its interval"): is_beyond & is_below,
        tr("Above its interval"): is_beyond,
        tr("Outside the data"): new.is_outside,
    }
    places = np.select(list(remarks.values()), np.arange(len(remarks)), default=len(remarks))
    texts = [*remarks, ""]
    if new.is_partly_covered is not None:
        # It may be the cause of the other remark, and must not give way to it.
        places = places + len(texts) * new.is_partly_covered
        texts += [tr("{remark}. The looked-up rows cover only a part of its period", remark=text) for text in remarks]
        texts.append(tr("The looked-up rows cover only a part of its period"))
    return text_cells(texts).take(places)
