"""Charts as plain data, prepared off the GUI thread. The window and the report only draw them."""

from linreg_gui.base.registry import instances_in
from linreg_gui.fitting.conclusions.checks import CHECKS
from linreg_gui.wording.charts.base import Chart

_ALL = instances_in(
    __name__,
    Chart,
    "effects",
    "residuals",
    "chances",
    "leverage",
    "in_order",
    "overlap",
    "errors",
)
CHARTS = {chart.name: chart for chart in _ALL}


if _unknown := {check.chart for check in CHECKS} - CHARTS.keys():
    raise LookupError(f"a check names a chart that is not listed here: {_unknown}")
