"""The cases in the report's questions. A kept one is there with its name and values, and is changed in both places."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from linreg_gui.project.cases import Case
from linreg_gui.project.report import Asked, Report

CASE, CASES = "case", "cases"
"""The names under which a question's details have one case, or several."""
_IS_REMOVED = "is_removed"
_Details = Mapping[str, Any]


def with_each_case(report: Report, change: Callable[[Case], Case]) -> Report:
    """Kept or not."""
    return _with_each(report, lambda case: {**case, **change(Case.from_details(case)).as_details()})


def with_case_replaced(report: Report, old: Case, new: Case) -> Report:
    return _with_each(report, lambda case: new.as_details() if case == old.as_details() else case)


def with_case_removed(report: Report, removed: Case) -> Report:
    """Its values stay, and it follows no later case of its name."""
    return _with_each(report, lambda case: {**case, _IS_REMOVED: True} if case == removed.as_details() else case)


def is_removed(case: _Details) -> bool:
    return bool(case.get(_IS_REMOVED))


def _with_each(report: Report, change: Callable[[_Details], _Details]) -> Report:
    def changed(asked: Asked) -> Asked:
        details = dict(asked.details)
        if CASE in details:
            details[CASE] = change(details[CASE])
        if CASES in details:
            details[CASES] = [change(case) for case in details[CASES]]
        return replace(asked, details=details)

    return report.with_each_question(changed)
