"""The models as a paper gives them: a row for each term, and then the figures of each fit."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.errors import Errors, Estimate
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.estimators.contest import SharedTests
from linreg_gui.fitting.estimators.nesting import Gain, GainTest, deviance
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.spec import ErrorKind
from linreg_gui.wording.families import fitted_name
from linreg_gui.wording.family_names import FAMILY_NAMES
from linreg_gui.wording.fit_figures import r2_name
from linreg_gui.wording.listing import Goodness, Listing, Measured, Probability, Statistic, Value
from linreg_gui.wording.searches import PENALTY_NAMES
from linreg_gui.wording.terms import term_names

MOST_TERMS = 300
# Beside the names, on an upright sheet of paper.
_MOST_PRINTED_COLUMNS = 9
_SHORT_ERROR_NAMES = {
    ErrorKind.CLASSICAL: later("Classical"),
    ErrorKind.HC3: later("HC3"),
    ErrorKind.CLUSTER: later("Clustered"),
    ErrorKind.TIME: later("Time-robust"),
    ErrorKind.CHANGES: later("Of changes"),
}
_Cells = dict[object, tuple[str, list[Value]]]
"""One model's part of each row, with the row's name, under a key that tells namesakes apart."""


@dataclass(frozen=True)
class Compared:
    names: Mapping[Fitted, str]
    """In the table's order."""
    tests: SharedTests | None
    gains: Mapping[Fitted, Gain]

    def errors(self, fitted: Fitted) -> Errors | None:
        return self.tests.errors.get(fitted) if self.tests else None


def model_table(compared: Compared, with_intervals: bool) -> Listing:
    """A model's name heads its coefficients, and its other figures stand under them."""
    fits = list(compared.names)
    targets = {_target_name(fitted.sample) for fitted in fits}
    headings = [_target_name(fits[0].sample) if len(targets) == 1 else ""]
    beside = [tr("95% low"), tr("95% high"), tr("p")] if with_intervals else [tr("Std. error"), tr("p")]
    widths = []
    for fitted, name in compared.names.items():
        of_model = [name, *beside] if compared.errors(fitted) else [name]
        headings += of_model
        widths.append(len(of_model))
    terms = _rows([_coefficient_cells(fitted, compared.errors(fitted), with_intervals) for fitted in fits], widths)
    blocks = (
        [_named(_kind_of_model(fitted, fits)) for fitted in fits],
        [_named(_fit_figures(fitted)) for fitted in fits],
        [_named(_validation_and_errors(fitted, compared.errors(fitted))) for fitted in fits],
        [_named(_gain_figures(fitted, compared)) for fitted in fits],
    )
    figures = [row for block in blocks for row in _rows(block, widths)]
    return Listing(tr("Models"), headings, terms + figures, fold=_fold(widths), footer=len(terms))


def estimate_of(fitted: Fitted, errors: Errors | None, at: int) -> Estimate:
    value = float(fitted.coefficients[at])
    if errors is None:
        return Estimate(value)
    inference = errors.inference
    return Estimate(value, float(inference.std_errors[at]), float(inference.low[at]), float(inference.high[at]))


def _fold(widths: Sequence[int]) -> int | None:
    """Between two models. Where their widths differ there is no such place at even steps."""
    if sum(widths) <= _MOST_PRINTED_COLUMNS or len(set(widths)) > 1:
        return None
    return 1 + _MOST_PRINTED_COLUMNS // widths[0] * widths[0]


def _rows(by_model: Sequence[_Cells], widths: Sequence[int]) -> list[list[Value]]:
    names = {key: name for cells in by_model for key, (name, _) in cells.items()}
    rows = []
    for key, name in names.items():
        row: list[Value] = [name]
        for cells, width in zip(by_model, widths, strict=True):
            values = cells[key][1] if key in cells else []
            row += [*values, *[""] * (width - len(values))]
        rows.append(row)
    return rows


def _named(figures: Mapping[str, Value]) -> _Cells:
    return {name: (name, [value]) for name, value in figures.items()}


def _coefficient_cells(fitted: Fitted, errors: Errors | None, with_intervals: bool) -> _Cells:
    """A p-value of the changes goes with the slope of the changes, in a row of its own."""

    def figures(estimate: Estimate, p: float) -> list[Value]:
        beside = (estimate.low, estimate.high) if with_intervals else (estimate.error,)
        return [*(Measured(figure, estimate.error) for figure in (estimate.value, *beside)), Probability(p)]

    cells: _Cells = {}
    for at, term in enumerate(term_names(fitted.sample.terms, MOST_TERMS)):
        if errors is None or errors.changes:
            cells[term] = term, [Measured(fitted.coefficients[at])]
        else:
            cells[term] = term, figures(estimate_of(fitted, errors, at), errors.inference.p[at])
        if errors and errors.changes and errors.changes.is_tested[at]:
            name = tr("Changes in {term}", term=term)
            cells[term, errors.kind] = name, figures(errors.changes.coefficient(at), errors.inference.p[at])
    return cells


def _kind_of_model(fitted: Fitted, fits: Sequence[Fitted]) -> dict[str, Value]:
    """What sets it apart from the others."""
    figures: dict[str, Value] = {}
    if len({_target_name(other.sample) for other in fits}) > 1:
        figures[tr("Target")] = _target_name(fitted.sample)
    if len({other.sample.family for other in fits}) > 1:
        figures[tr("Kind of model")] = tr(FAMILY_NAMES[fitted.sample.family.name])
    if penalty := fitted.analysis.penalty:
        figures[tr("Penalty")] = f"{tr(PENALTY_NAMES[penalty.kind])} {numerals.rounded(penalty.strength, 3)}"
    return figures


def _fit_figures(fitted: Fitted) -> dict[str, Value]:
    sample = fitted.sample
    figures: dict[str, Value] = {tr("Rows used (n)"): len(sample), r2_name(fitted): Goodness(fitted.r2)}
    if not sample.family.is_quadratic:
        figures[tr("Deviance")] = Statistic(deviance(fitted))
    elif fitted.inference:
        adjusted = tr("Adjusted R²") if sample.terms.intercept else tr("Adjusted R² (uncentred)")
        figures[adjusted] = Goodness(fitted.inference.adjusted_r2)
    if ranking := fitted.analysis.ranking:
        figures[tr("AUC on new rows")] = Goodness(ranking.auc)
    return figures


def _validation_and_errors(fitted: Fitted, errors: Errors | None) -> dict[str, Value]:
    return {
        tr("Error on new rows"): Measured(fitted.analysis.validation.error),
        tr("Standard errors"): tr(_SHORT_ERROR_NAMES[errors.kind]) if errors else tr("None"),
    }


def _gain_figures(fitted: Fitted, compared: Compared) -> dict[str, Value]:
    gain = compared.gains.get(fitted)
    if gain is None:
        return {}
    change = tr("Change in R²") if fitted.sample.family.is_quadratic else tr("Change in deviance explained")
    figures: dict[str, Value] = {
        tr("Compared with"): compared.names[gain.smaller],
        change: Goodness(gain.r2),
        tr("df of the change"): gain.degrees,
    }
    if math.isfinite(gain.statistic):
        name = tr("F of the change") if gain.test == GainTest.F else tr("Likelihood ratio χ²")
        figures[name] = Statistic(gain.statistic)
    figures[tr("p of the change")] = Probability(gain.p)
    return figures


def _target_name(sample: Sample) -> str:
    """Poisson regression takes no logarithm of the target itself, which may be 0."""
    if sample.family.is_quadratic:
        return fitted_name(sample)
    return tr("{name} ({details})", name=sample.target.name, details=tr(FAMILY_NAMES[sample.family.name]))
