"""The topics of the Model workspace, and the solver lab's questions."""

from collections.abc import Mapping
from typing import Any

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.results import Results
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.chances import is_ranked
from linreg_gui.wording.groups import group_terms
from linreg_gui.wording.questions import QUESTIONS
from linreg_gui.wording.sections.base import Section, Text, Tone, paragraph
from linreg_gui.wording.sections.check import check_section, pictures_of, residuals_picture
from linreg_gui.wording.sections.groups import groups_section, term_picture
from linreg_gui.wording.sections.over_time import over_time_section
from linreg_gui.wording.sections.penalty import penalty_section
from linreg_gui.wording.sections.question import question_section
from linreg_gui.wording.sections.ranking import ranking_section
from linreg_gui.wording.sections.statistics import statistics_section
from linreg_gui.wording.topics.base import Topic


def _ranking(results: Results, details: Mapping[str, Any]) -> Section | None:
    if details["target"] != results.sample.target.key or not is_ranked(results.exact):
        return None
    return ranking_section(results.exact, details["threshold"])


def _check(results: Results, details: Mapping[str, Any]) -> Section:
    return check_section(results.exact).with_parts(chosen=_chosen_picture(results.exact, details))


def _chosen_picture(fitted: Fitted, details: Mapping[str, Any]) -> Picture | Text:
    table = fitted.sample.table
    if details.get("column") in table.positions:
        return residuals_picture(table.column(details["column"]), fitted)
    for chart in pictures_of(fitted):
        if chart.name == details.get("chart"):
            return chart.picture(fitted)
    return _no_picture()


def _no_picture() -> Text:
    return paragraph(tr("The picture that was chosen no longer applies to this model."), tone=Tone.MUTED)


def _statistics(results: Results, details: Mapping[str, Any]) -> Section:
    return statistics_section(results, details["with_classical"])


def _groups(results: Results, details: Mapping[str, Any]) -> Section | None:
    sample, groups = results.sample, results.groups
    if groups is None or sample.spec.by != details["by"]:
        return None
    section = groups_section(sample, groups).only("verdict", "listing", title=tr("By group"))
    terms = group_terms(sample, groups)
    if details["term"] not in terms:
        return section.with_parts(picture=_no_picture())
    return section.with_parts(picture=term_picture(sample, groups, terms.index(details["term"])))


def _over_time(results: Results, _: Mapping[str, Any]) -> Section | None:
    return None if results.exact.analysis.dependence.time is None else over_time_section(results.exact)


def _penalty(results: Results, _: Mapping[str, Any]) -> Section | None:
    return None if results.exact.analysis.strengths is None else penalty_section(results.exact)


def _lab_question(results: Results, details: Mapping[str, Any]) -> Section | None:
    for question in QUESTIONS:
        if question.name == details["name"]:
            return question_section(question, question.answer(Bench(results.lab)))
    return None


RANKING = Topic("ranking", later("Ranking"), _ranking)
CHECK = Topic("check", later("Checklist"), _check)
STATISTICS = Topic("statistics", later("Statistics"), _statistics)
GROUPS = Topic("groups", later("By group"), _groups)
OVER_TIME = Topic("over_time", later("Over time"), _over_time)
PENALTY = Topic("penalty", later("Penalty"), _penalty)
LAB_QUESTION = Topic("lab_question", later("Solvers"), _lab_question)
