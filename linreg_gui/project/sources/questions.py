"""What the user may settle about further rows: under which column each of theirs goes, and in which unit it is."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from linreg_gui.base.notices import Refusal
from linreg_gui.data.table import Column
from linreg_gui.project.combining.blocks import append_of, known_columns
from linreg_gui.project.combining.lookup import their_column
from linreg_gui.project.combining.pairing import conformed, new_name, paired
from linreg_gui.project.combining.renamed import likely_pairs
from linreg_gui.project.combining.steps import Append, ColumnPair, TableStep, next_id
from linreg_gui.project.project import Project
from linreg_gui.project.reloading.plan import Plan
from linreg_gui.project.sources.changing import plan_changed_rows, plan_rows, stage_for_rows
from linreg_gui.project.sources.reading import ReadSource
from linreg_gui.project.sources.replay import stage_of

_MOST_ASKED = 60


@dataclass(frozen=True)
class ColumnQuestion:
    theirs: str
    name: str
    """As it is shown."""
    ours: Sequence[Column]
    new_name: str
    chosen: str
    """As in `ColumnPair.ours`."""
    is_by_name: bool


@dataclass(frozen=True)
class UnitQuestion:
    source: str
    theirs: Column
    ours: Column
    example_row: int
    value: float
    factors: tuple[float, ...]
    chosen: float | None


@dataclass(frozen=True)
class Answers:
    columns: Mapping[str, str] = field(default_factory=dict)
    """By their name, for all the sources alike."""
    factors: Mapping[tuple[str, str], float | None] = field(default_factory=dict)
    """By the source's title and their name."""

    @classmethod
    def of(cls, step: TableStep) -> "Answers":
        pairs = append_of(step).pairs
        return cls(
            {pair.theirs: pair.ours for pair in pairs}, {(step.title, pair.theirs): pair.factor for pair in pairs}
        )

    def with_column(self, theirs: str, ours: str) -> "Answers":
        factors = {asked: factor for asked, factor in self.factors.items() if asked[1] != theirs}
        return Answers({**self.columns, theirs: ours}, factors)

    def with_factor(self, question: UnitQuestion, factor: float | None) -> "Answers":
        return replace(self, factors={**self.factors, (question.source, question.theirs.name_in_source): factor})


@dataclass(frozen=True, eq=False)
class RowsRequest:
    project: Project
    reads: Sequence[ReadSource]
    append: Append
    answers: Answers
    changed: TableStep | None = None

    @cached_property
    def stage(self) -> Project:
        if self.changed:
            return stage_of(self.project, self.changed.id)
        return stage_for_rows(self.project, [read.table for read in self.reads])

    @cached_property
    def steps(self) -> list[TableStep]:
        first_id = next_id(self.project.steps)
        if self.changed and self.reads[0].table is self.changed.table:
            first_id = self.changed.id
        numbered = enumerate(self.reads, first_id)
        return [read.step(key, replace(self.append, pairs=self._given_pairs(read))) for key, read in numbered]

    def plan(self) -> Plan:
        if self.changed:
            return plan_changed_rows(self.project, self.changed.id, self.steps[0])
        return plan_rows(self.project, self.steps)

    def questions(self) -> list[ColumnQuestion | UnitQuestion]:
        """Those that need a look come first."""
        columns: dict[str, ColumnQuestion] = {}
        units: list[UnitQuestion] = []
        ours = [column for column in self._ours if not column.is_derived]
        for step in self.steps:
            for pair in paired(self._ours, step.table, append_of(step).pairs):
                theirs = their_column(step.table, pair.theirs)
                question = ColumnQuestion(
                    pair.theirs, theirs.name, ours, new_name(self._ours, theirs), pair.ours, self._is_by_name(pair)
                )
                columns.setdefault(pair.theirs.casefold(), question)
                units += self._unit_questions(step, pair)
        by_need = sorted(columns.values(), key=lambda question: question.is_by_name)
        return [*units, *by_need[:_MOST_ASKED]]

    def renamed(self) -> list[tuple[str, str, str]]:
        """The source, their name and ours, where a column is matched by neither its name nor the user."""
        answered = {theirs.casefold() for theirs in self.answers.columns}
        renamed = []
        for step in self.steps:
            namesakes = {(pair.theirs, pair.ours) for pair in paired(self._ours, step.table)}
            for pair in append_of(step).pairs:
                if pair.theirs.casefold() not in answered and (pair.theirs, pair.ours) not in namesakes:
                    renamed.append((step.title, pair.theirs, self._by_name[pair.ours].name))
        return renamed

    @cached_property
    def _ours(self) -> list[Column]:
        return known_columns(self.stage.table, self.stage.as_read)

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name_in_source: column for column in self._ours if not column.is_derived}

    def _is_by_name(self, pair: ColumnPair) -> bool:
        return pair.ours in self._by_name and pair.ours.casefold() == pair.theirs.casefold()

    def _given_pairs(self, read: ReadSource) -> tuple[ColumnPair, ...]:
        """The user's answers, and for a column without a namesake the one that it likely is."""
        answers = {theirs.casefold(): ours for theirs, ours in self.answers.columns.items()}
        names = [column.name_in_source for column in read.table.columns]
        given = [ColumnPair(name, answers[name.casefold()]) for name in names if name.casefold() in answers]
        pairs = likely_pairs(self._ours, read.table, given)
        return tuple(replace(p, factor=self.answers.factors.get((read.source.title, p.theirs))) for p in pairs)

    def _unit_questions(self, step: TableStep, pair: ColumnPair) -> Iterator[UnitQuestion]:
        if (ours := self._by_name.get(pair.ours)) is None:
            return
        # The plan itself refuses units that clash.
        with suppress(Refusal):
            theirs = their_column(step.table, pair.theirs)
            read = conformed(ours, theirs, step, self.stage.source)
            if read.factors:
                row = int(np.argmax(np.abs(read.column.cells.numbers) > 0))
                chosen = pair.factor or (1.0 if read.factors[0] == 1 else None)
                yield UnitQuestion(step.title, theirs, ours, row, read.column.cells.numbers[row], read.factors, chosen)
