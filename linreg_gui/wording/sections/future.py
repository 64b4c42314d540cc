"""What comes next in the series?"""

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.predicting.future import Future
from linreg_gui.fitting.sample import Sample
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.forecast import forecast_chart
from linreg_gui.wording.next_periods import about_the_future, future_listing
from linreg_gui.wording.sections.base import Section, Tone, paragraph


def future_section(sample: Sample, future: Future) -> Section:
    title = tr("Next periods")
    return Section(
        tr("{name} ({details})", name=title, details=future.series) if future.all_series else title,
        {
            "periods": future_listing(sample, future),
            "remarks": paragraph(*about_the_future(sample, future), tone=Tone.MUTED),
            "forecast": Picture(title, forecast_chart(sample, future)),
        },
    )
