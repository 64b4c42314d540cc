"""Can the fit be trusted?"""

from collections.abc import Container

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Role
from linreg_gui.data.roles import role_of
from linreg_gui.data.table import Column
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.wording.advice import advice_lines
from linreg_gui.wording.charts import CHARTS
from linreg_gui.wording.charts.base import Chart, Picture, has_readable_residuals
from linreg_gui.wording.charts.residuals import QUANTILES, residuals_against
from linreg_gui.wording.check_lines import check_lines
from linreg_gui.wording.method import about_the_validation
from linreg_gui.wording.sections.base import Section, lines, paragraph
from linreg_gui.wording.verdict import about_the_median


def check_section(fitted: Fitted) -> Section:
    """The picture that the user picks is added to it."""
    return Section(
        tr("Checklist"),
        {
            "checklist": lines(*check_lines(fitted), *advice_lines(fitted)),
            "validation": paragraph(about_the_validation(fitted), about_the_median(fitted)),
            "quantiles": QUANTILES.picture(fitted) if QUANTILES.applies(fitted) else None,
        },
    )


def pictures_of(fitted: Fitted) -> list[Chart]:
    """Besides one for each of the `pictured_columns`."""
    return [chart for chart in CHARTS.values() if chart.in_check and chart.applies(fitted)]


def pictured_columns(fitted: Fitted, pointed_at: Container[int | None]) -> list[Column]:
    """Residuals always go with the target, and say nothing against an id, unless a check has pointed at it."""
    sample = fitted.sample

    def is_telling(column: Column) -> bool:
        if column.key == sample.target.key:
            return False
        return column.key in sample.terms.features or role_of(sample.table, column) != Role.ID

    return [column for column in sample.table.columns if column.key in pointed_at or is_telling(column)]


def residuals_title(column: Column, fitted: Fitted) -> str:
    if has_readable_residuals(fitted):
        return tr("Residuals against {name}", name=column.name)
    return tr("Shares and chances by {name}", name=column.name)


def residuals_picture(column: Column, fitted: Fitted) -> Picture:
    return Picture(residuals_title(column, fitted), residuals_against(column, fitted))
