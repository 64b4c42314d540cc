"""How far other features repeat each column."""

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.checks.overlap import can_overlap
from linreg_gui.fitting.conclusions.effects import HIGH_VIF
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.charts.base import MOST_BARS, Bars, Chart, bars_from_zero


def _vif(fitted: Fitted) -> Bars:
    vifs, names = fitted.analysis.vifs, fitted.sample.terms.column_names
    keys = sorted(vifs, key=lambda key: -vifs[key])[:MOST_BARS]
    return bars_from_zero([names[key] for key in keys], [vifs[key] for key in keys], tr("VIF"), guide=HIGH_VIF)


VIF_CHART = Chart("vif", later("Overlap between features"), _vif, applies=can_overlap)
