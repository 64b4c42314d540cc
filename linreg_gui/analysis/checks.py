"""The checklist. An item fires only on a fault that is both unlikely to be chance and large enough to matter."""

from dataclasses import dataclass

import numpy as np

from linreg_gui import numerals
from linreg_gui.analysis.findings import overlapping
from linreg_gui.analysis.study import Study
from linreg_gui.i18n import later, tr, trn
from linreg_gui.model.diagnostics import curve_test, spread_test
from linreg_gui.progress import checkpoint

_UNLIKELY = 0.002
_NOTABLE_CURVE = 0.02
_NOTABLE_SPREAD = 1.5
_HIGH_VIF = 10
_ROWS_PER_TERM = 5
_MOST_COLUMNS_TESTED = 50

TITLES = {
    "curve": (later("No curve is left in the residuals"), later("A curve is left in the residuals")),
    "spread": (later("The errors have an even spread"), later("The spread of the errors is uneven")),
    "influence": (later("No single row dominates"), later("Some rows dominate the fit")),
    "overlap": (later("The features don't overlap much"), later("Some features overlap")),
    "rows": (later("There are enough rows for the terms"), later("There are too few rows for the terms")),
}


@dataclass(frozen=True)
class Check:
    code: str
    fired: bool
    advice: str
    key: int | None = None
    """The column that shows the fault best."""
    rows: tuple[int, ...] = ()
    """The table's rows that it is about."""

    @property
    def title(self) -> str:
        return tr(TITLES[self.code][self.fired])


def checklist(study: Study) -> list[Check]:
    """Residuals can be judged only when there are some."""
    of_residuals = [_curve(study), _spread(study), _influence(study)] if study.problem.solution.residual_ss else []
    return [*of_residuals, _overlap(study), _rows(study)]


def cook_limit(study: Study) -> float:
    """In a small sample some row always weighs much, so the limit is higher there."""
    return max(0.5, 20 / max(study.inference.anova.residual_df, 1))


def _curve(study: Study) -> Check:
    numeric = [given for given in study.terms.inputs if given.kind != "category"][:_MOST_COLUMNS_TESTED]
    tests = []
    for done, given in enumerate(numeric):
        checkpoint(done / len(numeric))
        tests.append((*curve_test(study.problem, study.values(given)), given))
    limit = _UNLIKELY / max(len(tests), 1)
    if found := [(share, given) for share, p, given in tests if p < limit and share > _NOTABLE_CURVE]:
        given = max(found, key=lambda test: test[0])[1]
        advice = tr("The residuals bend along {name}. Add a higher power or the logarithm of it.", name=given.name)
        return Check("curve", True, advice, given.key)
    share, p = curve_test(study.problem, study.influence.fitted)
    if p < _UNLIKELY and share > _NOTABLE_CURVE:
        return Check("curve", True, tr("The residuals bend along the predictions. Try the product of two features."))
    return Check("curve", False, tr("The residuals should scatter around zero, with no bend."))


def _spread(study: Study) -> Check:
    ratio, p = spread_test(study.influence.fitted, study.influence.studentised)
    if p < _UNLIKELY and ratio > _NOTABLE_SPREAD:
        words = later(
            "The errors are {ratio} times as large for some predictions as for others, so intervals and p-values are "
            "only rough. Try predicting a ratio or a logarithm instead."
        )
        return Check("spread", True, tr(words, ratio=numerals.rounded(ratio, 2)))
    return Check("spread", False, tr("The band of residuals should be about equally wide from left to right."))


def _influence(study: Study) -> Check:
    cook = study.influence.cook
    heavy = np.flatnonzero(cook > cook_limit(study))
    if not len(heavy):
        return Check("influence", False, tr("No row should stand far above the others in Cook's distance."))
    rows = study.rows[heavy[np.argsort(-cook[heavy])]]
    advice = trn(
        "Row {rows} moves the fit much on its own. Check it for a typing error; if it doesn't belong, leave it out.",
        "Rows {rows} each move the fit much. Check them for typing errors; if they don't belong, leave them out.",
        len(rows),
        rows=study.table.cite(rows),
    )
    return Check("influence", True, advice, rows=tuple(rows.tolist()))


def _overlap(study: Study) -> Check:
    undetermined = np.flatnonzero(~study.problem.solution.determined[int(study.terms.intercept) :])[:7]
    names = [study.terms.terms[at].name for at in undetermined] + overlapping(study.terms, study.inference, _HIGH_VIF)
    if names:
        words = later(
            "{names}: largely repeated by other features, so the separate effects are unsure. Try removing one."
        )
        return Check("overlap", True, tr(words, names=names))
    return Check("overlap", False, tr("A VIF above 10 would mean that other features largely repeat one."))


def _rows(study: Study) -> Check:
    rows, terms = len(study.rows), study.problem.design.unknowns
    counts = {"rows": rows, "terms": terms, "wanted": _ROWS_PER_TERM * terms}
    if rows < _ROWS_PER_TERM * terms:
        words = later(
            "{rows} rows for {terms} coefficients: the fit may follow chance. Get {wanted} rows, or use fewer terms."
        )
        return Check("rows", True, tr(words, **counts))
    return Check("rows", False, tr("{rows} rows for {terms} coefficients; at least {wanted} are advisable.", **counts))
