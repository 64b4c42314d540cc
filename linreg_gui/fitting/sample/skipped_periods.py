"""Periods that have no row, after which LAG is blank."""

from dataclasses import dataclass, replace

from linreg_gui.base import numerals
from linreg_gui.base.i18n import MOST_CITED, tr
from linreg_gui.base.notices import Notice, NoticeKind, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.days import date_text
from linreg_gui.data.fixes import TableEdit
from linreg_gui.data.table import Table
from linreg_gui.fitting.sample.base import Sample
from linreg_gui.fitting.sample.series import model_lags, model_sources
from linreg_gui.project.expressions.calls import counting_rows
from linreg_gui.project.formulas.cell_values import lag_timeline

PERIODS_SKIPPED = NoticeKind(
    "periods_skipped",
    Severity.REMARK,
    later("{column} skips {times}. LAG counts periods, so it is blank where it looks back on one that has no row."),
    lambda facts: [CountRows(facts["keys"])],
)


@dataclass(frozen=True)
class CountRows(TableEdit):
    """For gaps that are none, such as the days on which a shop was closed."""

    keys: tuple[int, ...]

    @property
    def label(self) -> str:
        return tr("Count rows instead")

    def edited(self, table: Table) -> Table:
        columns = map(table.column, self.keys)
        changed = (replace(column, formula=counting_rows(column.formula)) for column in columns if column.formula)
        return table.with_columns(*changed)


def skipped_period_notices(sample: Sample) -> list[Notice]:
    table = sample.table
    lags = {lag.arguments[2:]: lag for lag in model_lags(table, sample.spec) if lag.name == "LAG" and lag.arguments[2:]}
    for lag in lags.values():
        timeline = lag_timeline(lag, table)
        if skipped := timeline.skipped(MOST_CITED):
            written = date_text if timeline.periods[0].is_date else numerals.plain
            keys = tuple(key for key in model_sources(table, sample.spec) if table.column(key).formula)
            times = list(map(written, skipped))
            return [PERIODS_SKIPPED(column=lag.arguments[2].text(table.names), times=times, keys=keys)]
    return []
