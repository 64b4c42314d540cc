"""Which columns matter most."""

from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.charts.base import Bars, Chart, bars_from_zero
from linreg_gui.wording.families import family_words
from linreg_gui.wording.verdict import importances

# More would leave no room for each one's name.
_MOST_NAMED = 10


def _effects(fitted: Fitted) -> Bars:
    ranked = importances(fitted)[:_MOST_NAMED]
    name = family_words(fitted.sample).importance_name()
    return bars_from_zero([entry.name for entry in ranked], [entry.loss for entry in ranked], name)


def _has_ranking(fitted: Fitted) -> bool:
    return len(importances(fitted)) > 1


EFFECTS = Chart(
    "effects", later("Which columns matter most"), _effects, in_check=False, in_report=True, applies=_has_ranking
)
