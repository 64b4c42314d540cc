"""The table of models side by side, and how to read it."""

import math
from collections.abc import Sequence

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.errors import Errors
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.estimators.contest import Contest, Rank, SharedTests
from linreg_gui.project.model import Model
from linreg_gui.wording.advice import share_text
from linreg_gui.wording.equation import shown_terms
from linreg_gui.wording.families import fitted_name
from linreg_gui.wording.family_names import FAMILY_NAMES
from linreg_gui.wording.listing import Listing, Probability, Value
from linreg_gui.wording.method import error_kind_name
from linreg_gui.wording.searches import PENALTY_NAMES, model_name
from linreg_gui.wording.terms import term_names

_RANK_NAMES = {
    Rank.BEST: later("Best"),
    Rank.PERHAPS_BEST: later("Best, perhaps by chance"),
    Rank.TIE: later("Tie for best"),
    Rank.PERHAPS_WORSE: later("Worse, perhaps by chance"),
    Rank.WORSE: later("Worse"),
    Rank.APART: later("Not comparable"),
}
_MOST_COMPARED = 300


def contest_listing(models: Sequence[Model], contest: Contest, tests: SharedTests | None) -> Listing:
    fits = [contender.fitted for contender in contest.contenders]
    rows: list[list[Value]] = [[tr("Error on new rows"), *(contender.stated_error for contender in contest.contenders)]]
    if len(fits) > 1:
        rows.append([tr("Outcome"), *(tr(_RANK_NAMES[contender.rank]) for contender in contest.contenders)])
    if not contest.goes_by_stated_errors:
        rows.append([tr("Behind the best, on the same rows"), *_behind_the_best(contest)])
    if any(fit.analysis.ranking for fit in fits):
        rows.append([tr("AUC on new rows"), *map(_auc, fits)])
    if not all(fit.analysis.ranking for fit in fits):
        rows.append([tr("Median miss"), *map(_median_miss, fits)])
    if len({fit.sample.family for fit in fits}) > 1:
        rows.append([tr("Kind of model"), *(tr(FAMILY_NAMES[fit.sample.family.name]) for fit in fits)])
    rows += [
        [tr("Target"), *(fitted_name(fit.sample) for fit in fits)],
        [tr("Rows used"), *(len(fit.sample) for fit in fits)],
        [tr("Terms"), *(len(shown_terms(fit)) for fit in fits)],
    ]
    if any(fit.analysis.penalty for fit in fits):
        rows.append([tr("Penalty"), *map(_penalty_text, fits)])
    if tests:
        kinds = (error_kind_name(tests.kind, fit.sample.spec) if fit in tests.errors else tr("None") for fit in fits)
        rows.append([tr("Standard errors"), *kinds])
    return Listing(tr("Models"), ["", *map(model_name, models)], rows + _coefficient_rows(fits, tests))


def _auc(fitted: Fitted) -> float:
    ranking = fitted.analysis.ranking
    return ranking.auc if ranking else math.nan


def _median_miss(fitted: Fitted) -> float:
    return math.nan if fitted.sample.family.predicts_a_chance else fitted.analysis.validation.median


def _behind_the_best(contest: Contest) -> list[str]:
    least = min(contender.error for contender in contest.contenders if contender.rank != Rank.APART)
    return [
        "+" + share_text(contender.error / least - 1) if contender.error > least > 0 else ""
        for contender in contest.contenders
    ]


def _penalty_text(fitted: Fitted) -> str:
    penalty = fitted.analysis.penalty
    return f"{tr(PENALTY_NAMES[penalty.kind])} {numerals.rounded(penalty.strength, 3)}" if penalty else ""


def _coefficient_rows(fits: Sequence[Fitted], tests: SharedTests | None) -> list[list[Value]]:
    """A row for each term that any of the models has, with its tests under it."""
    figures = [_figures_by_term(fit, tests.errors.get(fit) if tests else None) for fit in fits]
    rows: list[list[Value]] = []
    for term in dict.fromkeys(term for by_term in figures for term in by_term):
        by_model = [by_term.get(term, {}) for by_term in figures]
        for heading in dict.fromkeys(heading for by_heading in by_model for heading in by_heading):
            rows.append([heading, *(by_heading.get(heading, "") for by_heading in by_model)])
    return rows


def _figures_by_term(fitted: Fitted, errors: Errors | None) -> dict[str, dict[str, Value]]:
    """Each term's figures, by their headings. A p-value of the changes goes with the slope of the changes."""
    by_term = {}
    for at, term in enumerate(term_names(fitted.sample.terms, _MOST_COMPARED)):
        figures: dict[str, Value] = {term: float(fitted.coefficients[at])}
        if errors and errors.changes:
            if errors.changes.is_tested[at]:
                figures[tr("Changes in {term}", term=term)] = float(errors.changes.slopes[at])
                figures[tr("p of the changes in {term}", term=term)] = Probability(errors.inference.p[at])
        elif errors:
            figures[tr("p of {term}", term=term)] = Probability(errors.inference.p[at])
        by_term[term] = figures
    return by_term


def about_the_contest(contest: Contest) -> list[str]:
    lines = _about_the_outcome(contest)
    if any(contender.fitted.sample.family.predicts_a_chance for contender in contest.contenders):
        words = later(
            "For a chance, yes counts as 1 and no as 0. The AUC is how often a yes is ranked above a no: 0.5 is "
            "guessing, and 1 is perfect."
        )
        lines.append(tr(words))
    return lines


def _about_the_outcome(contest: Contest) -> list[str]:
    if len(contest.contenders) < 2:
        return [tr("The errors are in the target's units. Duplicate the model and change it, to compare the two.")]
    if not contest.rows:
        return [tr("The models can't be ranked: there are no rows that all of them could predict.")]
    words = later(
        "The errors are in the target's units, and the outcome is judged on the same {rows} rows. In a tie, prefer "
        "the simpler model."
    )
    lines = [tr(words, rows=contest.rows)]
    if contest.mixes_units:
        lines.append(tr("The models' own errors are in different units, so go by the outcome."))
    elif not contest.goes_by_stated_errors:
        lines.append(tr("The models' own errors were measured on different rows, so go by the outcome."))
    return lines


def about_the_shared_tests(models: Sequence[Model], contest: Contest, tests: SharedTests | None) -> str:
    """Empty unless some model has other p-values here than on its own pages."""
    if tests is None:
        return ""
    fits = (contender.fitted for contender in contest.contenders)
    switched = [
        model_name(model)
        for model, fit in zip(models, fits, strict=True)
        if fit in tests.errors and fit.analysis.errors.kind != tests.kind
    ]
    if not switched:
        return ""
    words = later(
        "So that the p-values can be compared, all use the most cautious kind of standard errors that any of the "
        "models needs. For {models} they therefore differ from those under Statistics."
    )
    return tr(words, models=switched)
