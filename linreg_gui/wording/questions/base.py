"""What a question and its answer are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.comparisons import ShowRuns
from linreg_gui.fitting.lab.race import Across
from linreg_gui.model.run import DESCENT, NEWTON, SolverSettings
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.questions import Race


@dataclass(frozen=True, eq=False)
class Answer:
    headline: str
    reasons: Sequence[str]
    picture: Picture | None
    beside: Picture | None = None
    """The other half of a picture that compares two things."""
    fixes: Sequence[Fix] = ()


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    answer: Callable[[Bench], Answer]

    @property
    def command(self) -> str:
        return f"question_{self.name}"


def about_finishing(answer: Callable[[Bench], Answer]) -> Callable[[Bench], Answer]:
    """For a question on how runs get to the minimum. There may be none, and a long table's runs may be too slow."""

    def answered(bench: Bench) -> Answer:
        quick = bench.quick()
        given = answer(quick) if bench.lab.has_minimum else _running_away(quick)
        if quick is bench:
            return given
        counts = {"count": len(quick.lab.sample), "total": len(bench.lab.sample)}
        sampled = tr("To be quick, these runs use {count} of your {total} rows, picked at random.", **counts)
        return replace(given, reasons=[*given.reasons, sampled])

    return answered


def no_run_can_finish() -> str:
    return tr("Here no run can finish: your rows are separated, so the cost has no minimum.")


def _running_away(bench: Bench) -> Answer:
    shown = SolverSettings(DESCENT), SolverSettings(NEWTON)
    why = tr(
        "The cost keeps falling as a coefficient grows without end, and Newton's method only runs away faster than "
        "descent. The result that you see is Firth's, which holds that coefficient back."
    )
    picture = Picture(tr("Cost of each run"), Race(bench.showing(shown), Across.ITERATIONS))
    return Answer(no_run_can_finish(), [why], picture, fixes=[ShowRuns(shown)])
