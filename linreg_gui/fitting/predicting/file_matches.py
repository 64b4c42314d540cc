"""What the user must settle before another file can be predicted: its headings, its levels and its units."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.notices import Notice, Refusal
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels
from linreg_gui.data.likeness import by_likeness, likely_heading, likely_match
from linreg_gui.data.table import Column, Table
from linreg_gui.data.words import folded
from linreg_gui.fitting.predicting.other_file import UnitDoubt, read_like_fitted, target_doubt, unit_doubts
from linreg_gui.fitting.sample import Sample
from linreg_gui.fitting.sample.matching import (
    MISSING_COLUMNS,
    matched_columns,
    matched_target,
    target_feature,
    unmatched_features,
)
from linreg_gui.fitting.sample.terms import Feature
from linreg_gui.project.other_rows import HeadingMatch, LevelMatch, Matches, OtherRows, UnitMatch

_MOST_LEVELS_ASKED = 30
"""Of one column at a time, the commonest first."""


@dataclass(frozen=True)
class Question:
    """Which of the `answers` holds. The first of a heading's or a level's is that none of the others does."""

    feature: Feature
    answers: Sequence[HeadingMatch | LevelMatch | UnitMatch]
    chosen: int
    """The user's answer, or else the likely one."""
    is_pending: bool
    """It waits for the user to confirm it."""
    doubt: UnitDoubt | None = None

    @property
    def answer(self) -> HeadingMatch | LevelMatch | UnitMatch:
        return self.answers[self.chosen]


@dataclass(frozen=True, eq=False)
class MatchedFile:
    table: Table | None
    """Read like the fitted one, under the confirmed matches. None while a heading or a unit is in doubt."""
    factors: dict[int, float]
    questions: list[Question]
    refusal: Notice | None = None
    """Of these matches. Others may do."""


def matched_file(sample: Sample, other: OtherRows) -> MatchedFile:
    """Levels and units are asked about as if the likely headings were confirmed, so that one answer settles all."""
    headings = list(_heading_questions(sample, other))
    likely = _with_headings(sample, other, headings)
    if unmatched_features(sample, likely):
        return MatchedFile(None, {}, headings, missing_columns(headings))
    try:
        likely = read_like_fitted(sample, likely)
    except Refusal as refusal:
        return MatchedFile(None, {}, headings, refusal.notice)
    levels = list(_level_questions(sample, likely, other.matches))
    units = list(_unit_questions(sample, likely, other.matches))
    questions = [*headings, *units, *levels]
    if any(question.is_pending for question in (*headings, *units)):
        return MatchedFile(None, {}, questions)
    factors = {question.feature.key: question.doubt.factors[question.chosen] for question in units if question.doubt}
    return MatchedFile(_with_levels(sample, likely, levels), factors, questions)


def _heading_questions(sample: Sample, other: OtherRows) -> Iterator[Question]:
    """The file needs no target, so that is pending only if a heading looks like it."""
    counterparts = other.counterparts(sample.table)
    given = {match.key: match for match in other.matches.headings}
    by_name = {other_key for key, other_key in counterparts.items() if HeadingMatch(key, other_key) != given.get(key)}
    spare = [column for column in other.table.columns if column.key not in by_name]
    taken = set(counterparts.values())
    for feature in _features_to_match(sample, other, has_spare=bool(spare)):
        columns = [spare[place] for place in by_likeness(feature.name, [column.name for column in spare])]
        answers = [HeadingMatch(feature.key, None), *(HeadingMatch(feature.key, column.key) for column in columns)]
        is_needed = feature.key in sample.inputs.features
        if (answer := given.get(feature.key)) and answer in answers:
            yield Question(feature, answers, answers.index(answer), is_needed and answer.other_key is None)
            continue
        likely = likely_heading(feature.name, ["" if column.key in taken else column.name for column in columns])
        if likely is not None:
            taken.add(columns[likely].key)
        yield Question(feature, answers, 0 if likely is None else likely + 1, is_needed or likely is not None)


def _features_to_match(sample: Sample, other: OtherRows, has_spare: bool) -> list[Feature]:
    """Those that the file lacks, and those that have a match which the user may change."""
    table = other.named_like(sample.table)
    keys = {feature.key for feature in unmatched_features(sample, table)}
    keys |= {match.key for match in other.matches.headings if match.other_key is not None}
    if has_spare and not matched_target(sample, table):
        keys.add(sample.target.key)
    features = [*sample.inputs.features.values(), target_feature(sample)]
    return [feature for feature in features if feature.key in keys]


def _with_headings(sample: Sample, other: OtherRows, questions: Sequence[Question]) -> Table:
    matches = other.matches.updated(*(question.answer for question in questions))
    return replace(other, matches=matches).named_like(sample.table)


def _text_columns(sample: Sample, table: Table) -> Iterator[tuple[Feature, Column]]:
    for feature, column in (*matched_columns(sample, table), *matched_target(sample, table)):
        is_text = column.kind == sample.table.column(feature.key).kind == Kind.TEXT
        if feature.is_category and is_text and column.key in table.positions:
            yield feature, column


def _level_questions(sample: Sample, table: Table, matches: Matches) -> Iterator[Question]:
    """A level that is spelt like none of ours is new, and is not pending."""
    for feature, column in _text_columns(sample, table):
        given = {folded(match.written): folded(match.level) for match in matches.levels if match.key == feature.key}
        ours, levels = set(map(folded, feature.levels)), all_levels(column).among(table.kept)
        asked = 0
        for place in np.argsort(-levels.counts(), kind="stable").tolist():
            written = levels.names[place]
            level = given.get(folded(written))
            # After a renaming, the file's word may be ours for another level.
            stands_for_another = level in ours and level != folded(written)
            if stands_for_another or (level == "" and folded(written) not in ours):
                yield _level_question(feature, written, level)
            elif folded(written) not in ours and asked < _MOST_LEVELS_ASKED:
                asked += 1
                yield _level_question(feature, written, None)


def _level_question(feature: Feature, written: str, given: str | None) -> Question:
    checkpoint()
    levels = ["", *(feature.levels[place] for place in by_likeness(written, feature.levels))]
    answers = [LevelMatch(feature.key, written, level) for level in levels]
    if given is not None:
        return Question(feature, answers, list(map(folded, levels)).index(given), is_pending=False)
    likely = likely_match(written, levels)
    return Question(feature, answers, likely or 0, is_pending=likely is not None)


def confirmed_levels(questions: Sequence[Question]) -> list[LevelMatch]:
    """The file's levels that stand for others of ours."""
    answers = (question.answer for question in questions if not question.is_pending)
    return [answer for answer in answers if isinstance(answer, LevelMatch) and answer.level]


def _with_levels(sample: Sample, table: Table, questions: Sequence[Question]) -> Table:
    confirmed = confirmed_levels(questions)
    for feature, column in list(_text_columns(sample, table)):
        if renamed := {folded(match.written): match.level for match in confirmed if match.key == feature.key}:
            texts = tuple(renamed.get(folded(text), text) for text in column.cells.texts)
            table = table.with_columns(replace(column, cells=replace(column.cells, texts=texts)))
    return table


def _unit_questions(sample: Sample, table: Table, matches: Matches) -> Iterator[Question]:
    for doubt in filter(None, [*unit_doubts(sample, table), target_doubt(sample, table)]):
        answers = [UnitMatch(doubt.feature.key, doubt.column.key, float(factor)) for factor in doubt.factors]
        given = next((at for at, answer in enumerate(answers) if answer in matches.units), None)
        yield Question(doubt.feature, answers, given or 0, given is None, doubt)


def missing_columns(questions: Sequence[Question]) -> Notice | None:
    """For the needed columns that no heading of the file is matched to."""
    names = [
        question.feature.name
        for question in questions
        if question.is_pending and question.answer == HeadingMatch(question.feature.key, None)
    ]
    return MISSING_COLUMNS(columns=names) if names else None
