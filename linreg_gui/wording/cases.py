"""The names of cases, and what stands in the way of predicting one."""

from collections.abc import Iterable
from itertools import chain, count
from string import ascii_uppercase

from linreg_gui.base.i18n import tr
from linreg_gui.data.words import folded
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.predicting.cases import CasePoint
from linreg_gui.project.cases import Case


def next_case_name(cases: Iterable[Case]) -> str:
    taken = {folded(case.name) for case in cases}
    marks = chain(ascii_uppercase, map(str, count(len(ascii_uppercase) + 1)))
    names = (tr("Case {letter}", letter=mark) for mark in marks)
    return next(name for name in names if folded(name) not in taken)


def about_missing(fitted: Fitted, taken: CasePoint) -> list[str]:
    by_key = {given.key: given for given in taken.case.inputs}
    absent, said = [], []
    for feature in taken.missing:
        column, given = fitted.sample.table.column(feature.key), by_key.get(feature.key)
        if given is None:
            absent.append(feature.name)
        elif given.suits(column):
            level = given.level or column.unit.shown(given.number)
            said.append(tr("No fitted row has {name} = {level}.", name=feature.name, level=level))
        else:
            said.append(tr("The type or the unit of {name} has changed since its value was kept.", name=feature.name))
    if absent:
        said.insert(0, tr("There is no value for {names}, which this model needs.", names=absent))
    return said
