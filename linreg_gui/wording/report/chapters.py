"""What the report holds: its opening, and the chapters that the user has ticked."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.results import Results
from linreg_gui.project.report import Report
from linreg_gui.wording.charts import CHARTS
from linreg_gui.wording.charts.base import Bars, Picture
from linreg_gui.wording.charts.runs import RunCosts, RunPredictions
from linreg_gui.wording.hand_over import question, source_facts
from linreg_gui.wording.predictions import prediction_listing
from linreg_gui.wording.report.answers import added_topics, answers_to, questions_of
from linreg_gui.wording.sections.base import Section, Tone, is_empty, lines, paragraph
from linreg_gui.wording.sections.groups import groups_section
from linreg_gui.wording.sections.statistics import statistics_section
from linreg_gui.wording.sections.summary import summary_section, unfinished_warning
from linreg_gui.wording.tables import run_listing

MOST_REPORTED_ROWS = 500


@dataclass(frozen=True, eq=False)
class Chapter:
    """A section that can be ticked and moved."""

    key: str
    section: Section
    is_usual: bool = True
    """Whether it is ticked until the user says otherwise."""
    has_answer: bool = True

    def is_ticked_in(self, report: Report) -> bool:
        return report.ticks.get(self.key, self.is_usual)


def report_chapters(results: Results) -> list[Chapter]:
    """In their usual order: the answers, and then the model."""
    chapters = [
        Chapter(answer.asked.key, answer.section, has_answer=answer.results is not None)
        for answer in answers_to(questions_of(results), results)
    ]
    replaced = added_topics(results)
    for name, section in _standard_sections(results).items():
        if name not in replaced and not is_empty(section):
            chapters.append(Chapter(name, section, is_usual=name != "solvers" or results.project.model.has_own_runs))
    return chapters


def in_order(chapters: Sequence[Chapter], report: Report) -> list[Chapter]:
    by_key = {chapter.key: chapter for chapter in chapters}
    return [by_key[key] for key in report.arranged(list(by_key))]


def report_section(results: Results, chapters: Sequence[Chapter] | None = None) -> Section:
    """`chapters` are the `report_chapters`, if those are at hand."""
    report, asked = results.project.report, question(results.sample)
    if chapters is None:
        chapters = report_chapters(results)
    opening = {
        "source": paragraph(" · ".join([date.today().isoformat(), *source_facts(results)]), tone=Tone.MUTED),
        "question": paragraph(asked) if report.title else None,
        "note": lines(*report.note.splitlines()),
        "unfinished": unfinished_warning(results),
    }
    ticked = {chapter.key: chapter.section for chapter in in_order(chapters, report) if chapter.is_ticked_in(report)}
    return Section(report.title or asked, {**opening, **ticked})


def _standard_sections(results: Results) -> dict[str, Section]:
    """One that has the name of a topic gives way when that topic is added."""
    summary = summary_section(results, most_terms=MOST_REPORTED_ROWS)
    summarised = {name: part for name, part in summary.parts.items() if isinstance(part, Section)}
    predictions = prediction_listing(results.fitted, MOST_REPORTED_ROWS)
    return {
        "verdict": summarised["verdict"],
        "predictions": Section(predictions.title, {"rows": predictions}),
        "effects": summarised["effects"],
        "warnings": summarised["warnings"],
        "plots": _plots(results),
        "groups": groups_section(results.sample, results.groups) if results.groups else Section("", {}),
        "equation": summarised["equation"],
        "statistics": statistics_section(results).only("coefficients", "fit", "anova", title=tr("Statistics")),
        "rows": summarised["rows"],
        "solvers": _solvers(results),
    }


def _plots(results: Results) -> Section:
    lab, exact = results.lab, results.exact
    pictures: dict[str, Picture] = {"predictions": RunPredictions(lab).picture()}
    # These belong to the exact solution, so an unfinished run has none.
    for chart in CHARTS.values():
        if chart.in_report and chart.applies(exact) and lab.run.is_finished:
            picture = chart.picture(exact)
            # A perfect fit has no residuals to show.
            if isinstance(picture.chart, Bars) or not exact.is_perfect:
                pictures[chart.name] = picture
    return Section(tr("Plots"), pictures)


def _solvers(results: Results) -> Section:
    lab = results.lab
    runs = run_listing(lab)
    return Section(runs.title, {"runs": runs, "costs": RunCosts(lab).picture() if lab.descents else None})
