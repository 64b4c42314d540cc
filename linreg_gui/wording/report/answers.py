"""The questions that were added to the report, answered from the data as they are now."""

from dataclasses import dataclass, replace

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import CANCELLED, Refusal
from linreg_gui.fitting.conclusions.unknown_samples import unknown_samples
from linreg_gui.fitting.results import Results, compute
from linreg_gui.project.report import Asked
from linreg_gui.wording.searches import model_name
from linreg_gui.wording.sections.base import Section, Tone, paragraph, with_short_names
from linreg_gui.wording.topics import TOPICS
from linreg_gui.wording.topics.base import Topic
from linreg_gui.wording.topics.predicting import BACKWARDS


@dataclass(frozen=True, eq=False)
class Answered:
    asked: Asked
    name: str
    """Of its topic."""
    section: Section
    """The answer, or why there is none."""
    results: Results | None = None
    """Those that gave the answer, if there is one."""


def questions_of(results: Results) -> list[Asked]:
    """Those that were added, after the one that the table itself asks with its unknown samples."""
    added, sample = list(results.project.report.added), results.sample
    if BACKWARDS.name in added_topics(results) or not unknown_samples(results.exact).any():
        return added
    (key,) = sample.inputs.features
    return [Asked(BACKWARDS.name, {"target": sample.target.key, "input": key}), *added]


def added_topics(results: Results) -> set[str]:
    """Those that were asked of the active model."""
    project = results.project
    return {asked.topic for asked in project.report.added if asked.model in (None, project.active)}


def answers_to(questions: list[Asked], results: Results, for_sheets: bool = False) -> list[Answered]:
    by_model = {results.project.active: results}
    return [_answer(asked, results, by_model, for_sheets) for asked in questions]


def ticked_answers(results: Results) -> list[Answered]:
    """For the workbook, in the report's order."""
    report = results.project.report
    questions = {asked.key: asked for asked in questions_of(results)}
    ticked = [questions[key] for key in report.arranged(list(questions)) if report.ticks.get(key, True)]
    return answers_to(ticked, results, for_sheets=True)


def _answer(asked: Asked, active: Results, by_model: dict[int, Results], for_sheet: bool) -> Answered:
    """`by_model` gains each model that has to be fitted."""
    project, topic = active.project, TOPICS.get(asked.topic)
    if topic is None:
        return _unanswered(asked, tr("Added section"), tr("A later version of Linreg added this section."))
    name = tr(topic.title)
    answer = topic.answer_for_sheet if for_sheet and topic.answer_for_sheet else topic.answer
    model_id = project.active if asked.model is None else asked.model
    model = next((model for model in project.models if model.id == model_id), None)
    if model is None:
        return _unanswered(asked, name, tr("The model that this was asked of has been deleted."))
    try:
        if model_id not in by_model:
            by_model[model_id] = compute(replace(project.with_model(model.without_runs()), active=model_id))
        section = answer(by_model[model_id], asked.details)
    except Refusal as refusal:
        if refusal.notice.kind is CANCELLED:
            raise
        return _unanswered(asked, name, refusal.notice.text)
    if section is None:
        return _unanswered(asked, name, tr("The data or the model have changed since this was added."))
    section = with_short_names(section, project.table.short_names)
    return Answered(asked, name, _titled(section, topic, by_model[model_id]), by_model[model_id])


def _titled(section: Section, topic: Topic, results: Results) -> Section:
    title, project = section.title or tr(topic.title), results.project
    if topic.is_of_one_model and len(project.models) > 1:
        title = tr("{name} ({details})", name=title, details=model_name(project.model))
    return replace(section, title=title)


def _unanswered(asked: Asked, name: str, reason: str) -> Answered:
    said = paragraph(tr("This section no longer has an answer."), reason, tone=Tone.WARNING)
    return Answered(asked, name, Section(name, {"why": said}))
