"""How each notice of the sources and steps comes about. `test_notices` runs these in an empty folder."""

from pathlib import Path

from linreg_gui.cli.options import make_parser
from linreg_gui.cli.sources import with_sources
from linreg_gui.data import edits
from linreg_gui.fitting.results import project_notices
from linreg_gui.project.combining.steps import ColumnPair, Combine, Grain
from linreg_gui.project.formulas.columns import with_formula
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.sources.changing import plan_removal
from tests.sources import edited, opened, reloaded, with_lookup, with_rows, with_summary, written

SALES = "Shop,Ads,Sales\nA,1,11\nB,2,25\nC,3,31\nA,4,47\nB,5,52\nC,6,68\n"
AREAS = "Shop,Area\nA,100\nB,250\n"
MONTHS = "Month,Gas\n2024-01-01,5\n2024-02-01,7\n2024-03-01,4\n"
DAYS = "Month,Rain\n2024-01-30,1\n2024-01-31,2\n2024-02-01,4\n"


def first(text=SALES):
    return opened(written(Path(), "a.csv", text))


def second(text):
    return written(Path(), "b.csv", text)


def looking_up(theirs, ours=SALES, **options):
    return project_notices(with_lookup(first(ours), second(theirs), theirs.split(",")[0], **options))


def adding(theirs, ours=SALES, **options):
    return project_notices(with_rows(first(ours), second(theirs), **options))


def summarising(text, grain=None, **ways):
    return project_notices(with_summary(first(text), ["@1"], grain, **ways))


def swapping(text, ours=SALES):
    options = make_parser().parse_args(["fit", "a.linreg", "--data", str(second(text))])
    return with_sources(first(ours), options)[1]


def with_areas():
    return with_lookup(first(), second(AREAS), "Shop")


def removing_a_summary_that_a_later_one_needs():
    project = with_summary(first(), ["Shop"], Sales=Combine.SUM)
    project = edited(project, with_formula, "Twice", parse_formula("[Sales]*2", project.table))
    project = with_summary(project, ["Shop"], Twice=Combine.SUM)
    plan_removal(project, project.steps[0].id)


def removing_a_summary_with_added_rows():
    project = with_summary(first(), ["Shop"], Sales=Combine.SUM)
    project = with_rows(edited(project, edits.rename, 2, "Total"), second("Shop,Total\nD,5\nE,9\n"))
    plan_removal(project, project.steps[0].id)


def reloading_other_columns():
    project = with_areas()
    second("Shop,Boss\nA,Kim\nB,Lee\n")
    reloaded(project)


SOURCE_SCENARIOS = {
    "in_source": lambda: looking_up(AREAS + "C,300\nTotal,650\n"),
    "not_picked_key": lambda: looking_up(AREAS + "C,300\n"),
    "not_picked_looked_up": lambda: looking_up("Shop,Area,Staff,Age\nA,100,3,7\nB,250,9,2\nC,300,4,5\n"),
    "keys_repeat": lambda: looking_up(AREAS + "B,3\n"),
    "keys_unmatched": lambda: looking_up(AREAS),
    "matched_by_period": lambda: looking_up(DAYS, MONTHS, combine=Combine.MEAN),
    "year_unclear": lambda: looking_up("Month,Budget\nFY2023,5\nFY2024,6\n", MONTHS),
    "year_runs": lambda: looking_up("Month,Budget\n2023年度,5\n2024年度,6\n", MONTHS),
    "periods_longer": lambda: looking_up(DAYS, MONTHS.replace("-01,", ","), grain=Grain.DAY),
    "weeks_not_split": lambda: summarising("Week,Rain\n2024-01-22,1\n2024-01-29,2\n", Grain.MONTH, Rain=Combine.SUM),
    "partly_covered": lambda: looking_up(DAYS, MONTHS, combine=Combine.MEAN),
    "parts_not_summed": lambda: summarising(DAYS, Grain.MONTH, Rain=Combine.SUM),
    "blanks_not_summed": lambda: summarising(SALES + "A,7,\n", Sales=Combine.SUM),
    "values_differ": lambda: looking_up("Shop,Boss,Staff\nA,Kim,1\nA,Lee,2\nB,Ito,4\n", combine=Combine.SUM),
    "rows_without_key": lambda: summarising(SALES + ",7,70\n", Sales=Combine.SUM),
    "nothing_to_summarise": lambda: with_summary(edited(first(), edits.insert_columns, 0, 1), ["@1"]),
    "step_needs_column": lambda: edited(with_areas(), edits.delete_columns, {0}),
    "looked_up_column": lambda: edited(with_areas(), edits.put, 0, 3, [[5]]),
    "later_steps": removing_a_summary_that_a_later_one_needs,
    "later_rows": removing_a_summary_with_added_rows,
    "lookup_lacks_column": reloading_other_columns,
    "rows_repeated": lambda: adding(SALES + "A,7,70\n"),
    "repeats_differ": lambda: adding(SALES.replace("47", "48")),
    "rows_amid_repeats": lambda: adding(SALES.replace("A,4,47", "D,9,90\nA,4,47")),
    "rows_may_repeat": lambda: adding(SALES.replace("Sales", "May").replace("\n", "0\n")),
    "columns_not_shared": lambda: adding(AREAS),
    "columns_brought": lambda: adding(AREAS),
    "no_column_shared": lambda: adding(MONTHS),
    "matched_twice": lambda: adding(AREAS, pairs=(ColumnPair("Shop", "Ads"), ColumnPair("Area", "Ads"))),
    "unit_converted": lambda: adding("x,y\n1,30000円\n2,40000円\n", "x,y\n5,3.5万円\n7,4.5万円\n"),
    "units_clash": lambda: adding("x,y\n1,3 kg\n2,4 kg\n", "x,y\n5,3 m\n7,4 m\n"),
    "unit_in_doubt": lambda: adding("x,y\n1,30000\n2,40000\n", "x,y\n5,3.5万円\n7,4.5万円\n"),
    "date_order_shown": lambda: adding("x,y\n01/05/2024,3\n22/05/2024,4\n", "x,y\n01/04/2024,3\n03/02/2024,4\n"),
    "data_lacks_columns": lambda: swapping(AREAS),
    "data_differ": lambda: swapping("x,y\n1,3 kg\n2,4 kg\n4,9 kg\n", "x,y\n5,3 g\n7,4 g\n8,6 g\n"),
}
