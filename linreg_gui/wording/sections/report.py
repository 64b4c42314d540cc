"""What the report holds."""

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.results import Results
from linreg_gui.wording.charts import CHARTS
from linreg_gui.wording.charts.base import Bars, Picture
from linreg_gui.wording.charts.runs import RunCosts, RunPredictions
from linreg_gui.wording.predictions import prediction_listing
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.sections.groups import groups_section
from linreg_gui.wording.sections.statistics import statistics_section
from linreg_gui.wording.sections.summary import summary_section
from linreg_gui.wording.tables import run_listing

MOST_REPORTED_ROWS = 500


def report_section(results: Results) -> Section:
    """The summary, and then the details."""
    return summary_section(results, most_terms=MOST_REPORTED_ROWS).with_parts(
        plots=_plots(results),
        predictions=prediction_listing(results.fitted, MOST_REPORTED_ROWS),
        groups=groups_section(results.sample, results.groups) if results.groups else None,
        statistics=statistics_section(results).only("coefficients", "fit", "anova"),
        solvers=run_listing(results.lab),
    )


def _plots(results: Results) -> Section:
    lab, exact = results.lab, results.exact
    pictures: dict[str, Picture] = {"predictions": RunPredictions(lab).picture()}
    # These belong to the exact solution, so an unfinished run has none.
    for chart in CHARTS.values():
        if chart.in_report and chart.applies(exact) and lab.run.is_finished:
            picture = chart.picture(exact)
            # A perfect fit has no residuals to show.
            if isinstance(picture.chart, Bars) or not exact.is_perfect:
                pictures[chart.name] = picture
    if lab.descents:
        pictures["costs"] = RunCosts(lab).picture()
    return Section(tr("Plots"), pictures)
