"""How well does the model follow the series?"""

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.in_order import over_time
from linreg_gui.wording.sections.base import Section


def over_time_section(fitted: Fitted) -> Section:
    chart = over_time(fitted)
    chart.decisive_rows = fitted.decisive_rows
    heading = tr("Points: actual. Line: {name}", name=chart.line_name)
    picture = Picture(tr("Actual (points) and fitted (line) over time"), chart, heading, is_the_answer=True)
    return Section(tr("Over time"), {"series": picture})
