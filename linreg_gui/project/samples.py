"""The sample tables. All of their figures are invented."""

from dataclasses import replace
from importlib import resources

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data import edits
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.data.reading.source import Reading, ReadOptions
from linreg_gui.project.project import Project, project_from

SAMPLES = {
    "houses": later("House prices: features of very different scale"),
    "rents": later("Rents: a text column"),
    "braking": later("Braking distance: a curve"),
    "customers": later("Customers who leave: a yes/no target"),
    "exam_scores": later("Exam scores: more features than rows"),
}
_COLUMN_NAMES = {
    "houses": [later("Floor area"), later("Bedrooms"), later("Price")],
    "rents": [later("Floor area"), later("Minutes to station"), later("District"), later("Rent")],
    "braking": [later("Speed"), later("Braking distance")],
    "customers": [
        later("Months as a customer"),
        later("Monthly bill"),
        later("Support calls"),
        later("Plan"),
        later("Left"),
    ],
    "exam_scores": [
        later("Test no."),
        later("Maths"),
        later("English"),
        later("Japanese"),
        later("Science"),
        later("Social studies"),
        later("Chance of passing"),
    ],
}
_UNITS = {
    "houses": {0: later("sq ft"), 2: "$"},
    "rents": {0: "m²", 1: later("min"), 3: later("yen")},
    "braking": {0: "km/h", 1: "m"},
    "customers": {1: later("yen")},
}


def sample_project(name: str) -> Project:
    text = (resources.files("linreg_gui.resources") / "samples" / f"{name}.csv").read_text(encoding="utf-8")
    text = text.replace(",Yes\n", f",{tr('Yes')}\n").replace(",No\n", f",{tr('No')}\n")
    reading = read_pasted(text)
    table = reading.table
    for column, heading in zip(table.columns, _COLUMN_NAMES[name], strict=True):
        table = edits.rename(table, column.key, tr(heading))
    for position, unit in _UNITS.get(name, {}).items():
        column = table.columns[position]
        table = table.with_columns(replace(column, format=replace(column.format, styled_unit=tr(unit))))
    return project_from(Reading(table, ReadOptions()), tr("{sample} (invented data)", sample=tr(SAMPLES[name])))
