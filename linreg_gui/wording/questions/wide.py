"""What if there are more features than rows?"""

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.comparisons import ShowRuns
from linreg_gui.fitting.lab.few_rows import exam_scores, sideways_start, with_few_rows
from linreg_gui.model.run import DESCENT, SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.questions import Walks
from linreg_gui.wording.questions.base import Answer, Question


def _answer(bench: Bench) -> Answer:
    own = with_few_rows(bench.lab)
    wide = own or exam_scores(bench.lab)
    from_zero = SolverSettings(DESCENT)
    from_the_side = SolverSettings(DESCENT, start=sideways_start(wide, ScalingKind.STANDARD))
    lab = Bench(wide, bench).showing_named({from_zero: tr("From zero"), from_the_side: tr("From another start")})
    sample = lab.sample
    if lab.exact.is_perfect:
        words = later("With {rows} rows for {unknowns} unknowns there is no one answer: endlessly many fit perfectly.")
    else:
        words = later("With {rows} rows for {unknowns} unknowns there is no one answer: endlessly many fit as well.")
    if own is None:
        source = tr("Two rows are enough for your model, so these are the invented exam scores among the samples.")
    elif len(sample) < len(bench.lab.sample):
        source = tr("Your table has enough rows, so only rows {rows} are used here.", rows=_row_numbers(own))
    else:
        source = tr("That is your table without its penalty.") if bench.lab.sample.spec.penalty else ""
    lesson = tr(
        "pinv picks the shortest θ, which is where descent from zero heads. Another start leads to another answer. "
        "More rows, fewer features or ridge leave only one."
    )
    picture = Picture(tr("The equally good answers"), Walks(lab, ScalingKind.STANDARD))
    fixes = [ShowRuns((from_zero, from_the_side))] if wide is bench.lab else []
    return Answer(tr(words, rows=len(sample), unknowns=sample.terms.unknowns), [source, lesson], picture, fixes=fixes)


def _row_numbers(lab: Lab) -> list[str]:
    return [str(number) for number in lab.sample.table.row_numbers[lab.sample.rows]]


WIDE = Question("wide", later("More features than rows?"), _answer)
