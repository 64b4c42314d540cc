"""The topics of rows that the fit has not seen."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from linreg_gui.base.phrases import later
from linreg_gui.fitting.predicting.row_choice import RowOrder, RowsFrom, chosen_rows, in_order, row_orders, row_sources
from linreg_gui.fitting.results import Results
from linreg_gui.project.report import Asked, Report
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.sections.new_rows import new_rows_section
from linreg_gui.wording.topics.base import Topic

MOST_REPORTED_ROWS, MOST_ROWS_IN_SHEET = 100, 20_000


def _answer(results: Results, details: Mapping[str, Any], for_sheet: bool = False) -> Section | None:
    other = results.project.other_rows
    if details.get("rows") not in row_sources(results.sample, other):
        return None
    chosen = chosen_rows(results.exact, other, RowsFrom(details["rows"]), results.project.steps)
    if chosen.new is None:
        return None
    order = RowOrder(details["order"]) if details.get("order") in row_orders(chosen.new) else RowOrder.AS_GIVEN
    listed = in_order(chosen.new, order)[: MOST_ROWS_IN_SHEET if for_sheet else MOST_REPORTED_ROWS]
    return new_rows_section(chosen, listed, is_live=for_sheet)


NEW_ROWS = Topic("new_rows", later("New rows"), _answer, answer_for_sheet=partial(_answer, for_sheet=True))


def reports_other_file(report: Report) -> bool:
    return any(
        asked.topic == NEW_ROWS.name and asked.details.get("rows") == RowsFrom.OTHER_FILE for asked in report.added
    )


def new_rows_question(source: RowsFrom, order: RowOrder) -> Asked:
    return Asked(NEW_ROWS.name, {"rows": source.value, "order": order.value})
