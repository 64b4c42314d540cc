"""Are there enough rows for the terms?"""

from linreg_gui.base.i18n import trn
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.base import Check, Finding
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.project.fixes import FIND_BETTER

_ROWS_PER_TERM = 5


def _examine(fitted: Fitted) -> Finding:
    rows, terms = len(fitted.sample), len(fitted.coefficients)
    counts = {"rows": rows, "wanted": _ROWS_PER_TERM * terms}
    if rows < _ROWS_PER_TERM * terms:
        advice = trn(
            "{rows} rows for {count} coefficient: the fit may follow chance. Get {wanted} rows, or use fewer terms.",
            "{rows} rows for {count} coefficients: the fit may follow chance. Get {wanted} rows, or use fewer terms.",
            terms,
            **counts,
        )
        return Finding(True, advice, fixes=[FIND_BETTER] if terms > 2 else [])
    advice = trn(
        "{rows} rows for {count} coefficient; at least {wanted} are advisable.",
        "{rows} rows for {count} coefficients; at least {wanted} are advisable.",
        terms,
        **counts,
    )
    return Finding(False, advice)


FEW_ROWS = Check(
    "few_rows",
    later("There are enough rows for the terms"),
    later("There are too few rows for the terms"),
    _examine,
    chart="errors",
    of_residuals=False,
)
