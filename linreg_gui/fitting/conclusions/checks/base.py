"""What a check is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.data.formats import Kind
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.sample import Sample
from linreg_gui.model.families.log import LOG
from linreg_gui.project.calculated import Way, calculations_in
from linreg_gui.project.fixes import USE_LOG_TARGET

UNLIKELY = 0.002
"""The p-value below which a check fires. It is small, since several checks look at every fit."""


@dataclass(frozen=True)
class Finding:
    fired: bool | None
    """None if the check could not be made, which is not a pass."""
    advice: str
    """What to do if it fired, and what to look for if not."""
    key: int | None = None
    """The column along which the residuals show the fault best."""
    rows: tuple[int, ...] = ()
    """The table's rows that it is about."""
    fixes: Sequence[Fix] = ()
    title: str = ""
    """In place of the check's own, where that would say too much or too little."""


@dataclass(frozen=True)
class Check:
    code: str
    passed_title: str
    fired_title: str
    examine: Callable[[Fitted], Finding]
    chart: str = "residuals"
    """The name of the chart in `wording.charts` that shows it."""
    of_residuals: bool = True
    """Then it can't be made for a perfect fit, which has none."""
    applies: Callable[[Fitted], bool] = lambda _: True
    """Where it doesn't, it is not listed."""
    is_weak_for_chances: bool = False
    """Residuals of yes and no show only a gross fault, so a pass would say little, and is not listed."""
    unknown_title: str = ""
    """For when it can't be made, if "Can't tell whether" reads badly before the fired title."""


@dataclass(frozen=True)
class Outcome:
    check: Check
    finding: Finding

    @property
    def title(self) -> str:
        if self.finding.title:
            return self.finding.title
        if self.finding.fired is None:
            return self._unknown_title()
        return tr(self.check.fired_title if self.finding.fired else self.check.passed_title)

    def _unknown_title(self) -> str:
        if self.check.unknown_title:
            return tr(self.check.unknown_title)
        fault = tr(self.check.fired_title)
        return tr("Can't tell whether {fault}", fault=fault[0].lower() + fault[1:])


def log_offer(sample: Sample) -> list[Fix]:
    is_possible = sample.target.kind == Kind.NUMBER and LOG.admits(sample.actual).all()
    if not is_possible or sample.family.multiplies:
        return []
    logarithms = {calculation.key for calculation in calculations_in(sample.table) if calculation.way == Way.LOGARITHM}
    return [] if sample.target.key in logarithms else [USE_LOG_TARGET]
