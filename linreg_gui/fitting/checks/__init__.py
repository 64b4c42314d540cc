"""The checklist. An item fires only on a fault that is both unlikely to be chance and large enough to matter."""

from linreg_gui.base.registry import instances_in
from linreg_gui.fitting.checks.base import Check, Outcome
from linreg_gui.fitting.fitted import Fitted

CHECKS = instances_in(
    __name__,
    Check,
    "curve",
    "spread",
    "influence",
    "overlap",
    "few_rows",
)


def checklist(fitted: Fitted) -> list[Outcome]:
    return [Outcome(check, check.examine(fitted)) for check in CHECKS if not (check.of_residuals and fitted.is_perfect)]
