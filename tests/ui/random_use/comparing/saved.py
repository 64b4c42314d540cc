"""A project that was saved and opened again, against the one that was saved."""

from itertools import zip_longest

import numpy as np

from linreg_gui.export.section_text import section_text
from linreg_gui.wording.report.answers import answers_to
from linreg_gui.wording.topics.model import LAB_QUESTION
from tests.helpers import contents
from tests.ui.random_use.comparing.fresh import figures_at, fresh_results


def compare_projects(reopened, saved):
    np.testing.assert_equal(contents(reopened.table), contents(saved.table))
    for name in ("active", "cases", "report"):
        assert getattr(reopened, name) == getattr(saved, name), name
    for model, saved_model in zip(reopened.models, saved.models, strict=True):
        for name in ("id", "name", "spec", "runs", "selected", "comparison"):
            assert getattr(model, name) == getattr(saved_model, name), name
    assert [step.action for step in reopened.steps] == [step.action for step in saved.steps]
    assert (reopened.other_rows is None) == (saved.other_rows is None)
    if saved.other_rows:
        assert reopened.other_rows.matches == saved.other_rows.matches


def compare_answers(reopened, fresh, point):
    """`fresh` belongs to the project that was saved."""
    again = fresh_results(reopened, fresh)
    np.testing.assert_array_equal(again.exact.coefficients, fresh.exact.coefficients)
    np.testing.assert_array_equal(figures_at(again.exact, point), figures_at(fresh.exact, point))
    for line, expected in zip_longest(
        *("\n".join(_report_answers(results)).splitlines() for results in (again, fresh))
    ):
        assert line == expected, f"after opening: {line!r}; before saving: {expected!r}"


def _report_answers(results):
    # The lab's answers hold timings.
    questions = [asked for asked in results.project.report.added if asked.topic != LAB_QUESTION.name]
    return [section_text(answer.section) for answer in answers_to(questions, results)]
