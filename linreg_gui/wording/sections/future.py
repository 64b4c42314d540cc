"""What comes next in the series?"""

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.fitting.conclusions.checks.season import SEASON
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.future import Future
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.forecast import forecast_chart
from linreg_gui.wording.next_periods import about_the_future, future_listing
from linreg_gui.wording.sections.base import Section, Tone, paragraph


def future_section(fitted: Fitted, future: Future) -> Section:
    title, sample = tr("Next periods"), fitted.sample
    remarks, tone = about_the_future(sample, future), Tone.MUTED
    if any(outcome.check is SEASON and outcome.finding.fired for outcome in checklist(fitted)):
        remarks, tone = [tr("The data have a seasonal pattern that these predictions lack."), *remarks], Tone.WARNING
    return Section(
        tr("{name} ({details})", name=title, details=future.series) if future.all_series else title,
        {
            "periods": future_listing(sample, future),
            "remarks": paragraph(*remarks, tone=tone),
            "forecast": Picture(title, forecast_chart(sample, future)),
        },
    )
