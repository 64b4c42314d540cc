"""What a check is."""

from collections.abc import Callable
from dataclasses import dataclass

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.fitted import Fitted

UNLIKELY = 0.002


@dataclass(frozen=True)
class Finding:
    fired: bool
    advice: str
    """What to do if it fired, and what to look for if not."""
    key: int | None = None
    """The column along which the residuals show the fault best."""
    rows: tuple[int, ...] = ()
    """The table's rows that it is about."""


@dataclass(frozen=True)
class Check:
    code: str
    passed_title: str
    fired_title: str
    examine: Callable[[Fitted], Finding]
    chart: str = "residuals"
    """The name of the chart in `wording.charts` that shows it."""
    of_residuals: bool = True
    """Then it is skipped for a perfect fit, which has none."""


@dataclass(frozen=True)
class Outcome:
    check: Check
    finding: Finding

    @property
    def title(self) -> str:
        return tr(self.check.fired_title if self.finding.fired else self.check.passed_title)
