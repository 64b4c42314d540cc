"""How do the project's models differ, what does each add, and which predicts best?"""

import math
from collections.abc import Sequence

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.digits import warranted
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.estimators.contest import Contest, shared_tests
from linreg_gui.fitting.estimators.nesting import GainTest, gains
from linreg_gui.fitting.sample.shared_rows import sharing_rows
from linreg_gui.project.model import Model
from linreg_gui.project.spec import ErrorKind
from linreg_gui.wording.contest import about_the_best, about_the_contest, about_the_shared_tests, contest_listing
from linreg_gui.wording.fit_figures import r2_text
from linreg_gui.wording.listing import Goodness, shown
from linreg_gui.wording.method import error_kind_name
from linreg_gui.wording.model_table import MOST_TERMS, Compared, estimate_of, model_table
from linreg_gui.wording.searches import model_name
from linreg_gui.wording.sections.base import Message, Messages, Section, Tone, paragraph
from linreg_gui.wording.terms import term_name

_TEST_WORDS = {
    GainTest.F: later("The change is tested by the F test of the added terms."),
    GainTest.LIKELIHOOD_RATIO: later("The change is tested by the likelihood ratio."),
    GainTest.OF_COEFFICIENTS: later("The change is tested by a joint test of the added terms under these errors."),
}
_MOST_GAINS_TOLD = 3


def models_section(
    models: Sequence[Model], contest: Contest, with_intervals: bool = False, errors: ErrorKind = ErrorKind.AUTO
) -> Section:
    fits = [contender.fitted for contender in contest.contenders]
    tests = shared_tests(fits, errors)
    compared = Compared(dict(zip(fits, map(model_name, models), strict=True)), tests, gains(fits, tests))
    notes = paragraph(*_notes(compared), about_the_shared_tests(models, contest, tests), tone=Tone.MUTED)
    return Section(
        tr("Models"),
        {
            "answer": paragraph(*_answer(models, contest, compared), tone=Tone.STRONG),
            "rows": _about_different_rows(models, fits),
            "listing": model_table(compared, with_intervals),
            "notes": notes,
            "contest": contest_listing(models, contest),
            "method": paragraph(*about_the_contest(contest), tone=Tone.MUTED),
        },
    )


def _answer(models: Sequence[Model], contest: Contest, compared: Compared) -> list[str]:
    if compared.gains:
        largest = list(compared.gains)[-_MOST_GAINS_TOLD:]
        return [_about_the_first_term(compared), *(_about_the_gain(fitted, compared) for fitted in largest)]
    if best := about_the_best(models, contest):
        return [best]
    return [
        tr("{model} has {r2}, on {rows} rows.", model=name, r2=r2_text(fitted), rows=len(fitted.sample))
        for fitted, name in compared.names.items()
    ]


def _about_the_first_term(compared: Compared) -> str:
    """Steps that begin with a single term, such as a pay gap, ask what is left of it once the rest is allowed for."""
    first = last = max(compared.gains, key=lambda fitted: fitted.sample.terms.unknowns)
    while first in compared.gains:
        first = compared.gains[first].smaller
    if len(first.sample.terms.expressions) > 1:
        return ""
    (term,), terms = first.sample.terms.expressions, last.sample.terms
    at = terms.expressions.index(term) + terms.intercept
    before = estimate_of(first, compared.errors(first), first.sample.terms.unknowns - 1)
    after = estimate_of(last, compared.errors(last), at)
    # In a product or beside its power, the coefficient means something else.
    is_alone = all(terms.of_column[key] == [at] for key in term.keys)
    if not is_alone or not math.isfinite(after.error):
        return ""
    return tr(
        "The coefficient of {term} is {before} in {first}, and {after} in {last} (95% interval {low} to {high}).",
        term=term_name(terms, at),
        before=warranted(before.value, before.error),
        first=compared.names[first],
        after=warranted(after.value, after.error),
        last=compared.names[last],
        low=warranted(after.low, after.error),
        high=warranted(after.high, after.error),
    )


def _about_the_gain(fitted: Fitted, compared: Compared) -> str:
    gain = compared.gains[fitted]
    if fitted.sample.family.is_quadratic:
        words = later("From {smaller} to {larger}, R² changes by {change} ({test}).")
    else:
        words = later("From {smaller} to {larger}, the deviance explained changes by {change} ({test}).")
    return tr(
        words,
        smaller=compared.names[gain.smaller],
        larger=compared.names[fitted],
        change=("+" if gain.r2 > 0 else "") + shown(Goodness(gain.r2)),
        test=numerals.p_is(gain.p) if math.isfinite(gain.p) else tr("no test is possible"),
    )


def _about_different_rows(models: Sequence[Model], fits: Sequence[Fitted]) -> Messages | None:
    """Only models of one target could be nested."""
    by_target: dict[int, dict[int, Fitted]] = {}
    for model, fitted in zip(models, fits, strict=True):
        by_target.setdefault(fitted.sample.target.key, {})[model.id] = fitted
    for rivals in by_target.values():
        samples = {model: fitted.sample for model, fitted in rivals.items()}
        first, *others = samples.values()
        if not all(np.array_equal(first.used, other.used) for other in others):
            words = tr(
                "The models use different rows, so their figures may differ for that reason alone. A change is tested "
                "only between models on the same rows."
            )
            fix = sharing_rows(samples)
            return Messages([Message(words, True, [fix] if fix else [])])
    return None


def _notes(compared: Compared) -> list[str]:
    notes = []
    if compared.tests and compared.tests.errors:
        kind, spec = compared.tests.kind, next(iter(compared.tests.errors)).sample.spec
        notes.append(
            tr(
                "Under each model's name are its coefficients. Standard errors: {kind}.",
                kind=error_kind_name(kind, spec),
            )
        )
        if column := compared.tests.grouped_by:
            notes.append(tr("The groups are those of {column}.", column=column))
        if kind == ErrorKind.CHANGES and compared.gains:
            notes.append(tr("R² is that of the values themselves, and the p of its change is that of their changes."))
    tests = dict.fromkeys(gain.test for gain in compared.gains.values() if math.isfinite(gain.p))
    notes += [tr(_TEST_WORDS[test]) for test in tests]
    if any(fitted.sample.terms.unknowns > MOST_TERMS for fitted in compared.names):
        notes.append(tr("Only the first {count} terms of a model are listed.", count=MOST_TERMS))
    return notes
