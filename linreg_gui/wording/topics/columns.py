"""The topics of the columns: their effects, their descriptives and their correlations."""

from collections.abc import Mapping
from typing import Any

from linreg_gui.base.phrases import later
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample.exploring import explore
from linreg_gui.wording.column_rows import column_rows
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.sections.explain import MOST_PICTURES, explain_section
from linreg_gui.wording.sections.explore import correlations_section, descriptives_section
from linreg_gui.wording.topics.base import Topic

ONLY_THE_MODEL = "only_the_model"
"""A detail of the descriptives."""


def _explain(results: Results, details: Mapping[str, Any]) -> Section:
    return explain_section(results, column_rows(results.exact, MOST_PICTURES))


def _descriptives(results: Results, details: Mapping[str, Any]) -> Section:
    return descriptives_section(results.project.table, results.project.spec, bool(details.get(ONLY_THE_MODEL)))


def _correlations(results: Results, details: Mapping[str, Any]) -> Section | None:
    table, spec = results.project.table, results.project.spec
    section = correlations_section(table, spec, explore(table, spec.target, spec.filter))
    return section if section.parts["correlations"] else None


EXPLAIN = Topic("explain", later("Explain"), _explain)
DESCRIPTIVES = Topic("descriptives", later("Descriptives"), _descriptives, is_of_one_model=False)
CORRELATIONS = Topic("correlations", later("Correlations"), _correlations, is_of_one_model=False)
