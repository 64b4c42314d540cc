"""The checks as lines of text."""

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.checks.base import Outcome
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.listing import (
    WARNING_SIGN,
)


def check_lines(fitted: Fitted) -> list[str]:
    """Those that fired come first."""
    return [
        _check_line(outcome) for outcome in sorted(checklist(fitted), key=lambda outcome: not outcome.finding.fired)
    ]


def _check_line(outcome: Outcome) -> str:
    if outcome.finding.fired is False:
        return f"✓ {outcome.title}"
    sign = WARNING_SIGN if outcome.finding.fired else "–"
    return f"{sign} {check_message(outcome)}"


def check_message(outcome: Outcome) -> str:
    return sentences([tr("{title}.", title=outcome.title), outcome.finding.advice])
