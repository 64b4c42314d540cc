"""Which of the models predicts new rows best, and how to read that."""

import math
from collections.abc import Sequence

from linreg_gui.base.i18n import all_of, tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.estimators.contest import Contest, Rank, SharedTests
from linreg_gui.project.model import Model
from linreg_gui.wording.advice import share_text
from linreg_gui.wording.equation import shown_terms
from linreg_gui.wording.listing import Listing, Measured, Value
from linreg_gui.wording.searches import model_name

_RANK_NAMES = {
    Rank.BEST: later("Best"),
    Rank.PERHAPS_BEST: later("Best, perhaps by chance"),
    Rank.TIE: later("Tie for best"),
    Rank.PERHAPS_WORSE: later("Worse, perhaps by chance"),
    Rank.WORSE: later("Worse"),
    Rank.APART: later("Not comparable"),
}


def contest_listing(
    models: Sequence[Model],
    contest: Contest,
) -> Listing:
    """It goes under the models' table, which has each one's error and AUC on new rows."""
    fits = [contender.fitted for contender in contest.contenders]
    rows: list[list[Value]] = []
    if len(fits) > 1:
        rows.append([tr("Outcome"), *(tr(_RANK_NAMES[contender.rank]) for contender in contest.contenders)])
    if not contest.goes_by_stated_errors:
        rows.append([tr("Behind the best, on the same rows"), *_behind_the_best(contest)])
    if not all(fit.analysis.ranking for fit in fits):
        rows.append([tr("Median miss"), *map(_median_miss, fits)])
    rows.append([tr("Terms"), *(len(shown_terms(fit)) for fit in fits)])
    return Listing(tr("Predicting new rows"), ["", *map(model_name, models)], rows)


def _median_miss(fitted: Fitted) -> float:
    return Measured(math.nan if fitted.sample.family.predicts_a_chance else fitted.analysis.validation.median)


def _behind_the_best(contest: Contest) -> list[str]:
    least = min(contender.error for contender in contest.contenders if contender.rank != Rank.APART)
    return [
        "+" + share_text(contender.error / least - 1) if contender.error > least > 0 else ""
        for contender in contest.contenders
    ]


def about_the_best(models: Sequence[Model], contest: Contest) -> str:
    """Empty unless two or more are ranked."""
    by_rank: dict[Rank, list[str]] = {rank: [] for rank in Rank}
    for model, contender in zip(models, contest.contenders, strict=True):
        by_rank[contender.rank].append(model_name(model))
    if len(models) - len(by_rank[Rank.APART]) < 2:
        return ""
    if by_rank[Rank.BEST]:
        return tr("{model} predicts new rows best.", model=by_rank[Rank.BEST])
    if by_rank[Rank.PERHAPS_BEST]:
        return tr("{model} predicts new rows best, but perhaps by chance.", model=by_rank[Rank.PERHAPS_BEST])
    return tr("{models} predict new rows about equally well.", models=all_of(by_rank[Rank.TIE]))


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
    if tests.is_chosen:
        words = later(
            "You chose this kind for the table. For {models}, Statistics uses another, and has other p-values."
        )
        return tr(words, models=switched)
    if tests.entered_later:
        words = later(
            "So that the p-values can be compared, all use one kind of standard errors. For {models} they therefore "
            "differ from those under Statistics. That a smaller model leaves out {column} is no reason to cluster here."
        )
        return tr(words, models=switched, column=tests.entered_later)
    words = later(
        "So that the p-values can be compared, all use the most cautious kind of standard errors that any of the "
        "models needs. For {models} they therefore differ from those under Statistics."
    )
    return tr(words, models=switched)
