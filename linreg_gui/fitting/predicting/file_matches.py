"""What the user must settle before another file can be predicted: its headings, its levels and its units."""

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.base.notices import Notice
from linreg_gui.base.progress import checkpoint
from linreg_gui.data.formats import Kind
from linreg_gui.data.levels import all_levels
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

_LEAST_LIKENESS = 0.75
_MOST_LEVELS_ASKED = 30
"""Of one column at a time, the commonest first."""
_SHORTEST_PART = 2


@dataclass(frozen=True)
class Question:
    """Which of the `answers` holds. The last of a heading's or a level's is that none of ours does."""

    feature: Feature
    answers: Sequence[HeadingMatch | LevelMatch | UnitMatch]
    chosen: int
    """The user's answer, or else the likely one."""
    is_pending: bool
    """It waits for the user to confirm it."""
    doubt: UnitDoubt | None = None


@dataclass(frozen=True, eq=False)
class MatchedFile:
    table: Table | None
    """Read like the fitted one, under the confirmed matches. None while a heading or a unit is in doubt."""
    factors: dict[int, float]
    questions: list[Question]


def matched_file(sample: Sample, other: OtherRows) -> MatchedFile:
    """Levels and units are asked about as if the likely headings were confirmed, so that one answer settles all."""
    headings = list(_heading_questions(sample, other))
    likely = _with_headings(sample, other.table, headings)
    if unmatched_features(sample, likely):
        return MatchedFile(None, {}, headings)
    likely = read_like_fitted(sample, likely)
    levels = list(_level_questions(sample, likely, other.matches))
    units = list(_unit_questions(sample, likely, other.matches))
    questions = [*headings, *units, *levels]
    if any(question.is_pending for question in (*headings, *units)):
        return MatchedFile(None, {}, questions)
    factors = {question.feature.key: question.doubt.factors[question.chosen] for question in units if question.doubt}
    return MatchedFile(_with_levels(sample, likely, other.matches), factors, questions)


def likely_match(name: str, candidates: Sequence[str]) -> int | None:
    """The place of the one that is spelt most nearly so. Shop 12 is not Shop 13."""
    letters, digits = _letters(name), re.findall(r"\d+", folded(name))
    likeness = []
    for candidate in candidates:
        other_letters, other_digits = _letters(candidate), re.findall(r"\d+", folded(candidate))
        if not letters or (digits and other_digits and digits != other_digits):
            likeness.append(0.0)
            continue
        ratio = difflib.SequenceMatcher(None, letters, other_letters).ratio()
        shorter, longer = sorted((letters, other_letters), key=len)
        is_part = len(shorter) >= _SHORTEST_PART and (longer.startswith(shorter) or longer.endswith(shorter))
        likeness.append(max(ratio, _LEAST_LIKENESS) if is_part else ratio)
    best = max(likeness, default=0.0)
    return likeness.index(best) if best >= _LEAST_LIKENESS and likeness.count(best) == 1 else None


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name)))


def _heading_questions(sample: Sample, other: OtherRows) -> Iterator[Question]:
    """The file needs no target, so that is pending only if a heading looks like it."""
    ours = set(map(folded, sample.table.names.values()))
    spare = [column for column in other.table.columns if folded(column.name) not in ours]
    given = {match.key: match for match in other.matches.headings}
    taken = {match.other_key for match in other.matches.headings}
    wanted = unmatched_features(sample, other.table)
    if spare and not matched_target(sample, other.table):
        wanted.append(target_feature(sample))
    for feature in wanted:
        answers = [*(HeadingMatch(feature.key, column.key) for column in spare), HeadingMatch(feature.key, None)]
        is_needed = feature.key != sample.target.key
        if (answer := given.get(feature.key)) and answer in answers:
            yield Question(feature, answers, answers.index(answer), is_needed and answer.other_key is None)
            continue
        likely = likely_match(feature.name, ["" if column.key in taken else column.name for column in spare])
        if likely is not None:
            taken.add(spare[likely].key)
        yield Question(feature, answers, len(spare) if likely is None else likely, is_needed or likely is not None)


def _with_headings(sample: Sample, table: Table, questions: Sequence[Question]) -> Table:
    for question in questions:
        answer = question.answers[question.chosen]
        if isinstance(answer, HeadingMatch) and answer.other_key is not None:
            table = table.with_columns(replace(table.column(answer.other_key), name=sample.table.names[answer.key]))
    return table


def _text_columns(sample: Sample, table: Table) -> Iterator[tuple[Feature, Column]]:
    for feature, column in (*matched_columns(sample, table), *matched_target(sample, table)):
        is_text = column.kind == sample.table.column(feature.key).kind == Kind.TEXT
        if feature.is_category and is_text and column.key in table.positions:
            yield feature, column


def _level_questions(sample: Sample, table: Table, matches: Matches) -> Iterator[Question]:
    """A level that looks like none of ours is new, and is not pending."""
    given = {(match.key, folded(match.written)): folded(match.level) for match in matches.levels}
    for feature, column in _text_columns(sample, table):
        known, levels = [*map(folded, feature.levels), ""], all_levels(column).among(table.kept)
        ours, commonest_first = set(known), np.argsort(-levels.counts(), kind="stable").tolist()
        unknown = [levels.names[at] for at in commonest_first if folded(levels.names[at]) not in ours]
        answered = sum(key == feature.key for key, _ in given)
        for written in unknown[: answered + _MOST_LEVELS_ASKED]:
            checkpoint()
            answers = [LevelMatch(feature.key, written, level) for level in (*feature.levels, "")]
            if (level := given.get((feature.key, folded(written)))) in ours:
                yield Question(feature, answers, known.index(level), is_pending=False)
            else:
                likely = likely_match(written, feature.levels)
                yield Question(feature, answers, len(answers) - 1 if likely is None else likely, likely is not None)


def _with_levels(sample: Sample, table: Table, matches: Matches) -> Table:
    for feature, column in list(_text_columns(sample, table)):
        ours = set(map(folded, feature.levels))
        renamed = {
            folded(match.written): match.level
            for match in matches.levels
            if match.key == feature.key and match.level and folded(match.written) not in ours
        }
        if renamed:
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
        if question.is_pending and question.answers[question.chosen] == HeadingMatch(question.feature.key, None)
    ]
    return MISSING_COLUMNS(columns=names) if names else None
