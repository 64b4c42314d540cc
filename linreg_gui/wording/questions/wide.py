"""What if there are more features than rows?"""

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.comparisons import ShowRuns
from linreg_gui.fitting.lab.default_pair import default_pair
from linreg_gui.fitting.lab.few_rows import exam_scores, sideways_start, with_few_rows
from linreg_gui.model.run import DESCENT, SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.questions import Walks
from linreg_gui.wording.questions.base import Answer, Question
from linreg_gui.wording.terms import term_name


def _answer(bench: Bench) -> Answer:
    is_line = bench.lab.sample.family.is_quadratic
    own = with_few_rows(bench.lab) if is_line else None
    wide = own or exam_scores(bench.lab)
    from_zero = SolverSettings(DESCENT)
    from_the_side = SolverSettings(DESCENT, start=sideways_start(wide, ScalingKind.STANDARD))
    lab = Bench(wide, bench).showing_named({from_zero: tr("From zero"), from_the_side: tr("From another start")})
    sample = lab.sample
    if lab.exact.is_perfect:
        words = later(
            "With {rows} rows for {unknowns} coefficients there is no single answer: infinitely many fit perfectly."
        )
    else:
        words = later(
            "With {rows} rows for {unknowns} coefficients there is no single answer: infinitely many fit as well."
        )
    if not is_line:
        source = tr(
            "With so few rows, a cost like your model's may have no minimum at all. So this is a straight line, on the "
            "invented exam scores among the samples."
        )
    elif own is None:
        source = tr("Two rows are enough for your model, so these are the invented exam scores among the samples.")
    elif len(sample) < len(bench.lab.sample):
        source = tr("To show the problem, this uses only rows {rows} of your table.", rows=_row_numbers(own))
    else:
        source = tr("That is your table without its penalty.") if bench.lab.sample.spec.penalty else ""
    lesson = tr(
        "The textbook's pseudo-inverse (pinv) picks the answer nearest to zero, where descent from zero heads too. "
        "More rows, fewer features or ridge leave only one."
    )
    landscape = lab.landscape(ScalingKind.STANDARD, default_pair(sample.terms))
    picture = Picture(tr("The equally good answers"), Walks(lab, landscape))
    fixes = [ShowRuns((from_zero, from_the_side))] if wide is bench.lab else []
    return Answer(
        tr(words, rows=len(sample), unknowns=sample.terms.unknowns),
        [source, _disagreement(lab), lesson],
        picture,
        fixes=fixes,
    )


def _disagreement(lab: Lab) -> str:
    """Of the two runs, on the feature where they are furthest apart."""
    first, second = (run for _, run in lab.descents)
    if not (first.is_finished and second.is_finished):
        return ""
    terms = lab.sample.terms
    gaps = (first.coefficients - second.coefficients)[terms.intercept :] * lab.scaling(ScalingKind.STANDARD).divisor
    at = terms.intercept + int(abs(gaps).argmax())
    values = {
        "first": numerals.rounded(first.coefficients[at], 3),
        "second": numerals.rounded(second.coefficients[at], 3),
    }
    words = later(
        "Both runs predict these rows alike, yet one gives {term} a coefficient of {first}, and one of {second}."
    )
    return tr(words, term=term_name(terms, at), **values)


def _row_numbers(lab: Lab) -> list[str]:
    return [str(number) for number in lab.sample.table.row_numbers[lab.sample.rows]]


WIDE = Question("wide", later("More features than rows?"), _answer)
