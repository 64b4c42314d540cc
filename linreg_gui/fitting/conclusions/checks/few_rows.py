"""Are there enough rows for the terms? Few rows are a fault only where the data show harm."""

from linreg_gui.base.i18n import sentences, tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import Check, Finding
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.project.fixes import FIND_BETTER

_ROWS_PER_TERM, _RARER_ANSWERS_PER_TERM = 5, 10
# Fewer rows will do if the fit is this unlikely to be chance, and rows that are left out keep this much of its gain.
_CLEAR_P, _LEAST_GAIN_KEPT = 0.01, 2 / 3


def _examine(fitted: Fitted) -> Finding:
    if fitted.sample.family.predicts_a_chance:
        return _about_the_rarer_answer(fitted)
    rows, terms = len(fitted.sample), len(fitted.coefficients)
    counts = trn("{rows} rows for {count} coefficient.", "{rows} rows for {count} coefficients.", terms, rows=rows)
    wanted = _ROWS_PER_TERM * terms
    if rows >= wanted:
        return Finding(False, sentences([counts, tr("At least {wanted} are advisable.", wanted=wanted)]))
    if _may_be_chance(fitted):
        harm = tr("With so few, the fit may follow chance.")
    elif not _holds_for_left_out_rows(fitted):
        harm = tr("The fit is much worse for rows that are left out of it, so it looks better than it is.")
    else:
        return Finding(False, sentences([counts, tr("That is few, but the fit holds for rows that are left out.")]))
    if terms > 2:
        remedy = tr("Get {wanted} rows, or use fewer terms.", wanted=wanted)
        return Finding(True, sentences([counts, harm, remedy]), fixes=[FIND_BETTER])
    return Finding(True, sentences([counts, harm, tr("Get at least {wanted} rows.", wanted=wanted)]))


def _about_the_rarer_answer(fitted: Fitted) -> Finding:
    """A thousand rows with five yeses tell little more than those five."""
    sample = fitted.sample
    terms = max(sample.terms.unknowns - sample.terms.intercept, 1)
    yeses = float(sample.counts @ sample.actual)
    rarer, wanted = round(min(yeses, sample.counts.sum() - yeses)), _RARER_ANSWERS_PER_TERM * terms
    counts = trn(
        "Rows with the rarer answer: {rarer}, for {count} term.",
        "Rows with the rarer answer: {rarer}, for {count} terms.",
        terms,
        rarer=rarer,
    )
    facts = sentences([counts, tr("At least {wanted} are advisable.", wanted=wanted)])
    if rarer >= wanted:
        return Finding(False, facts)
    if sample.spec.penalty:
        return Finding(False, sentences([facts, tr("The penalty guards against following chance.")]))
    advice = sentences([facts, tr("With so few, the effects tend to come out too large.")])
    return Finding(
        True, advice, fixes=[FIND_BETTER] if terms > 1 else [], title=tr("The rarer answer has too few rows")
    )


def _may_be_chance(fitted: Fitted) -> bool:
    """A penalised or searched model has no test, so only rows that are left out can judge it."""
    if not fitted.sample.spec.has_tests:
        return False
    anova = fitted.analysis.classical.anova
    if fitted.is_perfect:
        return anova.residual_df == 0
    return not (anova.p if fitted.sample.family.is_quadratic else fitted.analysis.overall_p) < _CLEAR_P


def _holds_for_left_out_rows(fitted: Fitted) -> bool:
    """The gain is in the mean squared error, over guessing the mean."""
    analysis = fitted.analysis
    left_out = analysis.row_by_row if fitted.sample.spec.has_tests else analysis.validation
    if not left_out.error < left_out.of_the_mean:
        return False
    gain_when_fitted = 1 - (fitted.rmse / left_out.of_the_mean) ** 2
    gain_when_left_out = 1 - (left_out.error / left_out.of_the_mean) ** 2
    return gain_when_left_out >= _LEAST_GAIN_KEPT * gain_when_fitted


FEW_ROWS = Check(
    "few_rows",
    later("There are enough rows for the terms"),
    later("There are too few rows for the terms"),
    _examine,
    chart="errors",
    of_residuals=False,
)
